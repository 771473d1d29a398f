package io.leaderboard.bench.mirror;

import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.DoubleSupplier;
import java.util.function.ObjIntConsumer;

/** Makes 10,000 writes a second in the background. Every ten milliseconds, it sends those that are due. */
final class Writes implements AutoCloseable {
    static final int PER_SECOND = 10_000;
    private static final long EVERY = TimeUnit.MILLISECONDS.toNanos(10);

    private final CompletableFuture<Void> thread;
    private volatile boolean running = true;
    private volatile long longestNanos;

    Writes(ObjIntConsumer<SplittableRandom> send) {
        thread = CompletableFuture.runAsync(() -> run(send), task -> new Thread(task, "writes").start());
    }

    static Writes to(Boards boards) {
        return new Writes((random, count) -> boards.write(count, random));
    }

    /** Measures something while the writes go on, and then ends them. */
    double during(DoubleSupplier work) {
        try {
            return work.getAsDouble();
        } finally {
            close();
        }
    }

    double longestMillis() {
        return (double) longestNanos / 1e6;
    }

    private void run(ObjIntConsumer<SplittableRandom> send) {
        SplittableRandom random = new SplittableRandom();
        long start = System.nanoTime();
        for (long sent = 0; running; ) {
            LockSupport.parkNanos(EVERY - (System.nanoTime() - start) % EVERY);
            long now = System.nanoTime();
            int due = (int) ((now - start) * PER_SECOND / 1_000_000_000L - sent);
            send.accept(random, due);
            sent += due;
            longestNanos = Math.max(longestNanos, System.nanoTime() - now);
        }
    }

    @Override
    public void close() {
        running = false;
        thread.join();
    }
}
