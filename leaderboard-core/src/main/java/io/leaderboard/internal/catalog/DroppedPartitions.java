package io.leaderboard.internal.catalog;

import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.concurrent.Paged;
import io.leaderboard.internal.spi.Setback;
import io.leaderboard.internal.spi.ShardMemory;
import io.leaderboard.internal.spi.ShardStatus;
import io.leaderboard.internal.spi.StoredKind;
import io.leaderboard.internal.value.Names;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/**
 * Notes for an hour that a partition was dropped on purpose, so that a store which remembers its shards does not take
 * that for a loss. A note holds a version that is at least as high as any that the shards had.
 */
public record DroppedPartitions(KnownRecords known) {
    /** A store looks at each shard that it remembers at least twice in this time. */
    private static final Duration KEPT = Duration.ofHours(1);

    private static final String PRUNED = "pruned";

    /** Drops a partition's sealed shards, and notes that unless the board is gone. Blocks. */
    void noting(Shards partition, Runnable drop) {
        if (partition.memory().equals(ShardMemory.NONE) || known.board().isKnownDeleted()) {
            drop.run();
            return;
        }
        List<ShardStatus> dropped = Futures.awaitWrite(partition.peek()).shards();
        drop.run();
        Futures.awaitWrite(known.board().backend().time().refresh());
        long now = known.losses().serverMillis() * 1_000;
        long note = dropped.stream().mapToLong(ShardStatus::version).reduce(now, Math::max);
        Futures.awaitWrite(notes().raise(key(partition.address()), note));
    }

    /** Returns whether the partition was dropped after the store saw what it now misses. */
    CompletableFuture<Boolean> explains(ShardSetAddress partition, Setback setback) {
        return notes().number(key(partition))
                .thenCompose(noted -> noted >= setback.version()
                        ? CompletableFuture.completedFuture(true)
                        : excused().number(PRUNED).thenApply(pruned -> setback.seenMillis() <= pruned));
    }

    /** Removes old notes. A store that has not looked for so long can no longer tell, so a partition that it misses counts as dropped. Blocks. */
    public void prune() {
        long oldestKept = known.losses().serverMillis() - KEPT.toMillis();
        Stream<Map.Entry<String, String>> old =
                notes().records().filter(note -> Ledger.parseNumber(note.getValue()) / 1_000 < oldestKept);
        Paged.forEachPiece(old, Ledger.PAGE, piece -> {
            Futures.awaitWrite(excused().raise(PRUNED, oldestKept));
            Futures.awaitWrite(notes().remove(piece));
        });
    }

    /** The name itself may be a user's id, which must not outlive the partition. */
    private static String key(ShardSetAddress partition) {
        return Names.checksum(partition.partitionKey());
    }

    private Ledger notes() {
        return known.board().records(StoredKind.DROPPED_PARTITIONS);
    }

    private Ledger excused() {
        return known.board().records(StoredKind.EXCUSED_LOSSES);
    }
}
