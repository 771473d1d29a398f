package io.leaderboard.internal.concurrent;

import static java.util.concurrent.CompletableFuture.completedFuture;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/**
 * Runs one round of work at a time, on the items that have gathered meanwhile. Unlike with a {@link SharedCall}, a caller's
 * round always begins after its call.
 */
public final class Rounds<T, R> {
    private record Waiting<T, R>(T item, CompletableFuture<R> result) {}

    private final int mostItems;
    private final Queue<Waiting<T, R>> waiting = new ArrayDeque<>();
    private boolean running;

    public Rounds(int mostItems) {
        this.mostItems = mostItems;
    }

    /** Adds an item to the next round. All callers must pass the same work, which gives each item's result in their order. */
    public CompletableFuture<R> join(T item, Function<List<T>, CompletableFuture<List<R>>> work) {
        CompletableFuture<R> result = new CompletableFuture<>();
        boolean starts;
        synchronized (this) {
            waiting.add(new Waiting<>(item, result));
            starts = !running;
            running = true;
        }
        if (starts) {
            Futures.onEnd(Futures.repeat(() -> run(take(), work)), (ignored, never) -> {});
        }
        return result;
    }

    private CompletableFuture<Boolean> run(
            List<Waiting<T, R>> round, Function<List<T>, CompletableFuture<List<R>>> work) {
        if (round.isEmpty()) {
            return completedFuture(false);
        }
        return Futures.attempt(
                        () -> work.apply(round.stream().map(Waiting::item).toList()))
                .handle((results, failure) -> {
                    for (int i = 0; i < round.size(); i++) {
                        if (failure == null) {
                            round.get(i).result.complete(results.get(i));
                        } else {
                            round.get(i).result.completeExceptionally(failure);
                        }
                    }
                    return true;
                });
    }

    private synchronized List<Waiting<T, R>> take() {
        List<Waiting<T, R>> round = new ArrayList<>();
        while (round.size() < mostItems && !waiting.isEmpty()) {
            round.add(waiting.remove());
        }
        running = !round.isEmpty();
        return round;
    }
}
