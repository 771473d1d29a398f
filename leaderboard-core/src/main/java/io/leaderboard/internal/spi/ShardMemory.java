package io.leaderboard.internal.spi;

import io.leaderboard.internal.concurrent.Futures;
import java.time.Instant;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;

/** What a store remembers of its shards, so that it can tell each shard's {@link Setback.Judge} when one falls behind. */
public interface ShardMemory {
    /**
     * A shard that has shown data.
     *
     * @param firstMillis the server's time when it first did
     * @param soundAt the board's time when it last did
     */
    record Seen(ShardId shard, long firstMillis, Instant soundAt) {}

    /** The memory of a store that cannot lose data while it is open. It has nothing to remember or to verify. */
    ShardMemory NONE = new ShardMemory() {};

    /** Compares the shards with what they have shown, and ends when every setback has been judged. */
    default CompletableFuture<Void> verify(List<Shard> shards) {
        return Futures.done();
    }

    /** As {@link #verify}, but asks only the shards that have shown something. */
    default CompletableFuture<Void> verifyIfKnown(List<Shard> shards) {
        return Futures.done();
    }

    /** Returns the shards of a board and its partitions that the store remembers. */
    default List<Seen> shardsOf(String board) {
        return List.of();
    }

    /** Returns when a server last started or took another's place, in {@link System#nanoTime}, as far as {@link #verify} has found. */
    default OptionalLong serverChangeNanos() {
        return OptionalLong.empty();
    }

    /** Stops looking at the shards in the background. */
    default void close() {}
}
