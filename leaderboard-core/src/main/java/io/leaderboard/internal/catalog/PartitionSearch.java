package io.leaderboard.internal.catalog;

import io.leaderboard.internal.concurrent.Futures;
import java.util.concurrent.CompletableFuture;

/** Finds the partitions that a lost ledger listed, by searching the store for their shards. */
public record PartitionSearch(Board board) {

    /** Lists them again, unless the ledger is known to list them all. They have lost their records, which is a loss. */
    public CompletableFuture<Void> run() {
        Ledger ledger = board.state().ledger();
        return LedgerId.ifSearchIsDue(ledger)
                .thenCompose(due -> due.filter(id -> !id.isEmpty())
                        .map(id -> board.backend()
                                .admin()
                                .forEachPartition(board.root().id(), key -> listAgain(key, id))
                                .thenCompose(ignored -> LedgerId.markSearched(ledger)))
                        .orElseGet(Futures::done));
    }

    private CompletableFuture<?> listAgain(String key, String ledgerId) {
        return new PartitionLife(board.partition(ShardSetAddress.nameOf(key)).shards())
                .listIfInUse()
                .thenCompose(wasMissing -> wasMissing
                        ? board.known().losses().addUnlessExcused(LedgerId.timeOf(ledgerId), board::now)
                        : Futures.done());
    }
}
