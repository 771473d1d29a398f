package io.leaderboard.cache;

import io.leaderboard.AsyncRanking;
import io.leaderboard.Cursor;
import io.leaderboard.RankEntry;
import io.leaderboard.RankPage;
import io.leaderboard.Ranking;
import io.leaderboard.internal.Limits;
import io.leaderboard.internal.handle.RankingHandle;
import io.leaderboard.internal.read.Reads;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The blocking reads. */
class CachedRanking<A extends Answers> implements Ranking {
    final A answers;
    private final AsyncRanking async;

    CachedRanking(A answers) {
        this.answers = answers;
        async = new AsyncCachedRanking(answers);
    }

    @Override
    public RankPage top(int count) {
        Limits.checkRange("count", count, 1, Limits.MAX_PAGE);
        RankPage hit = answers.hit("top", 0, count);
        return hit != null ? hit : read("top", new PageRequest.Numbered(1, count, null));
    }

    @Override
    public RankPage page(int number, int size) {
        RankPage hit = answers.hit("page", Reads.offset(number, size), size);
        return hit != null ? hit : read("page", new PageRequest.Numbered(number, size, null));
    }

    @Override
    public RankPage page(int number, int size, String member) {
        return read("page", PageRequest.Numbered.withOwn(number, size, member));
    }

    @Override
    public RankPage page(Cursor cursor, int size) {
        return read("page", new PageRequest.AtCursor(cursor, size));
    }

    @Override
    public Optional<RankEntry> entry(String member) {
        return await("entry", () -> answers.lookUp(member, Optional.empty(), reads -> reads.entry(member)));
    }

    @Override
    public List<RankEntry> entries(Collection<String> members) {
        return await("entries", () -> answers.dispensable(reads -> reads.entries(members)));
    }

    @Override
    public RankPage around(String member, int above, int below) {
        return read("around", new PageRequest.Around(member, above, below));
    }

    @Override
    public Ranking among(Collection<String> members) {
        return new RankingHandle(await("among", () -> answers.value(reads -> reads.among(members))), answers.calls());
    }

    @Override
    public RankPage rangeByScore(BigDecimal min, BigDecimal max, int limit) {
        return read("rangeByScore", new PageRequest.ByScore(min, max, limit));
    }

    @Override
    public long countByScore(BigDecimal min, BigDecimal max) {
        return await("countByScore", () -> answers.value(reads -> reads.countByScore(min, max)));
    }

    @Override
    public OptionalDouble percentile(String member) {
        return await(
                "percentile", () -> answers.lookUp(member, OptionalDouble.empty(), reads -> reads.percentile(member)));
    }

    @Override
    public long size() {
        return await("size", () -> answers.value(Reads::size));
    }

    @Override
    public Stream<RankEntry> stream() {
        return answers.stream();
    }

    @Override
    public AsyncRanking async() {
        return async;
    }

    private RankPage read(String operation, PageRequest request) {
        return await(operation, () -> answers.page(request));
    }

    private <T> T await(String operation, Supplier<CompletableFuture<T>> call) {
        return answers.calls().await(operation, false, call);
    }
}
