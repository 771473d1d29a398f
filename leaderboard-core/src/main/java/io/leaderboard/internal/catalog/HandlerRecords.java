package io.leaderboard.internal.catalog;

import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.spi.StoredKind;
import java.util.Optional;

/** Changes a board's declarations on request: it adopts those of the source of its data, and forgets retired ones. Its methods block. */
public record HandlerRecords(Board board) {
    /**
     * Makes a handler count as registered when it was on the source.
     *
     * @param adds whether to register a handler that the board lacks, unless it has been forgotten there
     */
    public void adopt(String handler, String record, boolean adds) {
        Ledger handlers = board.records(StoredKind.HANDLERS);
        Ledger forgotten = board.records(StoredKind.FORGOTTEN);
        Optional<String> stored = Futures.await(handlers.get(handler));
        if (stored.isPresent()) {
            Declaration own = Declaration.parse(stored.get());
            long since = Math.min(own.sinceMillis(), Declaration.parse(record).sinceMillis());
            Futures.awaitWrite(handlers.swap(handler, stored.get(), new Declaration(own.number(), since).text()));
        } else if (adds
                && Futures.await(forgotten.get(Declarations.HANDLER + handler)).isEmpty()) {
            Futures.awaitWrite(handlers.putIfAbsent(handler, record));
        }
        Futures.await(board.known().restoreRecords());
    }

    public void forgetHandler(String escaped) {
        Futures.awaitWrite(board.known().restore());
        board.declarations().forget(Declarations.HANDLER + escaped);
    }

    /** Forgets the tiers that this handle lacks, or all if it lacks none. */
    public void forgetArchives() {
        Futures.awaitWrite(board.known().restore());
        Futures.awaitWrite(board.declarations().read());
        board.declarations().tiersToForget().forEach(board.declarations()::forget);
    }
}
