package io.leaderboard.internal.catalog;

import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.spi.StoredKind;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** Changes a board's declarations on request: it adopts those of the source of its data, and forgets retired ones. */
public record HandlerRecords(Board board) {
    /**
     * Makes a handler count as registered when it was on the source. Blocks.
     *
     * @param adds whether to register a handler that the board lacks, unless it has been forgotten there
     */
    public void adopt(String handler, String record, boolean adds) {
        Ledger handlers = board.registration().records(StoredKind.HANDLERS);
        Optional<String> stored = Futures.await(handlers.get(handler), false);
        if (stored.isPresent()) {
            Declaration own = Declaration.parse(stored.get());
            long since = Math.min(own.sinceMillis(), Declaration.parse(record).sinceMillis());
            Futures.await(handlers.swap(handler, stored.get(), new Declaration(own.number(), since).text()), true);
        } else if (adds && !isForgotten(handler)) {
            Futures.await(handlers.putIfAbsent(handler, record), true);
        }
        Futures.await(board.known().restoreRecords(), false);
    }

    public CompletableFuture<?> forgetHandler(String escaped) {
        return forget(Declarations.HANDLER + escaped);
    }

    /** Forgets the tiers that this handle lacks, or all if it lacks none. */
    public CompletableFuture<?> forgetArchives() {
        Declarations declared = board.known().declarations();
        return board.known()
                .restore()
                .thenCompose(ignored -> declared.read())
                .thenCompose(ignored -> Futures.forAll(declared.tiersToForget(), this::forget));
    }

    private CompletableFuture<?> forget(String key) {
        return board.known()
                .restore()
                .thenCompose(ignored -> board.known().declarations().forget(key));
    }

    private boolean isForgotten(String handler) {
        return Futures.await(
                        board.registration().records(StoredKind.FORGOTTEN).get(Declarations.HANDLER + handler), false)
                .isPresent();
    }
}
