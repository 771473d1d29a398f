package io.leaderboard.internal.concurrent;

import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.Executor;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Runs the tasks of watches, which may block. If other tasks are waiting, a thread starts one more thread before it
 * runs its own task. Many quick subscribers therefore share a few threads, and a subscriber that blocks delays no other
 * until all threads are blocked.
 */
public final class WatchThreads implements Executor {
    private static final int MAX_THREADS = 256;

    private final Queue<Runnable> tasks = new ArrayDeque<>();
    private final Executor threads = new ThreadPoolExecutor(
            0, Integer.MAX_VALUE, 5, TimeUnit.SECONDS, new SynchronousQueue<>(), DaemonThreads.named("watch"));
    private boolean starting;
    private int running;

    @Override
    public synchronized void execute(Runnable task) {
        tasks.add(task);
        startAnother();
    }

    private void startAnother() {
        if (!tasks.isEmpty() && !starting && running < MAX_THREADS) {
            threads.execute(this::work);
            starting = true;
            running++;
        }
    }

    private void work() {
        try {
            for (Runnable task = next(true); task != null; task = next(false)) {
                task.run();
            }
        } finally {
            synchronized (this) {
                running--;
                startAnother();
            }
        }
    }

    private synchronized @Nullable Runnable next(boolean first) {
        starting &= !first;
        Runnable task = tasks.poll();
        startAnother();
        return task;
    }
}
