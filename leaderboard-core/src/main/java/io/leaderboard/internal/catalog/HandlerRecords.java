package io.leaderboard.internal.catalog;

import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.spi.StoredKind;
import java.util.Optional;

/** Gives a board the registrations that handlers had on the source of its data. */
public record HandlerRecords(Board board) {
    /**
     * Makes a handler count as registered when it was on the source. Blocks.
     *
     * @param adds whether to register a handler that the board lacks, unless it has been forgotten there
     */
    public void adopt(String handler, String record, boolean adds) {
        Ledger handlers = board.records(StoredKind.HANDLERS);
        Optional<String> stored = Futures.await(handlers.get(handler), false);
        if (stored.isPresent()) {
            Declaration own = Declaration.parse(stored.get());
            long since = Math.min(own.sinceMillis(), Declaration.parse(record).sinceMillis());
            Futures.await(handlers.swap(handler, stored.get(), new Declaration(own.number(), since).text()), true);
        } else if (adds && !isForgotten(handler)) {
            Futures.await(handlers.putIfAbsent(handler, record), true);
        }
        Futures.await(board.restoreRecords(), false);
    }

    private boolean isForgotten(String handler) {
        return Futures.await(
                        board.records(StoredKind.FORGOTTEN)
                                .get(StoredKind.HANDLERS.ledgerPlace().name() + handler),
                        false)
                .isPresent();
    }
}
