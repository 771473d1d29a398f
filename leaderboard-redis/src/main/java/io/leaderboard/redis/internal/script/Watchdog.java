package io.leaderboard.redis.internal.script;

import io.leaderboard.internal.concurrent.DaemonThreads;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Looks at everything unfinished every few milliseconds, for deadlines and retries. That is much cheaper than a timer for
 * each operation, and its thread ends when there is nothing to watch.
 */
public final class Watchdog {
    private static final long TICK_NANOS = TimeUnit.MILLISECONDS.toNanos(5);
    private static final long LONGEST_PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

    public interface Watched {
        void tick(long nanoTime);

        /** Fails whatever is unfinished, because the store is closed. */
        void abort();
    }

    private final Set<Watched> watched = ConcurrentHashMap.newKeySet();
    private final AtomicBoolean ticking = new AtomicBoolean();
    private final ScheduledThreadPoolExecutor timer = DaemonThreads.timer("redis-watchdog");

    public void watch(Watched operation) {
        watched.add(operation);
        if (timer.isShutdown()) {
            operation.abort();
        } else {
            keepTicking(0);
        }
    }

    public void forget(Watched operation) {
        watched.remove(operation);
    }

    public void close() {
        timer.shutdownNow();
        watched.forEach(Watched::abort);
    }

    @SuppressWarnings("FutureReturnValueIgnored")
    private void keepTicking(long pauseNanos) {
        if (!ticking.get() && ticking.compareAndSet(false, true)) {
            try {
                timer.schedule(this::tick, Math.max(TICK_NANOS, pauseNanos), TimeUnit.NANOSECONDS);
            } catch (RejectedExecutionException closed) {
                watched.forEach(Watched::abort);
            }
        }
    }

    private void tick() {
        long now = System.nanoTime();
        try {
            watched.forEach(operation -> operation.tick(now));
        } finally {
            ticking.set(false);
            if (!watched.isEmpty()) {
                // The pause grows after a slow tick, to leave processor time for working off a large backlog.
                keepTicking(Math.min(LONGEST_PAUSE_NANOS, 4 * (System.nanoTime() - now)));
            }
        }
    }
}
