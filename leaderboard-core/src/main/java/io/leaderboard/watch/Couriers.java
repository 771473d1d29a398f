package io.leaderboard.watch;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Runs tasks that may block, none of which may wait for another. A thread calls for one more before it starts a task, so a
 * thousand quick subscribers share a few threads, while each that blocks keeps one to itself.
 */
final class Couriers implements Executor {
    static final Couriers SHARED = new Couriers();

    private final Queue<Runnable> tasks = new ConcurrentLinkedQueue<>();
    private final AtomicBoolean called = new AtomicBoolean();
    private final Executor threads = new ThreadPoolExecutor(
            0, Integer.MAX_VALUE, 5, TimeUnit.SECONDS, new SynchronousQueue<>(), Couriers::daemon);

    private Couriers() {}

    @Override
    public void execute(Runnable task) {
        tasks.add(task);
        callAnother();
    }

    private void callAnother() {
        if (!tasks.isEmpty() && called.compareAndSet(false, true)) {
            threads.execute(this::work);
        }
    }

    private void work() {
        called.set(false);
        for (Runnable task = tasks.poll(); task != null; task = tasks.poll()) {
            callAnother();
            task.run();
        }
    }

    private static Thread daemon(Runnable task) {
        Thread thread = new Thread(task, "leaderboard-watch");
        thread.setDaemon(true);
        return thread;
    }
}
