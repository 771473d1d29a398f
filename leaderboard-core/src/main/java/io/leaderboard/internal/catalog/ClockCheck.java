package io.leaderboard.internal.catalog;

import static java.util.Objects.requireNonNull;

import io.leaderboard.LeaderboardException;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.model.BoardSettings;
import io.leaderboard.internal.model.period.Period;
import io.leaderboard.internal.model.period.SystemClock;
import io.leaderboard.internal.model.period.Table;
import io.leaderboard.internal.spi.ServerTime;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Compares this machine's clock with the server's, so that a wrong clock cannot cause changes that are final. */
public final class ClockCheck {
    /** Healthy clocks differ by less than this. */
    private static final Duration TOLERANCE = Duration.ofMinutes(1);

    private final String board;
    private final Supplier<BoardState> state;
    private final Clock clock;
    private final @Nullable ServerTime server;

    ClockCheck(BoardSettings settings, ServerTime time, Supplier<BoardState> state) {
        this.state = state;
        board = settings.name();
        clock = settings.options().clock();
        server = clock instanceof SystemClock && time.millis().isPresent() ? time : null;
    }

    /** Returns a time that both clocks have reached. */
    public Instant reached() {
        Instant own = clock.instant();
        return server == null ? own : Instant.ofEpochMilli(Math.min(own.toEpochMilli(), serverMillis()));
    }

    /** Returns the time to record as a shard's last use. A slow clock must not make a partition look idle. */
    public long usedAt(long ownMillis) {
        return server == null ? ownMillis : Math.max(ownMillis, serverMillis());
    }

    public CompletableFuture<Void> refresh() {
        return server == null ? Futures.done() : server.refresh();
    }

    /** Returns the failure to report if this machine's clock is far ahead of the server's. */
    public Optional<LeaderboardException> fault() {
        return isFarAhead()
                ? Optional.of(refusal("what is due only by this machine's clock was not done"))
                : Optional.empty();
    }

    /** Fails unless the period has begun for the server too. */
    public CompletableFuture<Void> beforeClosing(Period period) {
        return confirm(
                time -> !time.isBefore(period.span().start()),
                "period " + period.span().id() + " cannot be closed");
    }

    /** Returns whether rolling windows need {@link #beforeUsing}. This check is cheap enough for every call. */
    public boolean isFarAhead() {
        return server != null && clock.millis() - serverMillis() > TOLERANCE.toMillis();
    }

    /** Fails if using these tables would move a rolling window on too early. */
    public CompletableFuture<Void> beforeUsing(List<Table> tables) {
        return confirm(
                time -> tables.stream().noneMatch(table -> startsLater(table, time.plus(TOLERANCE))),
                "the rolling window cannot be moved on");
    }

    private boolean startsLater(Table table, Instant time) {
        Table.Window window = table.window();
        return window != null
                && state.get().views().stream()
                        .anyMatch(view -> view.name().equals(table.view())
                                && window.oldest()
                                        > view.schedule().spanAt(time).start().getEpochSecond());
    }

    /** Asks the server before refusing, because the estimate of its time lags after this machine was suspended. */
    private CompletableFuture<Void> confirm(Predicate<Instant> isDue, String refused) {
        if (server == null || isDue.test(serverNow())) {
            return Futures.done();
        }
        return server.refresh().thenRun(() -> {
            if (!isDue.test(serverNow())) {
                throw refusal(refused);
            }
        });
    }

    private LeaderboardException refusal(String refused) {
        return new LeaderboardException("board '" + board + "': " + refused
                + ", because this machine's clock says " + clock.instant() + " but the server's says "
                + serverNow() + ". Correct the clock that is wrong");
    }

    private Instant serverNow() {
        return Instant.ofEpochMilli(serverMillis());
    }

    private long serverMillis() {
        return requireNonNull(server).millis().orElseThrow();
    }
}
