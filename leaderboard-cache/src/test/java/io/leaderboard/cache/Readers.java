package io.leaderboard.cache;

import io.leaderboard.testkit.Await;
import io.leaderboard.testkit.Threads;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;

/** Threads that read over and over until they are closed, which fails if any read did. */
final class Readers implements AutoCloseable {
    private final AtomicBoolean running = new AtomicBoolean(true);
    private final AtomicLong reads = new AtomicLong();
    private final CompletableFuture<Void> done;

    Readers(int threads, Duration pause, Runnable read) {
        done = CompletableFuture.runAsync(
                () -> Threads.run(threads, thread -> {
                    while (running.get()) {
                        read.run();
                        reads.incrementAndGet();
                        LockSupport.parkNanos(pause.toNanos());
                    }
                }),
                task -> new Thread(task).start());
    }

    void awaitMore(int count) {
        long target = reads.get() + count;
        Await.until(count + " more reads are done", () -> done.isDone() || reads.get() >= target);
    }

    @Override
    public void close() {
        running.set(false);
        done.join();
    }
}
