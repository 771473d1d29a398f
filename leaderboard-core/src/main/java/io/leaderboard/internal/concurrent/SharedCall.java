package io.leaderboard.internal.concurrent;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs one call at a time. Callers that arrive while it is running share its answer. */
public final class SharedCall<T> {
    private final AtomicReference<@Nullable CompletableFuture<T>> underWay = new AtomicReference<>();

    public CompletableFuture<T> join(Supplier<CompletableFuture<T>> call) {
        CompletableFuture<T> ours = new CompletableFuture<>();
        CompletableFuture<T> theirs = underWay.compareAndExchange(null, ours);
        if (theirs != null) {
            return theirs;
        }
        Futures.onEnd(Futures.done().thenCompose(ignored -> call.get()), (value, failure) -> {
            underWay.set(null);
            Futures.complete(ours, value, failure);
        });
        return ours;
    }
}
