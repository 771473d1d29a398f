package io.leaderboard.internal.concurrent;

import static java.util.Objects.requireNonNull;

import io.leaderboard.LeaderboardException;
import io.leaderboard.StoreException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** The few combinators that {@link CompletableFuture} lacks. */
public final class Futures {
    private Futures() {}

    public static CompletableFuture<Void> done() {
        return CompletableFuture.allOf();
    }

    public static CompletableFuture<Boolean> delay(Duration time) {
        return new CompletableFuture<Boolean>().completeOnTimeout(true, time.toNanos(), TimeUnit.NANOSECONDS);
    }

    /** Returns a handler for {@code exceptionallyCompose} that takes a step if it is due, and then fails all the same. */
    public static <T> Function<Throwable, CompletableFuture<T>> cleanUpIf(
            Predicate<Throwable> isDue, Supplier<CompletableFuture<?>> step) {
        return failure -> (isDue.test(unwrap(failure)) ? step.get() : done())
                .thenCompose(ignored -> CompletableFuture.failedFuture(failure));
    }

    public static <T> CompletableFuture<List<T>> all(List<CompletableFuture<T>> futures) {
        if (futures.size() == 1) {
            return futures.get(0).thenApply(Collections::singletonList);
        }
        return CompletableFuture.allOf(futures.toArray(CompletableFuture<?>[]::new))
                .thenApply(ignored -> {
                    List<T> results = new ArrayList<>(futures.size());
                    futures.forEach(future -> results.add(future.join()));
                    return results;
                });
    }

    /** Runs a task for each index, all at the same time. */
    public static <T> CompletableFuture<List<T>> each(int count, IntFunction<CompletableFuture<T>> task) {
        List<CompletableFuture<T>> futures = new ArrayList<>(count);
        for (int i = 0; i < count; i++) {
            futures.add(task.apply(i));
        }
        return all(futures);
    }

    /** Runs a task for each item, all at the same time. */
    public static <T> CompletableFuture<Void> forAll(Collection<T> items, Function<T, CompletableFuture<?>> task) {
        return CompletableFuture.allOf(items.stream().map(task).toArray(CompletableFuture<?>[]::new));
    }

    /** Runs a task for each item, with only so many in progress. */
    public static <T> CompletableFuture<Void> forAll(
            List<T> items, int atOnce, Function<T, CompletableFuture<?>> task) {
        return inPieces(items, atOnce, piece -> forAll(piece, task).thenApply(ignored -> piece))
                .thenAccept(ignored -> {});
    }

    /** Asks about each item, all at the same time. */
    public static <T, R> CompletableFuture<List<R>> map(List<T> items, Function<T, CompletableFuture<R>> task) {
        return each(items.size(), i -> task.apply(items.get(i)));
    }

    /** Runs a task on one piece of the list at a time, to limit the work in progress, and joins the results. */
    public static <T, R> CompletableFuture<List<R>> inPieces(
            List<T> items, int size, Function<List<T>, CompletableFuture<List<R>>> task) {
        if (items.size() <= size) {
            return task.apply(items);
        }
        List<R> results = new ArrayList<>();
        AtomicInteger next = new AtomicInteger();
        return repeat(() -> {
                    int from = next.getAndAdd(size);
                    int to = Math.min(items.size(), from + size);
                    return task.apply(items.subList(from, to)).thenApply(piece -> {
                        results.addAll(piece);
                        return to < items.size();
                    });
                })
                .thenApply(ignored -> results);
    }

    /** Runs a step until it answers false. Steps that complete at once do not deepen the stack. */
    public static CompletableFuture<Void> repeat(Supplier<CompletableFuture<Boolean>> step) {
        CompletableFuture<Void> result = new CompletableFuture<>();
        continueWith(step, result);
        return result;
    }

    /** Runs a step on the first cursor and then on each that it returns, until the first comes back. */
    public static CompletableFuture<Void> scan(String first, Function<String, CompletableFuture<String>> step) {
        AtomicReference<String> cursor = new AtomicReference<>(first);
        return repeat(() -> step.apply(requireNonNull(cursor.get())).thenApply(next -> {
            cursor.set(next);
            return !next.equals(first);
        }));
    }

