package io.leaderboard.ingest;

import static java.util.Objects.requireNonNull;

import io.leaderboard.Aggregation;
import io.leaderboard.BoardDeletedException;
import io.leaderboard.BoardPeriod;
import io.leaderboard.Leaderboard;
import io.leaderboard.Reset;
import io.leaderboard.internal.calls.Listeners;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.facade.BoardHandle;
import io.leaderboard.internal.spi.Backend;
import io.leaderboard.internal.value.Limits;
import io.leaderboard.internal.value.Names;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Finds the top members of a period who scored far more than they usually do, for someone to review and {@link
 * Leaderboard#ban}. Immutable: the methods that take a setting return copies.
 *
 * <pre>{@code
 * GrowthCheck.of(hot, Reset.hourly(zone), 500).schedule(Duration.ofMinutes(5), reviewQueue::add);
 * }</pre>
 *
 * <p>The history is the board's own earlier periods, so nothing more is stored. A newcomer has none, and is flagged once it
 * reaches the minimum.
 */
public final class GrowthCheck {
    private record Flagged(String member, BoardPeriod period, BigDecimal growth, BigDecimal usualGrowth)
            implements Suspect {}

    private final Leaderboard board;
    private final Reset reset;
    private final BigDecimal minimum;
    private final int top;
    private final int history;
    private final int factor;

    private GrowthCheck(Leaderboard board, Reset reset, BigDecimal minimum, int top, int history, int factor) {
        Limits.checkRange("top", top, 1, Limits.MAX_PAGE);
        Limits.checkRange("history", history, 1, 1_000);
        Limits.checkRange("factor", factor, 1, Integer.MAX_VALUE);
        this.board = board;
        this.reset = reset;
        this.minimum = minimum;
        this.top = top;
        this.history = history;
        this.factor = factor;
    }

    /**
     * Returns a check of a board or a partition that sums, highest first.
     *
     * @param reset one of the board's resets with periods, such as an hourly or a daily one
     * @param minimum the score in a period below which nobody is flagged
     */
    public static GrowthCheck of(Leaderboard board, Reset reset, long minimum) {
        // Behind any cache, since a stale ranking would hide the growth.
        BoardHandle live = BoardHandle.behind(board);
        Limits.checkRange("minimum", minimum, 1, Long.MAX_VALUE);
        if (live.board().definition().aggregation() != Aggregation.SUM
                || !live.board().codec().highestFirst(0)) {
            throw new IllegalArgumentException(
                    "a growth check needs SUM and HIGHEST_FIRST, which " + board + " does not have");
        }
        live.view(reset);
        if (!(reset instanceof Reset.Recurring || reset instanceof Reset.Seasons)) {
            throw new IllegalArgumentException(
                    "a growth check needs a reset with earlier periods, such as an hourly one, but got " + reset);
        }
        return new GrowthCheck(live, reset, BigDecimal.valueOf(minimum), 100, 7, 10);
    }

    /** Returns a copy that looks at this many of a period's best. The default is 100. */
    public GrowthCheck top(int members) {
        return new GrowthCheck(board, reset, minimum, members, history, factor);
    }

    /** Returns a copy that averages over this many earlier periods, less those in which nobody scored. The default is 7. */
    public GrowthCheck history(int periods) {
        return new GrowthCheck(board, reset, minimum, top, periods, factor);
    }

    /** Returns a copy that flags members above this multiple of their average. The default is 10. */
    public GrowthCheck factor(int times) {
        return new GrowthCheck(board, reset, minimum, top, history, times);
    }

    /** Returns the suspects of the current period, then those of the one before, whose last moments no earlier run has seen. */
    public List<Suspect> run() {
        BoardPeriod current = board.view(reset).currentPeriod();
        return Stream.concat(Stream.of(current), current.previous().stream())
                .flatMap(this::suspectsOf)
                .toList();
    }

    /**
     * Runs the check beside the store's housekeeping until the store closes or the board is deleted, on one instance in each
     * interval. The handler hears of a suspect on every run that finds it, so key reviews by member and period.
     *
     * @param interval from 10 ms to a day
     */
    public void schedule(Duration interval, Consumer<Suspect> handler) {
        Limits.checkRange("interval", interval, Duration.ofMillis(10), Duration.ofDays(1));
        requireNonNull(handler, "handler");
        ShardSet shardSet = BoardHandle.behind(board).shardSet();
        Backend backend = shardSet.board().backend();
        String name = shardSet.address().leaseName("growth") + ":"
                + Names.escape(reset + " " + minimum + " " + top + " " + history + " " + factor);
        backend.scheduler().repeat(name, interval, () -> {
            try {
                if (Futures.await(backend.leases().acquire(name, Names.randomToken(), interval))) {
                    run().forEach(suspect -> Listeners.tell(() -> handler.accept(suspect)));
                }
                return true;
            } catch (BoardDeletedException e) {
                return false;
            }
        });
    }

    private Stream<Suspect> suspectsOf(BoardPeriod period) {
        Map<String, BigDecimal> growth = new LinkedHashMap<>();
        period.top(top)
                .entries()
                .forEach(entry -> growth.put(entry.member(), entry.score().decimalValue()));
        growth.values().removeIf(score -> score.compareTo(minimum) < 0);
        if (growth.isEmpty()) {
            return Stream.empty();
        }
        List<BoardPeriod> earlier = Stream.iterate(
                        period.previous(), Optional::isPresent, known -> known.flatMap(BoardPeriod::previous))
                .limit(history)
                .map(Optional::orElseThrow)
                .filter(before -> before.size() > 0)
                .toList();
        if (earlier.isEmpty()) {
            return Stream.empty();
        }
        Map<String, BigDecimal> totals = new HashMap<>();
        for (BoardPeriod before : earlier) {
            before.among(growth.keySet()).stream()
                    .forEach(entry -> totals.merge(entry.member(), entry.score().decimalValue(), BigDecimal::add));
        }
        BigDecimal periods = BigDecimal.valueOf(earlier.size());
        return growth.entrySet().stream().flatMap(entry -> {
            BigDecimal total = totals.getOrDefault(entry.getKey(), BigDecimal.ZERO);
            return entry.getValue().multiply(periods).compareTo(total.multiply(BigDecimal.valueOf(factor))) > 0
                    ? Stream.of(new Flagged(
                            entry.getKey(), period, entry.getValue(), total.divide(periods, MathContext.DECIMAL64)))
                    : Stream.empty();
        });
    }
}
