package io.leaderboard.internal.catalog;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.spi.ShardMemory;
import io.leaderboard.internal.spi.ShardStatus;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Compares a board's list of partitions with their shards, which a cluster keeps on other nodes and Redis evicts apart.
 * A live partition without a shard is a loss, and so is one that is in use but not listed.
 */
public final class PartitionAudit {
    /** A writer that meets a deletion lists its partition as live a moment before it makes its shard again. */
    private static final long SECOND_LOOK_MILLIS = 500;

    private final Board board;
    // The partitions that this store remembers and that have not been found in the list, by their ids.
    private final Map<String, ShardMemory.Seen> unlisted = new HashMap<>();
    private volatile boolean listedAny;

    /** Must be made before the list is read. */
    public PartitionAudit(Board board) {
        this.board = board;
        board.backend()
                .shards()
                .memory()
                .shardsOf(board.name())
                .forEach(seen -> unlisted.put(seen.shard().shardSet(), seen));
        unlisted.remove(board.root().id());
    }

    /** Records a loss if a partition is listed as live, but has none of its shards. */
    public static CompletableFuture<Void> checkHasShard(ShardSet partition) {
        Board board = partition.board();
        return isEmptied(partition)
                .thenCompose(suspected -> !suspected
                        ? Futures.done()
                        : new CompletableFuture<Boolean>()
                                .completeOnTimeout(true, SECOND_LOOK_MILLIS, TimeUnit.MILLISECONDS)
                                .thenCompose(
                                        waited -> partition.store().memory().verifyIfKnown(partition.shards()))
                                .thenCompose(ignored -> isEmptied(partition))
                                .thenCompose(emptied -> !emptied
                                        ? Futures.done()
                                        : board.losses()
                                                .add(partition, board.now())
                                                .thenCompose(ignored -> new PartitionLife(partition).markEmpty())));
    }

    public void isListed(ShardSet partition) {
        unlisted.remove(partition.id());
    }

    /** Lists the partitions again that are in use but were not in the list, and records that the ledger has gone back. */
    public CompletableFuture<?> listMissing() {
        return Futures.inPieces(
                List.copyOf(unlisted.values()),
                BoardLayout.shardSetsAtOnce(board.definition().shards()),
                piece -> Futures.forAll(piece, this::listIfMissing).thenApply(ignored -> piece));
    }

    public boolean hasListedAny() {
        return listedAny;
    }

    private CompletableFuture<?> listIfMissing(ShardMemory.Seen seen) {
        return new PartitionLife(board.shardSetOf(seen.shard()))
                .listIfInUse()
                .thenCompose(wasMissing -> {
                    if (!wasMissing) {
                        return completedFuture(true);
                    }
                    listedAny = true;
                    return board.losses().isExcused(seen.firstMillis());
                })
                .thenCompose(
                        excused -> excused ? Futures.done() : board.losses().add(board.root(), seen.soundAt()));
    }

    /** Asks one shard after another, because the first few nearly always show that the partition is there. */
    private static CompletableFuture<Boolean> isEmptied(ShardSet partition) {
        PartitionLife life = new PartitionLife(partition);
        if (partition.store().memory().equals(ShardMemory.NONE)) {
            return completedFuture(false);
        }
        return life.isLive()
                .thenCompose(live -> !live
                        ? completedFuture(false)
                        : partition
                                .following(shards -> {
                                    AtomicInteger absent = new AtomicInteger();
                                    return Futures.repeat(() -> partition
                                                    .tables()
                                                    .peek(shards.get(absent.get()), List.of())
                                                    .thenApply(ShardStatus::exists)
                                                    .thenApply(exists ->
                                                            !exists && absent.incrementAndGet() < shards.size()))
                                            .thenCompose(ignored -> absent.get() < shards.size()
                                                    ? completedFuture(false)
                                                    // The shards may be absent because the board has been split or
                                                    // deleted.
                                                    : partition
                                                            .board()
                                                            .confirmAlive()
                                                            .thenApply(alive -> partition
                                                                    .board()
                                                                    .owns(shards.get(0))));
                                })
                                .thenCompose(empty -> empty ? life.isLive() : completedFuture(false)));
    }
}