    private static void continueWith(Supplier<CompletableFuture<Boolean>> step, CompletableFuture<Void> result) {
        try {
            CompletableFuture<Boolean> more = step.get();
            while (more.isDone() && more.join()) {
                more = step.get();
            }
            onEnd(more, (again, failure) -> {
                if (failure != null) {
                    result.completeExceptionally(failure);
                } else if (again) {
                    continueWith(step, result);
                } else {
                    result.complete(null);
                }
            });
        } catch (Throwable e) {
            result.completeExceptionally(unwrap(e));
        }
    }

    /** Calls back with the value or the unwrapped failure. A callback that throws is a bug, and is logged as one. */
    @SuppressWarnings("FutureReturnValueIgnored")
    public static <T> void onEnd(CompletionStage<T> stage, BiConsumer<T, @Nullable Throwable> callback) {
        stage.whenComplete((value, failure) -> {
            try {
                callback.accept(value, failure == null ? null : unwrap(failure));
            } catch (Throwable e) {
                LoggerFactory.getLogger(Futures.class).error("A callback failed", e);
            }
        });
    }

    /** Completes a future with the failure if there is one, or else with the value. */
    public static <T> void complete(CompletableFuture<T> future, T value, @Nullable Throwable failure) {
        if (failure == null) {
            future.complete(value);
        } else {
            future.completeExceptionally(failure);
        }
    }

    public static <T> T await(CompletableFuture<T> future) {
        return await(future, false);
    }

    public static <T> T awaitWrite(CompletableFuture<T> future) {
        return await(future, true);
    }

    public static void awaitAll(CompletableFuture<?>... futures) {
        await(CompletableFuture.allOf(futures));
    }

    /** Waits for a future. If {@code write} is true, an interrupt is reported as a failure that may have applied. */
    public static <T> T await(CompletableFuture<T> future, boolean write) {
        try {
            return get(future);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new StoreException(
                    StoreException.Reason.INTERRUPTED, "interrupted while waiting for the store", write, e);
        } catch (ExecutionException e) {
            Throwable cause = unwrap(e);
            if (cause instanceof Error error) {
                throw error;
            }
            if (cause instanceof StoreException failure) {
                // The original exception comes from another thread, so its stack trace does not show the caller.
                throw new StoreException(
                        failure.reason(), String.valueOf(failure.getMessage()), failure.mayHaveApplied(), failure);
            }
            throw cause instanceof RuntimeException unchecked ? unchecked : asFailure(cause);
        }
    }

    private static <T> T get(CompletableFuture<T> future) throws InterruptedException, ExecutionException {
        try {
            return future.get();
        } catch (RejectedExecutionException noSpareThread) {
            // A ForkJoinPool adds a thread for each one that waits, and throws when it cannot. The store's call is
            // still running, so this thread waits in a way that the pool does not see.
            CountDownLatch ended = new CountDownLatch(1);
            onEnd(future, (value, failure) -> ended.countDown());
            ended.await();
            return future.get();
        }
    }

    public static Throwable unwrap(Throwable failure) {
        Throwable cause = failure.getCause();
        boolean wrapper = failure instanceof CompletionException || failure instanceof ExecutionException;
        return wrapper && cause != null ? unwrap(cause) : failure;
    }

    public static LeaderboardException asFailure(Throwable failure) {
        Throwable cause = unwrap(failure);
        return cause instanceof LeaderboardException known
                ? known
                : new LeaderboardException("unexpected failure: " + cause, cause);
    }

    /** Starts work, and returns a failed future if that throws. */
    public static <T> CompletableFuture<T> attempt(Supplier<CompletableFuture<T>> work) {
        try {
            return work.get();
        } catch (RuntimeException | Error e) {
            return CompletableFuture.failedFuture(e);
        }
    }
}
