package io.leaderboard.internal.concurrent;

import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.Executor;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Repeats a store's background jobs until the store closes. It holds threads only while a job runs. Its timers refer to
 * it weakly, so a store that was never closed can still be garbage collected.
 */
public final class Scheduler {
    private static final Logger LOG = LoggerFactory.getLogger(Scheduler.class);
    private static final int THREADS = 4;

    private record Job(String name, Duration interval, BooleanSupplier task) {}

    private final ConcurrentMap<String, Job> jobs = new ConcurrentHashMap<>();
    private final ThreadPoolExecutor pool = DaemonThreads.pool("housekeeping", THREADS, Integer.MAX_VALUE);
    private final JobThreads jobThreads;
    private final Executor watchThreads = new WatchThreads();

    public Scheduler(boolean storeHasIo) {
        jobThreads = new JobThreads(storeHasIo);
        pool.setKeepAliveTime(1, TimeUnit.SECONDS);
        pool.setRejectedExecutionHandler(new ThreadPoolExecutor.DiscardPolicy());
    }

    /** These are not the threads of the repeated tasks, which may be waiting for them. */
    public JobThreads jobThreads() {
        return jobThreads;
    }

    /** Returns the threads that the watches of this store share. */
    public Executor watchThreads() {
        return watchThreads;
    }

    /**
     * Repeats a task until it returns false. The task replaces any earlier one of this name, and runs when that was
     * due.
     */
    public void repeat(String name, Duration interval, BooleanSupplier task) {
        if (jobs.put(name, new Job(name, interval, task)) == null) {
            // The first delay is random, so that instances that start together do not all run together.
            later(name, interval.toMillis() / 2 + ThreadLocalRandom.current().nextLong(interval.toMillis() / 2 + 1));
        }
    }

    /** Interrupts the jobs that are running, and gives them a moment to free their leases. */
    public void close() {
        jobs.clear();
        pool.shutdownNow();
        try {
            if (!pool.awaitTermination(1, TimeUnit.SECONDS)) {
                LOG.warn("Closing while housekeeping still runs; the next run completes it");
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void later(String name, long millis) {
        WeakReference<Scheduler> weak = new WeakReference<>(this);
        CompletableFuture.delayedExecutor(millis, TimeUnit.MILLISECONDS, Runnable::run)
                .execute(() -> {
                    Scheduler scheduler = weak.get();
                    if (scheduler != null) {
                        scheduler.pool.execute(() -> scheduler.run(name));
                    }
                });
    }

    private void run(String name) {
        Job job = jobs.get(name);
        if (job == null) {
            return;
        }
        boolean again = true;
        try {
            again = job.task.getAsBoolean();
        } catch (Throwable e) {
            LOG.error("The background job '{}' failed", name, e);
        } finally {
            if (again || !jobs.remove(name, job)) {
                later(name, job.interval.toMillis());
            }
        }
    }
}
