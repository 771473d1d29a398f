package io.leaderboard.internal.catalog;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.leaderboard.internal.Futures;
import io.leaderboard.internal.Names;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Remembers in which shard sets a handle has seen scores, and reports a loss if those shards disappear. */
public final class LossAlarm {
    private static final Logger LOG = LoggerFactory.getLogger(LossAlarm.class);
    private static final int MAX_SHARD_SETS = 10_000;
    private static final String LEDGER_ID = "id";

    private final Board board;
    private final Catalog catalog;
    // The ids of the shard sets in which this handle has seen scores.
    private final Set<String> seen = ConcurrentHashMap.newKeySet();
    // A random id in the ledger shows a loss even after another instance has stored the board again.
    private final AtomicReference<@Nullable String> ledgerId = new AtomicReference<>();

    LossAlarm(Board board, Catalog catalog) {
        this.board = board;
        this.catalog = catalog;
    }

    public void sawScores(ShardSet shardSet) {
        if (!seen.contains(shardSet.id())) {
            if (seen.size() >= MAX_SHARD_SETS) {
                seen.removeIf(id -> !id.equals(board.root().id()));
            }
            seen.add(shardSet.id());
        }
    }

    /** Forgets a partition that was dropped, because its scores are gone on purpose. */
    void forget(ShardSet shardSet) {
        seen.remove(shardSet.id());
    }

    /** Reports the loss of the whole board if its ledger is not the one that this handle knows. */
    CompletableFuture<Void> checkLedger() {
        String known = ledgerId.get();
        return board.root().ledger().get(LEDGER_ID).thenCompose(found -> {
            if (found.isPresent() && (known == null || found.get().equals(known))) {
                ledgerId.compareAndSet(null, found.get());
                return Futures.done();
            }
            // A deletion also clears the ledger, so it must be ruled out first.
            return catalog.confirm().thenRun(() -> {
                if (ledgerId.compareAndSet(known, found.orElse(null))) {
                    board.declarations().allWereLost();
                    reportBoard();
                }
            });
        });
    }

    /** Returns false if the ledger was lost and no built handle has written it back, or if only version 1.0 has used the board. */
    public CompletableFuture<Boolean> isLedgerMarked() {
        return board.root().ledger().get(LEDGER_ID).thenApply(Optional::isPresent);
    }

    /** Gives the ledger an id, unless it is known to have one. */
    CompletableFuture<Void> markLedger() {
        if (ledgerId.get() != null) {
            return Futures.done();
        }
        return board.root()
                .ledger()
                .swap(LEDGER_ID, null, Names.randomToken())
                .thenAccept(stored -> ledgerId.compareAndSet(null, stored.orElseThrow()));
    }

    /** Reports a loss if the shard set had scores and is empty now. It is called when a shard is found absent. */
    CompletableFuture<Void> check(ShardSet shardSet) {
        if (!seen.contains(shardSet.id())) {
            return Futures.done();
        }
        // The check runs twice, because the partition may have been deleted and made again during the first one.
        return isEmptied(shardSet)
                .thenCompose(emptied -> emptied ? isEmptied(shardSet) : completedFuture(false))
                .thenAccept(emptied -> {
                    if (emptied && seen.remove(shardSet.id())) {
                        report(shardSet);
                    }
                });
    }

    private CompletableFuture<Boolean> isEmptied(ShardSet shardSet) {
        // A partition's shards are made only when they are needed, so it is empty only if all of them are absent.
        int absentIfEmptied = shardSet.isRoot() ? 1 : shardSet.shards().size();
        return shardSet.peek()
                .thenCompose(inventory -> inventory.absent().size() < absentIfEmptied
                        ? completedFuture(false)
                        : catalog.confirm()
                                .thenCompose(ignored -> checkLedger())
                                .thenCompose(ignored -> hadShards(shardSet)));
    }

    private CompletableFuture<Boolean> hadShards(ShardSet shardSet) {
        return shardSet.isRoot()
                ? completedFuture(true)
                : new PartitionLife(shardSet).isLive().thenApply(live -> {
                    if (!live) {
                        forget(shardSet);
                    }
                    return live;
                });
    }

    private void reportBoard() {
        synchronized (seen) {
            if (seen.isEmpty()) {
                return;
            }
            seen.clear();
        }
        report(board.root());
    }

    private void report(ShardSet shardSet) {
        LOG.error("The store has lost the scores of {}, which starts again empty", shardSet);
        board.calls().lostData(shardSet.partition().orElse(""));
    }
}
