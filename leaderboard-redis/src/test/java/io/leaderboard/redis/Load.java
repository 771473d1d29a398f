package io.leaderboard.redis;

import io.leaderboard.testkit.Await;
import io.leaderboard.testkit.Threads;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;

/** Repeats an action on several threads until closed. Closing rethrows whatever the action threw. */
final class Load implements AutoCloseable {
    private final AtomicBoolean running = new AtomicBoolean(true);
    private final AtomicLong done = new AtomicLong();
    private final CompletableFuture<Void> end;

    Load(int threads, Runnable action) {
        Runnable all = () -> Threads.run(threads, thread -> {
            try {
                while (running.get()) {
                    action.run();
                    done.incrementAndGet();
                }
            } finally {
                running.set(false);
            }
        });
        end = CompletableFuture.runAsync(all, task -> new Thread(task, "load").start());
    }

    /** Waits until the action has run this many more times, or has failed. */
    void awaitMore(int times) {
        long goal = done.get() + times;
        Await.until("the load has moved on", () -> done.get() >= goal || !running.get());
    }

    @Override
    public void close() {
        running.set(false);
        end.join();
    }
}
