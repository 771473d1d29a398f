package io.leaderboard.internal.facade;

import static java.util.concurrent.CompletableFuture.completedFuture;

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
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Supplier;

/** The reads that do not block. */
class AsyncRankingHandle implements AsyncRanking {
    private final ReadEngine engine;
    private final PageMarks mark;
    final Calls calls;

    AsyncRankingHandle(ReadEngine engine, ShardSet shardSet) {
        this.engine = engine;
        calls = shardSet.board().calls();
        mark = new PageMarks(shardSet);
    }

    @Override
    public CompletionStage<RankPage> top(int count) {
        Limits.checkRange("count", count, 1, Limits.MAX_PAGE);
        long start = calls.start();
        RankPage hit = engine.hit(0, count);
        return hit != null ? served("top", start, hit) : read("top", new PageRequest.Numbered(1, count, null));
    }

    @Override
    public CompletionStage<RankPage> page(int number, int size) {
        long start = calls.start();
        RankPage hit = engine.hit(Reads.offset(number, size), size);
        return hit != null ? served("page", start, hit) : read("page", new PageRequest.Numbered(number, size, null));
    }

    @Override
    public CompletionStage<RankPage> page(int number, int size, String member) {
        long start = calls.start();
        RankPage hit = engine.hit(Reads.offset(number, size), size, member);
        return hit != null
                ? served("page", start, hit)
                : read("page", PageRequest.Numbered.withOwn(number, size, member));
    }

    @Override
    public CompletionStage<RankPage> page(Cursor cursor, int size) {
        return read("page", new PageRequest.AtCursor(cursor, size));
    }

    @Override
    public CompletionStage<Optional<RankEntry>> entry(String member) {
        return ask("entry", () -> mark.sums().exactEntry(engine.entry(member)));
    }

    @Override
    public CompletionStage<List<RankEntry>> entries(Collection<String> members) {
        return ask("entries", () -> mark.sums().exactEntries(engine.entries(members)));
    }

    @Override
    public CompletionStage<RankPage> around(String member, int above, int below) {
        return read("around", new PageRequest.Around(member, above, below));
    }

    @Override
    public CompletionStage<Ranking> among(Collection<String> members) {
        return ask("among", () -> engine.among(members).thenApply(fixed -> new RankingHandle(fixed, mark.shardSet())));
    }

    @Override
    public CompletionStage<RankPage> rangeByScore(BigDecimal min, BigDecimal max, int limit) {
        return read("rangeByScore", new PageRequest.ByScore(min, max, limit));
    }

    @Override
    public CompletionStage<Long> countByScore(BigDecimal min, BigDecimal max) {
        return ask("countByScore", () -> engine.countByScore(min, max));
    }

    @Override
    public CompletionStage<OptionalDouble> percentile(String member) {
        return ask("percentile", () -> engine.percentile(member));
    }

    @Override
    public CompletionStage<Long> size() {
        return ask("size", engine::size);
    }

    private CompletionStage<RankPage> served(String operation, long start, RankPage hit) {
        calls.report(operation, start, null);
        return completedFuture(mark.on(hit));
    }

    private CompletionStage<RankPage> read(String operation, PageRequest request) {
        return ask(operation, () -> mark.on(engine.page(request), engine.answersAtOnce()));
    }

    private <T> CompletionStage<T> ask(String operation, Supplier<CompletableFuture<T>> read) {
        if (!engine.answersAtOnce()) {
            return calls.handOff(operation, read);
        }
        long start = System.nanoTime();
        CompletableFuture<T> answer = read.get();
        if (!answer.isDone() || answer.isCompletedExceptionally()) {
            return calls.handOff(operation, () -> answer);
        }
        calls.report(operation, start, null);
        return answer;
    }
}
