package io.leaderboard.internal.calls;

import io.leaderboard.LeaderboardListener;
import io.leaderboard.StoreException;
import io.leaderboard.SubmitResult;
import io.leaderboard.internal.concurrent.Futures;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executor;
import java.util.concurrent.ForkJoinPool;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Hands the engine's results to the caller and to the listener, never on an I/O thread. */
public record Calls(String board, LeaderboardListener listener, Executor executor, Backlog backlog) {

    /** Runs a blocking call and reports it to the listener. */
    public void run(String operation, Runnable call) {
        call(operation, () -> {
            call.run();
            return true;
        });
    }

    public <T> T call(String operation, Supplier<T> call) {
        long start = System.nanoTime();
        try {
            T value = call.get();
            report(operation, start, null);
            return value;
        } catch (RuntimeException | Error e) {
            report(operation, start, e);
            throw e;
        }
    }

    public <T> T await(String operation, boolean write, Supplier<CompletableFuture<T>> call) {
        long start = System.nanoTime();
        return await(operation, write, start, call.get());
    }

    /** Waits for a call that began at {@code start}, a value of {@link System#nanoTime}. */
    public <T> T await(String operation, boolean write, long start, CompletableFuture<T> future) {
        try {
            T value = Futures.await(future, write);
            report(operation, start, null);
            return value;
        } catch (RuntimeException | Error e) {
            report(operation, start, e);
            throw e;
        }
    }

    public <T> CompletionStage<T> handOff(String operation, Supplier<? extends CompletableFuture<? extends T>> call) {
        return handOff(operation, call, CompletableFuture::failedFuture, (value, failure) -> {});
    }

    /**
     * Makes an async call. The observer runs on the executor, before the caller's stage completes.
     *
     * @param refused gives the outcome if the backlog is full. The call is then not made, and the observer runs on the
     *     calling thread
     */
    public <T> CompletionStage<T> handOff(
            String operation,
            Supplier<? extends CompletableFuture<? extends T>> call,
            Function<StoreException, CompletableFuture<T>> refused,
            BiConsumer<T, @Nullable Throwable> observer) {
        long start = System.nanoTime();
        CompletableFuture<T> result = new CompletableFuture<>();
        BiConsumer<T, @Nullable Throwable> end = (value, failure) -> {
            report(operation, start, failure);
            observer.accept(value, failure);
            Futures.complete(result, value, failure);
        };
        StoreException refusal = backlog.refusal();
        if (refusal != null) {
            Futures.onEnd(refused.apply(refusal), end);
            return result;
        }
        Futures.onEnd(call.get(), (value, failure) -> {
            int weight = backlog.enter(value);
            execute(() -> {
                backlog.leave(weight);
                end.accept(value, failure);
            });
        });
        return result;
    }

    public void wrote(SubmitResult result) {
        if (listening()) {
            Listeners.tell(() -> listener.onWrite(board, result));
        }
    }

    /** Tells the listener through the executor, because the caller may be on an I/O thread. */
    public void lostData(String partition) {
        execute(() -> Listeners.tell(() -> listener.onDataLoss(board, partition)));
    }

    public void report(String operation, long start, @Nullable Throwable failure) {
        if (listening()) {
            Duration took = Duration.ofNanos(System.nanoTime() - start);
            Listeners.tell(() -> listener.onCall(board, operation, took, failure));
        }
    }

    /** Returns the start of a call for {@link #report}. It reads no clock if nobody listens. */
    public long start() {
        return listening() ? System.nanoTime() : 0;
    }

    public boolean listening() {
        return !listener.equals(Listeners.NONE);
    }

    /** Falls back on the common pool, because the caller must learn a write's outcome even if the executor fails. */
    private void execute(Runnable completion) {
        try {
            executor.execute(completion);
        } catch (Throwable refused) {
            ForkJoinPool.commonPool().execute(completion);
        }
    }
}
