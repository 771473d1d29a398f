package io.leaderboard.internal.handle;

import io.leaderboard.AsyncRanking;
import io.leaderboard.Cursor;
import io.leaderboard.RankEntry;
import io.leaderboard.RankPage;
import io.leaderboard.Ranking;
import io.leaderboard.internal.board.Calls;
import io.leaderboard.internal.read.Reads;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.concurrent.CompletionStage;

/** The reads that do not block. */
public class AsyncRankingHandle implements AsyncRanking {
    private final Reads reads;
    private final Calls calls;

    public AsyncRankingHandle(Reads reads, Calls calls) {
        this.reads = reads;
        this.calls = calls;
    }

    @Override
    public CompletionStage<RankPage> top(int count) {
        return calls.handOff("top", () -> reads.top(count));
    }

    @Override
    public CompletionStage<RankPage> page(int number, int size) {
        return calls.handOff("page", () -> reads.page(number, size));
    }

    @Override
    public CompletionStage<RankPage> page(int number, int size, String member) {
        return calls.handOff("page", () -> reads.page(number, size, member));
    }

    @Override
    public CompletionStage<RankPage> page(Cursor cursor, int size) {
        return calls.handOff("page", () -> reads.page(cursor, size));
    }

    @Override
    public CompletionStage<Optional<RankEntry>> entry(String member) {
        return calls.handOff("entry", () -> reads.entry(member));
    }

    @Override
    public CompletionStage<List<RankEntry>> entries(Collection<String> members) {
        return calls.handOff("entries", () -> reads.entries(members));
    }

    @Override
    public CompletionStage<RankPage> around(String member, int above, int below) {
        return calls.handOff("around", () -> reads.around(member, above, below));
    }

    @Override
    public CompletionStage<Ranking> among(Collection<String> members) {
        return calls.handOff("among", () -> reads.among(members).thenApply(fixed -> new RankingHandle(fixed, calls)));
    }

    @Override
    public CompletionStage<RankPage> rangeByScore(BigDecimal min, BigDecimal max, int limit) {
        return calls.handOff("rangeByScore", () -> reads.rangeByScore(min, max, limit));
    }

    @Override
    public CompletionStage<Long> countByScore(BigDecimal min, BigDecimal max) {
        return calls.handOff("countByScore", () -> reads.countByScore(min, max));
    }

    @Override
    public CompletionStage<OptionalDouble> percentile(String member) {
        return calls.handOff("percentile", () -> reads.percentile(member));
    }

    @Override
    public CompletionStage<Long> size() {
        return calls.handOff("size", reads::size);
    }
}
