package io.leaderboard.internal.facade;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import io.leaderboard.BoardPeriod;
import io.leaderboard.RankEntry;
import io.leaderboard.RankPage;
import io.leaderboard.Ranking;
import io.leaderboard.archive.History;
import io.leaderboard.archive.PeriodEntry;
import io.leaderboard.archive.PeriodTop;
import io.leaderboard.internal.archive.HistoryQueries;
import io.leaderboard.internal.archive.PeriodArchives;
import io.leaderboard.internal.calls.Calls;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.engine.Decorator;
import io.leaderboard.internal.engine.read.ReadEngine;
import io.leaderboard.internal.maintenance.Archiving;
import io.leaderboard.internal.maintenance.Restoration;
import io.leaderboard.internal.model.period.Period;
import io.leaderboard.internal.model.period.View;
import io.leaderboard.internal.value.Limits;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;

/** One view's history. The decorator and the view's engine only add details. */
record HistoryHandle(ShardSet shardSet, View view, Decorator decorator, ReadEngine engine) implements History {
    private static final Duration CENTURY = Duration.ofDays(36_525);

    private record Placing(BoardPeriod period, RankEntry entry) implements PeriodEntry {}

    private record Top(BoardPeriod period, RankPage page) implements PeriodTop {}

    @Override
    public List<PeriodEntry> entries(String member, Instant from, Instant to) {
        CappedSums sums = new CappedSums(shardSet);
        return Futures.await(engine.<List<PeriodEntry>>detailed(
                () -> completedFuture(this.<RankEntry, PeriodEntry>query(
                        from,
                        to,
                        periods -> queries().entries(member, periods),
                        (period, entry) -> new Placing(period, sums.exact(entry)))),
                found -> found.stream().map(PeriodEntry::entry),
                (found, add) -> found.stream()
                        .<PeriodEntry>map(own -> new Placing(own.period(), add.apply(own.entry())))
                        .toList()));
    }

    @Override
    public Optional<PeriodEntry> bestRank(String member, Instant from, Instant to) {
        return entries(member, from, to).stream()
                .reduce((best, later) -> later.entry().rank() < best.entry().rank() ? later : best);
    }

    @Override
    public Optional<PeriodEntry> bestRank(String member, Duration last) {
        Limits.checkRange("last", last, Duration.ZERO, CENTURY);
        Instant now = shardSet.board().now();
        return bestRank(member, now.minus(last), now.plusNanos(1));
    }

    @Override
    public List<PeriodTop> top(int count, Instant from, Instant to) {
        PageMarks marks = new PageMarks(shardSet);
        return query(
                from,
                to,
                periods -> queries().tops(count, periods),
                (period, page) ->
                        new Top(period, marks.on(Futures.await(engine.detailedPage(() -> completedFuture(page))))));
    }

    @Override
    public Optional<Ranking> latestArchived() {
        return queries()
                .latestArchived()
                .map(reads -> new RankingHandle(decorator.withDetails(reads, shardSet), shardSet));
    }

    @Override
    public void restore(Instant time, Duration keepFor) {
        Limits.checkRange("keepFor", keepFor, Duration.ZERO, CENTURY);
        Period period = archivedView().at(Limits.checkYears("the time", time));
        calls().run("restore", () -> new Restoration(shardSet, period).run(keepFor));
    }

    @Override
    public void erase(Instant from, Instant to) {
        PeriodArchives archives = new PeriodArchives(shardSet, archivedView());
        List<Period> periods = queries().periods(from, to);
        if (!periods.isEmpty()) {
            calls().run("erase", () -> Archiving.erase(archives, periods));
        }
    }

    private View archivedView() {
        if (new PeriodArchives(shardSet, view).tiers().isEmpty()) {
            throw new IllegalStateException("this handle does not archive " + view.schedule() + " of " + shardSet);
        }
        return view;
    }

    private <T, R> List<R> query(
            Instant from,
            Instant to,
            Function<List<Period>, Map<Period, T>> read,
            BiFunction<BoardPeriod, T, R> result) {
        List<Period> periods = queries().periods(from, to);
        Map<Period, T> found = new HashMap<>();
        calls().run("history", () -> found.putAll(read.apply(periods)));
        return periods.stream()
                .filter(found::containsKey)
                .map(period -> result.apply(new PeriodHandle(shardSet, period), requireNonNull(found.get(period))))
                .toList();
    }

    private HistoryQueries queries() {
        return new HistoryQueries(shardSet, view);
    }

    private Calls calls() {
        return shardSet.board().calls();
    }
}
