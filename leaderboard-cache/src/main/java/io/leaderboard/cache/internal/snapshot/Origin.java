package io.leaderboard.cache.internal.snapshot;

import io.leaderboard.Freshness;
import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.engine.PeriodRanking;
import io.leaderboard.internal.engine.read.Excerpt;
import io.leaderboard.internal.engine.read.ReadEngine;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/**
 * One period's ranking in its store.
 *
 * @param empty the ranking without members, which knows the board's format
 * @param boardTopic the topic in {@link Changes} of this generation of the board, with all its partitions
 * @param shardSetTopic the topic of the board's own members, or of one partition's members
 */
public record Origin(PeriodRanking ranking, Excerpt empty, int boardTopic, int shardSetTopic, int periodTopic) {
    static Origin of(PeriodRanking ranking) {
        ShardSet shardSet = ranking.shardSet();

        return new Origin(
                ranking,
                Excerpt.empty(shardSet.board()),
                boardTopic(shardSet),
                shardSetTopic(shardSet),
                periodTopic(ranking));
    }

    public static int boardTopic(ShardSet shardSet) {
        return Changes.Kind.BOARD.topic(
                shardSet.board().name() + " " + shardSet.board().registration().generation());
    }

    public static int shardSetTopic(ShardSet shardSet) {
        return Changes.Kind.SHARD_SET.topic(shardSet.id());
    }

    public static int periodTopic(PeriodRanking ranking) {
        return Changes.Kind.SHARD_SET.topic(ranking.key());
    }

    /** Returns the topic of changes to all of a shard set's members at once. Only those outdate landmarks. */
    public static int allMembersTopic(ShardSet shardSet) {
        return Changes.Kind.SHARD_SET.topic(shardSet.id() + " all");
    }

    @SuppressWarnings("ReferenceEquality") // A view keeps one instance for a period, and this is on the path of a hit.
    public boolean isOf(PeriodRanking period) {
        return ranking == period;
    }

    public Board board() {
        return ranking.shardSet().board();
    }

    public ReadEngine reads() {
        return ranking.reads();
    }

    /** Returns the time on the board's clock. */
    Instant now() {
        return board().registration().options().clock().instant();
    }

    /** Throws what the read would throw for a bad argument, without going to the store. */
    public void checkArguments(Function<ReadEngine, ? extends CompletableFuture<?>> read) {
        read.apply(empty.reads(Instant.EPOCH, Freshness.LIVE)).join();
    }
}
