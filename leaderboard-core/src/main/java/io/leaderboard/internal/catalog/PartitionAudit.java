package io.leaderboard.internal.catalog;

import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.spi.ShardMemory;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/**
 * Compares a board's list of partitions with their shards, which a cluster keeps on other nodes and Redis evicts apart.
 * A live partition without a shard is a loss, and so is one that is in use but not listed.
 */
public final class PartitionAudit {

    private final Board board;
    // The partitions that this store remembers and that have not been found in the list, by their ids.
    private final Map<String, ShardMemory.Seen> unlisted = new HashMap<>();
    private volatile boolean listedAny;

    /** Must be made before the list is read. */
    public PartitionAudit(Board board) {
        this.board = board;
        ShardMemory memory = board.backend().shards().memory();
        memory.shardsOf(board.name()).forEach(seen -> unlisted.put(seen.shard().shardSet(), seen));
        unlisted.remove(ShardSet.root(board).id());
    }

    public void isListed(ShardSet partition) {
        unlisted.remove(partition.id());
    }

    /** Lists the partitions again that are in use but were not in the list, and records that the ledger has gone back. */
    public CompletableFuture<?> listMissing() {
        int atOnce = BoardLayout.shardSetsAtOnce(board.definition().shards());
        return Futures.forAll(List.copyOf(unlisted.values()), atOnce, this::listIfMissing);
    }

    public boolean hasListedAny() {
        return listedAny;
    }

    private CompletableFuture<?> listIfMissing(ShardMemory.Seen seen) {
        Shards shards = board.shardsAt(ShardSetAddress.of(board.registration(), seen.shard()));
        return new PartitionLife(shards).listIfInUse().thenCompose(wasMissing -> {
            if (!wasMissing) {
                return Futures.done();
            }
            listedAny = true;
            return board.losses().addUnlessExcused(seen.firstMillis(), seen::soundAt);
        });
    }
}
