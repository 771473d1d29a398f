package io.leaderboard.internal.catalog;

import io.leaderboard.internal.concurrent.Futures;
import java.util.concurrent.CompletableFuture;

/** Finds the partitions that a lost ledger listed, by searching the store for their shards. */
public record PartitionSearch(Board board) {

    /** Lists them again, unless the ledger is known to list them all. They have lost their records, which is a loss. Blocks. */
    public void run() {
        Ledger ledger = board.state().ledger();
        String id = Futures.awaitWrite(LedgerId.ifSearchIsDue(ledger)).orElse("");
        if (!id.isEmpty()) {
            Futures.awaitWrite(board.backend()
                    .admin()
                    .forEachPartition(ShardSet.root(board).id(), key -> listAgain(key, id)));
            Futures.awaitWrite(LedgerId.markSearched(ledger));
        }
    }

    private CompletableFuture<?> listAgain(String key, String ledgerId) {
        return new PartitionLife(ShardSet.of(board, ShardSetAddress.nameOf(key)).shards())
                .listIfInUse()
                .thenCompose(wasMissing -> wasMissing
                        ? board.losses().addUnlessExcused(LedgerId.timeOf(ledgerId), board::now)
                        : Futures.done());
    }
}
