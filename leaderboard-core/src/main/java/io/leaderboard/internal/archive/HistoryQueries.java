package io.leaderboard.internal.archive;

import io.leaderboard.RankEntry;
import io.leaderboard.RankPage;
import io.leaderboard.archive.spi.ArchivedRow;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.concurrent.Paged;
import io.leaderboard.internal.engine.read.Entry;
import io.leaderboard.internal.engine.read.Format;
import io.leaderboard.internal.engine.read.LiveReads;
import io.leaderboard.internal.engine.read.Reads;
import io.leaderboard.internal.model.Position;
import io.leaderboard.internal.model.period.Period;
import io.leaderboard.internal.model.period.View;
import io.leaderboard.internal.value.Limits;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Reads many periods of one view: the stored ones separately, and the archived ones together. Its methods block. */
public record HistoryQueries(ShardSet shardSet, View view) {
    private static final int MAX_PERIODS = 10_000;
    private static final int MAX_ENTRIES = 100_000;
    private static final int COPIES_AT_ONCE = 1_000;
    private static final int STORE_READS_AT_ONCE = 32;

    /** Returns the periods that overlap a range, oldest first. */
    public List<Period> periods(Instant from, Instant to) {
        Limits.checkYears("from", from);
        Limits.checkYears("to", to);
        if (to.isBefore(from)) {
            throw new IllegalArgumentException("from must not be after to, but from is " + from + " and to is " + to);
        }
        if (view.rolls()) {
            throw new IllegalStateException("a rolling window keeps no history");
        }
        List<Period> periods = new ArrayList<>();
        Period first = view.at(from);
        Optional<Period> next = first.span().ranked() ? Optional.of(first) : first.next();
        while (from.isBefore(to)
                && next.isPresent()
                && next.get().span().start().isBefore(to)) {
            if (periods.size() == MAX_PERIODS) {
                throw new IllegalArgumentException("a range must hold at most " + MAX_PERIODS + " periods, but " + from
                        + " to " + to + " holds more");
            }
            periods.add(next.get());
            next = next.get().next();
        }
        return periods;
    }

    public Map<Period, RankEntry> entries(String member, List<Period> periods) {
        Limits.checkText("a member id", member);
        return read(periods, reads -> reads.entry(member), copies -> {
            Format format = Format.of(shardSet.board());
            Map<Long, List<ArchivedRow>> rows = new HashMap<>();
            copies.values().stream()
                    .collect(Collectors.groupingBy(
                            Copy::archive, Collectors.mapping(Copy::manifest, Collectors.toList())))
                    .forEach((archive, all) -> Paged.pieces(all, COPIES_AT_ONCE)
                            .forEach(piece -> rows.putAll(archive.lookUp(piece, List.of(member)))));
            Map<Period, RankEntry> found = new HashMap<>();
            copies.forEach((period, copy) -> {
                for (ArchivedRow row : rows.getOrDefault(copy.manifest().id(), List.of())) {
                    Position position =
                            copy.positions(List.of(row), format.codec()).get(0);
                    found.put(period, new Entry(format, position, row.rank()));
                }
            });
            return found;
        });
    }

    public Map<Period, RankPage> tops(int count, List<Period> periods) {
        Limits.checkRange("count", count, 1, Limits.MAX_PAGE);
        Limits.checkRange("count × the number of periods", (long) count * periods.size(), 0, MAX_ENTRIES);
        Map<Period, RankPage> tops = read(periods, reads -> reads.top(count).thenApply(Optional::of), copies -> {
            Map<Period, RankPage> found = new HashMap<>();
            copies.forEach((period, copy) -> found.put(
                    period,
                    Futures.await(ArchivedSource.reader(shardSet.board(), copy).page(0, count))));
            return found;
        });
        tops.values().removeIf(page -> page.total() == 0);
        return tops;
    }

    public Optional<Reads> latestArchived() {
        String partition = shardSet.address().partition();
        Futures.await(shardSet.board().known().archiveMarks().tryToRead(partition));
        return new PeriodArchives(shardSet, view, false)
                .latest()
                .map(period -> TieredReads.archivedOnly(shardSet, period));
    }

    private <T> Map<Period, T> read(
            List<Period> periods,
            Function<Reads, CompletableFuture<Optional<T>>> inStore,
            Function<Map<Period, Copy>, Map<Period, T>> inArchives) {
        Map<Period, T> found = new HashMap<>();
        if (periods.isEmpty()) {
            return found;
        }
        Set<String> tables =
                Futures.await(ArchiveState.wholeInStore(shardSet, periods)).keySet();
        Predicate<Period> isStored = period -> tables.contains(period.tableName());
        for (List<Period> piece : Paged.pieces(periods.stream().filter(isStored).toList(), STORE_READS_AT_ONCE)) {
            Iterator<Optional<T>> answers = Futures.await(Futures.map(piece, inStore.compose(this::readsOf)))
                    .iterator();
            piece.forEach(period -> answers.next().ifPresent(answer -> found.put(period, answer)));
        }
        Instant now = shardSet.board().now();
        List<Period> ended = periods.stream()
                .filter(period -> !isStored.test(period) && period.isOverFor(Duration.ZERO, now))
                .toList();
        found.putAll(new PeriodArchives(shardSet, view).read(ended, inArchives));
        return found;
    }

    private Reads readsOf(Period period) {
        return TieredReads.of(shardSet, period, LiveReads.of(shardSet, now -> period.table()));
    }
}
