package io.leaderboard.internal.catalog;

import io.leaderboard.internal.concurrent.Futures;
import java.util.ArrayDeque;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Keeps one member's single writes in order if one of them takes several steps. A write of one step needs no help,
 * because its shard's queue keeps the order.
 */
public final class MemberOrder {
    /** A member has a queue while one of its writes holds the others back. A task returns what the next must wait for. */
    private final Map<String, Queue<Supplier<CompletableFuture<?>>>> waiting = new ConcurrentHashMap<>();

    /** Starts a write of one step, unless it must wait for an earlier one. */
    public <T> CompletableFuture<T> inTurn(String member, Supplier<CompletableFuture<T>> write) {
        return isFree(member) ? write.get() : enqueue(member, write, false);
    }

    public boolean isFree(String member) {
        return !waiting.containsKey(member);
    }

    /** As {@link #inTurn}, and holds the member's later writes back until this one has ended. */
    public <T> CompletableFuture<T> alone(String member, Supplier<CompletableFuture<T>> write) {
        return enqueue(member, write, true);
    }

    private <T> CompletableFuture<T> enqueue(String member, Supplier<CompletableFuture<T>> write, boolean holds) {
        CompletableFuture<T> result = new CompletableFuture<>();
        Supplier<CompletableFuture<?>> task = () -> {
            Futures.onEnd(
                    Futures.done().thenCompose(ignored -> write.get()),
                    (value, failure) -> Futures.complete(result, value, failure));
            return holds ? result.handle((value, failure) -> true) : Futures.done();
        };
        boolean isFirst;
        synchronized (this) {
            isFirst = !waiting.containsKey(member);
            waiting.computeIfAbsent(member, ignored -> new ArrayDeque<>()).add(task);
        }
        if (isFirst) {
            Futures.onEnd(Futures.repeat(() -> runNext(member)), (ignored, never) -> {});
        }
        return result;
    }

    private CompletableFuture<Boolean> runNext(String member) {
        Supplier<CompletableFuture<?>> task = take(member);
        return task == null
                ? CompletableFuture.completedFuture(false)
                : task.get().thenApply(ignored -> true);
    }

    private synchronized @Nullable Supplier<CompletableFuture<?>> take(String member) {
        Queue<Supplier<CompletableFuture<?>>> queue = waiting.get(member);
        Supplier<CompletableFuture<?>> task = queue == null ? null : queue.poll();
        if (task == null) {
            waiting.remove(member);
        }
        return task;
    }
}
