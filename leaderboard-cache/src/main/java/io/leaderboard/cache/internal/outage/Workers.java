package io.leaderboard.cache.internal.outage;

import io.leaderboard.StoreException;
import io.leaderboard.internal.concurrent.DaemonThreads;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;

/**
 * Threads that exist only while there is work. Each kind of user code has its own threads, so that code which hangs
 * does not stop the other kinds.
 */
public final class Workers {
    private static final int USER_THREADS = 16;
    private static final int USER_QUEUE = 10_000;

    private final String what;
    private final Executor pool;

    public Workers(String what) {
        this.what = what;
        pool = DaemonThreads.pool("cache", USER_THREADS, USER_QUEUE);
    }

    /** Returns threads for the cache's own work, which never blocks and has one task at a time for each snapshot. */
    public static Executor forRefreshes() {
        return DaemonThreads.pool("cache", Math.max(2, Runtime.getRuntime().availableProcessors()), Integer.MAX_VALUE);
    }

    /** Runs user code, unless the deadline passes while it is queued. Whatever goes wrong counts as an outage. */
    public <T> CompletableFuture<T> call(Duration deadline, Callable<T> code) {
        CompletableFuture<T> result = new CompletableFuture<>();
        CompletableFuture<T> bounded = Deadlines.within(deadline, what, result);
        try {
            pool.execute(() -> {
                try {
                    if (!bounded.isDone()) {
                        result.complete(code.call());
                    }
                } catch (Throwable e) {
                    result.completeExceptionally(failure(e));
                }
            });
        } catch (RejectedExecutionException e) {
            result.completeExceptionally(failure(e));
        }
        return bounded;
    }

    private StoreException failure(Throwable cause) {
        return new StoreException(StoreException.Reason.UNAVAILABLE, what + " failed: " + cause, false, cause);
    }
}
