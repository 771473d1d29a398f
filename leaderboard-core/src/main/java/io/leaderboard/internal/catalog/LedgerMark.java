package io.leaderboard.internal.catalog;

import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.spi.ShardMemory;
import io.leaderboard.internal.spi.StoredKind;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** A random id in a board's ledger. It shows that the ledger was lost, even after another instance has begun a new one. */
public final class LedgerMark {

    private final Registration board;
    private final Declarations declarations;
    private final Losses losses;
    private final AtomicReference<@Nullable String> known = new AtomicReference<>();
    private volatile long seenMillis;
    private volatile OptionalLong lostNanos = OptionalLong.empty();

    LedgerMark(Registration board, Declarations declarations, Losses losses) {
        this.board = board;
        this.declarations = declarations;
        this.losses = losses;
    }

    /** Returns false if the ledger was lost, and no built handle has written it back. Boards of format 1.0 have no id either. */
    public CompletableFuture<Boolean> isStored() {
        return record().get("").thenApply(found -> found.isPresent());
    }

    /** Records a loss if the ledger is not the one that this handle knows. */
    CompletableFuture<Void> check() {
        String before = known.get();
        long now = losses.serverMillis();
        return record().get("").thenCompose(found -> {
            if (found.isPresent() && (before == null || found.get().equals(before))) {
                known.compareAndSet(null, found.get());
                seenMillis = now;
                return Futures.done();
            }
            // A deletion also clears the ledger, so it must be ruled out first.
            return board.catalog()
                    .confirm()
                    .thenCompose(ignored -> {
                        declarations.allWereLost();
                        return before == null
                                ? Futures.done()
                                : lost(seenMillis, found.map(LedgerId::timeOf).orElse(Long.MAX_VALUE));
                    })
                    .thenRun(() -> known.compareAndSet(before, found.orElse(null)));
        });
    }

    /**
     * Gives the ledger an id, unless it is known to have one. Returns whether the id is this call's.
     *
     * @param isNewBoard false if the board is older than the id, so that the ledger may lack some of its partitions
     */
    public CompletableFuture<Boolean> store(boolean isNewBoard) {
        if (known.get() != null) {
            return CompletableFuture.completedFuture(false);
        }
        long now = losses.serverMillis();
        String id = LedgerId.random(isNewBoard, now);
        return record().swap("", null, id).thenCompose(stored -> {
            known.compareAndSet(null, stored.orElseThrow());
            seenMillis = now;
            // Another instance may have built the new board at the same moment, and taken it for an old one.
            return (isNewBoard && LedgerId.isBegunLate(stored.get())
                            ? LedgerId.markSearched(board.ledger())
                            : Futures.done())
                    .thenApply(ignored -> stored.get().equals(id));
        });
    }

    /** Returns when this handle last found that the ledger was lost. */
    OptionalLong lostNanos() {
        return lostNanos;
    }

    /**
     * The ledger lists the partitions and what has been paid, so losing it is a loss if the board had data by then.
     *
     * @param oldMillis the server's time when the old ledger was last seen
     * @param newMillis when the new ledger was begun
     */
    private CompletableFuture<Void> lost(long oldMillis, long newMillis) {
        lostNanos = OptionalLong.of(System.nanoTime());
        List<ShardMemory.Seen> seen = board.backend().shards().memory().shardsOf(board.name());
        return seen.stream().allMatch(shard -> shard.firstMillis() >= newMillis)
                ? Futures.done()
                : losses.addUnlessExcused(
                        oldMillis,
                        () -> Collections.max(seen, Comparator.comparing(ShardMemory.Seen::soundAt))
                                .soundAt());
    }

    private Ledger record() {
        return board.records(StoredKind.LEDGER_ID);
    }
}
