package io.leaderboard.internal.memory;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import io.leaderboard.StoreException;
import io.leaderboard.internal.spi.LayoutChanged;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** Runs the store's operations until it is closed. */
final class Gate {
    private volatile boolean closed;

    <T> CompletableFuture<T> run(Supplier<T> operation) {
        try {
            return closed
                    ? failedFuture(new StoreException(StoreException.Reason.CLOSED, "the store is closed"))
                    : completedFuture(operation.get());
        } catch (LayoutChanged changed) {
            return failedFuture(changed);
        }
    }

    CompletableFuture<Void> perform(Runnable operation) {
        return run(() -> {
                    operation.run();
                    return true;
                })
                .thenAccept(ignored -> {});
    }

    void close() {
        closed = true;
    }
}
