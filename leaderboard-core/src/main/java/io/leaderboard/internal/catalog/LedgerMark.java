package io.leaderboard.internal.catalog;

import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.spi.StoredKind;
import io.leaderboard.internal.value.Names;
import io.leaderboard.internal.value.StoredText;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** A random id in a board's ledger. It shows that the ledger was lost, even after another instance has begun a new one. */
public final class LedgerMark {
    private static final String KEY = StoredKind.LEDGER_ID.ledgerPlace().name();

    private static final String BEGUN_LATE = "?";

    private final Board board;
    private final AtomicReference<@Nullable String> known = new AtomicReference<>();
    private volatile long seenMillis;

    LedgerMark(Board board) {
        this.board = board;
    }

    /** Returns false if the ledger was lost, and no built handle has written it back. Boards of format 1.0 have no id either. */
    public CompletableFuture<Boolean> isStored() {
        return board.root().ledger().get(KEY).thenApply(found -> found.isPresent());
    }

    /** Tells the alarm if the ledger is not the one that this handle knows. */
    CompletableFuture<Void> check() {
        String before = known.get();
        long now = board.losses().serverMillis();
        return board.root().ledger().get(KEY).thenCompose(found -> {
            if (found.isPresent() && (before == null || found.get().equals(before))) {
                known.compareAndSet(null, found.get());
                seenMillis = now;
                return Futures.done();
            }
            // A deletion also clears the ledger, so it must be ruled out first.
            return board.catalog()
                    .confirm()
                    .thenCompose(ignored -> {
                        board.declarations().allWereLost();
                        return before == null
                                ? Futures.done()
                                : board.lossAlarm()
                                        .lostLedger(
                                                seenMillis,
                                                found.map(LedgerMark::timeOf).orElse(Long.MAX_VALUE));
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
        long now = board.losses().serverMillis();
        String id = (isNewBoard ? "" : BEGUN_LATE) + Names.randomToken() + " " + now;
        return board.root().ledger().swap(KEY, null, id).thenCompose(stored -> {
            known.compareAndSet(null, stored.orElseThrow());
            seenMillis = now;
            // Another instance may have built the new board at the same moment, and taken it for an old one.
            return (isNewBoard && isBegunLate(stored.get()) ? PartitionSearch.markDone(board.ledger()) : Futures.done())
                    .thenApply(ignored -> stored.get().equals(id));
        });
    }

    static boolean isBegunLate(String id) {
        return id.startsWith(BEGUN_LATE);
    }

    /** Returns the server's time when an id was made, if the id tells that. */
    static long timeOf(String id) {
        int space = id.indexOf(' ');
        return space < 0 ? Long.MAX_VALUE : StoredText.number("id of a ledger", id.substring(space + 1));
    }
}
