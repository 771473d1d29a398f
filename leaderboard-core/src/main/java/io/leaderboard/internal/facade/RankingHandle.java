package io.leaderboard.internal.facade;

import io.leaderboard.AsyncRanking;
import io.leaderboard.Cursor;
import io.leaderboard.RankEntry;
import io.leaderboard.RankPage;
import io.leaderboard.Ranking;
import io.leaderboard.internal.calls.Calls;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.engine.read.PageRequest;
import io.leaderboard.internal.engine.read.ReadEngine;
import io.leaderboard.internal.engine.read.Reads;
import io.leaderboard.internal.value.Limits;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Stream;

/** The blocking reads. */
public class RankingHandle implements Ranking {
    private final ReadEngine engine;
    final PageMarks mark;
    private final Calls calls;
    private final AsyncRanking async;

    public RankingHandle(ReadEngine engine, ShardSet shardSet) {
        this.engine = engine;
        calls = shardSet.board().calls();
        mark = new PageMarks(shardSet);
        async = new AsyncRankingHandle(engine, shardSet);
    }

    public final ReadEngine engine() {
        return engine;
    }

    public final ShardSet shardSet() {
        return mark.shardSet();
    }

    public final Calls calls() {
        return calls;
    }

    @Override
    public RankPage top(int count) {
        Limits.checkRange("count", count, 1, Limits.MAX_PAGE);
        long start = calls.start();
        RankPage hit = engine.hit(0, count);
        return hit != null ? served("top", start, hit) : read("top", new PageRequest.Numbered(1, count, null));
    }

    @Override
    public RankPage page(int number, int size) {
        long start = calls.start();
        RankPage hit = engine.hit(Reads.offset(number, size), size);
        return hit != null ? served("page", start, hit) : read("page", new PageRequest.Numbered(number, size, null));
    }

    @Override
    public RankPage page(int number, int size, String member) {
        long start = calls.start();
        RankPage hit = engine.hit(Reads.offset(number, size), size, member);
        return hit != null
                ? served("page", start, hit)
                : read("page", PageRequest.Numbered.withOwn(number, size, member));
    }

    @Override
    public RankPage page(Cursor cursor, int size) {
        return read("page", new PageRequest.AtCursor(cursor, size));
    }

    @Override
    public Optional<RankEntry> entry(String member) {
        return calls.await("entry", false, () -> mark.sums().exactEntry(engine.entry(member)));
    }

    @Override
    public List<RankEntry> entries(Collection<String> members) {
        return calls.await("entries", false, () -> mark.sums().exactEntries(engine.entries(members)));
    }

    @Override
    public RankPage around(String member, int above, int below) {
        return read("around", new PageRequest.Around(member, above, below));
    }

    @Override
    public Ranking among(Collection<String> members) {
        return calls.await("among", false, () -> engine.among(members).thenApply(this::over));
    }

    @Override
    public RankPage rangeByScore(BigDecimal min, BigDecimal max, int limit) {
        return read("rangeByScore", new PageRequest.ByScore(min, max, limit));
    }

    @Override
    public long countByScore(BigDecimal min, BigDecimal max) {
        return calls.await("countByScore", false, () -> engine.countByScore(min, max));
    }

    @Override
    public OptionalDouble percentile(String member) {
        return calls.await("percentile", false, () -> engine.percentile(member));
    }

    @Override
    public long size() {
        return calls.await("size", false, engine::size);
    }

    @Override
    public Stream<RankEntry> stream() {
        ReadEngine pinned = engine.pinned();
        Stream<RankEntry> entries = Reads.stream(
                request -> calls.await("stream", false, System.nanoTime(), pinned.page(request)), engine::streamed);
        return mark.sums().exact(entries);
    }

    @Override
    public AsyncRanking async() {
        return async;
    }

    final Ranking over(ReadEngine part) {
        return new RankingHandle(part, mark.shardSet());
    }

    private RankPage served(String operation, long start, RankPage hit) {
        calls.report(operation, start, null);
        return mark.on(hit);
    }

    private RankPage read(String operation, PageRequest request) {
        return calls.await(operation, false, () -> mark.on(engine.page(request), engine.answersAtOnce()));
    }
}
