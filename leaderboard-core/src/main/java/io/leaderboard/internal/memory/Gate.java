package io.leaderboard.internal.memory;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import io.leaderboard.StoreException;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** Runs the store's operations until it is closed. */
final class Gate {
    private volatile boolean closed;

    <T> CompletableFuture<T> run(Supplier<T> operation) {
        return closed
                ? failedFuture(new StoreException(StoreException.Reason.CLOSED, "the store is closed"))
                : completedFuture(operation.get());
    }

    void close() {
        closed = true;
    }
}
