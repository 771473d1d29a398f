package io.leaderboard.internal.board;

import io.leaderboard.LeaderboardListener;
import io.leaderboard.SubmitResult;
import io.leaderboard.internal.Futures;
import io.leaderboard.internal.Listeners;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executor;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Brings the engine's futures to the caller, off the I/O threads, and tells the listener there. */
public record Calls(String board, LeaderboardListener listener, Executor executor) {
    public static Calls of(Board board) {
        return new Calls(
                board.name(), board.options().listener(), board.options().executor());
    }

    /** Runs a call that blocks by itself. */
    public void run(String operation, Runnable call) {
        long start = System.nanoTime();
        try {
            call.run();
            report(operation, start, null);
        } catch (RuntimeException e) {
            report(operation, start, e);
            throw e;
        }
    }

    public <T> T await(String operation, boolean write, Supplier<CompletableFuture<T>> call) {
        long start = System.nanoTime();
        CompletableFuture<T> future = call.get();
        try {
            T value = Futures.await(future, write);
            report(operation, start, null);
            return value;
        } catch (RuntimeException e) {
            report(operation, start, e);
            throw e;
        }
    }

    public <T> CompletionStage<T> handOff(String operation, Supplier<? extends CompletableFuture<? extends T>> call) {
        return handOff(operation, call, (value, failure) -> {});
    }

    /** The observer runs on the executor, before the caller's stage completes. */
    public <T> CompletionStage<T> handOff(
            String operation,
            Supplier<? extends CompletableFuture<? extends T>> call,
            BiConsumer<T, @Nullable Throwable> observer) {
        long start = System.nanoTime();
        CompletableFuture<T> result = new CompletableFuture<>();
        Futures.onEnd(
                call.get(),
                (value, failure) -> execute(() -> {
                    report(operation, start, failure);
                    observer.accept(value, failure);
                    if (failure == null) {
                        result.complete(value);
                    } else {
                        result.completeExceptionally(failure);
                    }
                }));
        return result;
    }

    public void wrote(SubmitResult result) {
        if (listening()) {
            Listeners.tell(() -> listener.onWrite(board, result));
        }
    }

    private void report(String operation, long start, @Nullable Throwable failure) {
        if (listening()) {
            Duration took = Duration.ofNanos(System.nanoTime() - start);
            Listeners.tell(() -> listener.onCall(board, operation, took, failure));
        }
    }

    private boolean listening() {
        return !listener.equals(Listeners.NONE);
    }

    /** An executor that is full or shut down must not hide how a write ended. */
    private void execute(Runnable completion) {
        try {
            executor.execute(completion);
        } catch (RejectedExecutionException e) {
            ForkJoinPool.commonPool().execute(completion);
        }
    }
}
