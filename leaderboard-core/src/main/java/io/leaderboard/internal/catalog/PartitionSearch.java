package io.leaderboard.internal.catalog;

import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.spi.StoredKind;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** Finds the partitions that a lost ledger listed, by searching the store for their shards. */
public record PartitionSearch(Board board) {
    private static final String DONE = "partitions";

    /** Lists them again, unless the ledger is known to list them all. They have lost their records, which is a loss. */
    public CompletableFuture<Void> run() {
        Ledger ledger = board.ledger();
        return idIfDue(ledger)
                .thenCompose(due -> due.filter(id -> !id.isEmpty())
                        .map(id -> board.backend()
                                .admin()
                                .forEachPartition(board.root().id(), key -> listAgain(key, id))
                                .thenCompose(ignored -> markDone(ledger)))
                        .orElseGet(Futures::done));
    }

    /** Returns the ledger's id, or an empty text for want of one, if the ledger may lack partitions. */
    static CompletableFuture<Optional<String>> idIfDue(Ledger ledger) {
        return ledger.of(StoredKind.LEDGER_ID, "")
                .get("")
                .thenCompose(id -> id.isPresent() && !LedgerMark.isBegunLate(id.get())
                        ? CompletableFuture.completedFuture(Optional.<String>empty())
                        : ledger.of(StoredKind.SEARCHES, "")
                                .get(DONE)
                                .thenApply(done -> Optional.of(id.orElse("")).filter(any -> done.isEmpty())));
    }

    static CompletableFuture<Void> markDone(Ledger ledger) {
        return ledger.of(StoredKind.SEARCHES, "").putIfAbsent(DONE, "-").thenAccept(ignored -> {});
    }

    private CompletableFuture<?> listAgain(String key, String ledgerId) {
        ShardSet partition = board.partition(PartitionLife.nameOf(key));
        return new PartitionLife(partition)
                .listIfInUse()
                .thenCompose(wasMissing -> wasMissing
                        ? board.losses().isExcused(LedgerMark.timeOf(ledgerId))
                        : CompletableFuture.completedFuture(true))
                .thenCompose(
                        excused -> excused ? Futures.done() : board.losses().add(board.root(), board.now()));
    }
}
