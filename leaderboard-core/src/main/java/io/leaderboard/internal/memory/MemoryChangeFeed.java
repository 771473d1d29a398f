package io.leaderboard.internal.memory;

import io.leaderboard.internal.model.period.Table;
import io.leaderboard.internal.spi.Answer;
import io.leaderboard.internal.spi.ChangeFeed;
import io.leaderboard.internal.spi.Shard;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Runs each call on a feed under its shard's lock. */
record MemoryChangeFeed(MemoryShards shards) implements ChangeFeed {
    @Override
    public CompletableFuture<Optional<Answer<Step>>> follow(
            Shard shard, Table table, Place from, List<byte[]> others, @Nullable String scan) {
        long now = shards.nowMillis();
        return shards.ifEverOpened(
                shard,
                own -> own.tables.read(
                        table, found -> own.tables.feed.follow(table.name(), found, from, others, scan, now)));
    }

    @Override
    public CompletableFuture<Long> end(Shard shard) {
        return shards.with(shard, 0L, own -> own.tables.feed.end());
    }

    @Override
    public CompletableFuture<Boolean> forget(Shard shard, long before) {
        return shards.change(shard, own -> own.tables.feed.forget(before)).thenApply(ignored -> false);
    }
}
