package io.leaderboard.internal.concurrent;

import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** Makes the library's threads. They are daemons, and a pool holds them only while it has work. */
public final class DaemonThreads {
    private DaemonThreads() {}

    public static ThreadFactory named(String purpose) {
        return task -> {
            Thread thread = new Thread(task, "leaderboard-" + purpose);
            thread.setDaemon(true);
            return thread;
        };
    }

    /** Returns a pool that rejects a task when all its threads are busy and {@code queue} tasks wait. */
    public static ThreadPoolExecutor pool(String purpose, int threads, int queue) {
        return idling(
                new ThreadPoolExecutor(
                        threads, threads, 0, TimeUnit.SECONDS, new LinkedBlockingQueue<>(queue), named(purpose)),
                10);
    }

    public static ScheduledThreadPoolExecutor timer(String purpose) {
        return idling(new ScheduledThreadPoolExecutor(1, named(purpose)), 1);
    }

    private static <P extends ThreadPoolExecutor> P idling(P pool, int seconds) {
        pool.setKeepAliveTime(seconds, TimeUnit.SECONDS);
        pool.allowCoreThreadTimeOut(true);
        return pool;
    }
}
