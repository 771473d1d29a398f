package io.leaderboard.cache.internal.outage;

import static java.util.concurrent.CompletableFuture.failedFuture;

import io.leaderboard.StoreException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Limits how long a caller waits. It uses real time, not the cache's ticker. */
public final class Deadlines {
    private Deadlines() {}

    /** Returns a future that fails as an outage if the given future is late. The given future is not cancelled. */
    public static <T> CompletableFuture<T> within(Duration deadline, String what, CompletableFuture<T> future) {
        return future.isDone() ? future : within(deadline, System.nanoTime(), what, future);
    }

    /** As above, with a deadline that counts from an earlier {@link System#nanoTime()}. */
    public static <T> CompletableFuture<T> within(
            Duration deadline, long since, String what, CompletableFuture<T> future) {
        if (future.isDone()) {
            return future;
        }
        return future.copy()
                .orTimeout(deadline.toNanos() - (System.nanoTime() - since), TimeUnit.NANOSECONDS)
                .exceptionallyCompose(failure -> failedFuture(
                        failure instanceof TimeoutException
                                ? new StoreException(
                                        StoreException.Reason.UNAVAILABLE,
                                        what + " did not answer within " + deadline.toMillis() + " ms")
                                : failure));
    }
}
