package io.leaderboard.internal.catalog;

import io.leaderboard.internal.calls.Calls;
import io.leaderboard.internal.concurrent.Futures;
import java.util.concurrent.CompletableFuture;

/**
 * What a handle remembers of a board's ledger. It confirms these records, and writes them back if the store loses them.
 *
 * @param built false if the handle was only opened. It has nothing to declare then, so it must not make a lost ledger look whole
 */
public record KnownRecords(
        Registration board,
        Declarations declarations,
        NameReuse nameReuse,
        ArchiveMarks archiveMarks,
        PaidPeriods paidPeriods,
        Losses losses,
        LedgerMark ledgerMark,
        boolean built) {
    static KnownRecords of(Registration board, Calls calls, boolean built) {
        Declarations declarations = new Declarations(board);
        NameReuse reuse = new NameReuse(board);
        PaidPeriods paid = new PaidPeriods(board, declarations);
        Losses losses = new Losses(board, declarations, paid, calls);
        LedgerMark mark = new LedgerMark(board, declarations, losses);
        return new KnownRecords(board, declarations, reuse, new ArchiveMarks(board, reuse), paid, losses, mark, built);
    }

    /** Learns the latest settings. Fails with {@code BoardDeletedException} if the board is gone. */
    public CompletableFuture<Void> confirmAlive() {
        return board.catalog().confirm().thenCompose(stored -> stored ? Futures.done() : ledgerMark.check());
    }

    /** Works like {@link #confirmAlive}, and also writes back the board's records that the store has lost. */
    public CompletableFuture<Void> restoreRecords() {
        return board.catalog().restore().thenCompose(ignored -> restoreLedger());
    }

    /** Works like {@link #restoreRecords}, but does nothing more if the store still has the definition. */
    public CompletableFuture<Void> restore() {
        return board.catalog().restore().thenCompose(lost -> lost ? restoreLedger() : Futures.done());
    }

    private CompletableFuture<Void> restoreLedger() {
        return ledgerMark
                .check()
                .thenCompose(ignored -> built ? ledgerMark.store(false).thenAccept(isNew -> {}) : Futures.done())
                .thenCompose(ignored ->
                        CompletableFuture.allOf(declarations.restore(), nameReuse.restore(), paidPeriods.restore()));
    }
}
