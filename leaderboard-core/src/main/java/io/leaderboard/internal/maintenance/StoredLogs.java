package io.leaderboard.internal.maintenance;

import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.spi.Shard;
import java.util.List;
import java.util.function.Consumer;

/** One shard's logs of submissions, as a check for damage visits them. The methods block. */
public record StoredLogs(ShardSet shardSet, Shard shard) {
    public static void forEach(ShardSet shardSet, Consumer<StoredLogs> visit) {
        shardSet.shards().list().stream()
                .filter(shard -> shard.rules().logKept() != null)
                .forEach(shard -> visit.accept(new StoredLogs(shardSet, shard)));
    }

    /** Fails if the keys do not agree. */
    public void probe() {
        Futures.await(shardSet.store().logs(shard, List.of(new byte[1])));
    }

    /** Forgets the logs if their keys do not agree. The scores stay. */
    public void drop() {
        Futures.awaitWrite(shardSet.shards().tables().dropDamagedLogs(shard));
    }
}
