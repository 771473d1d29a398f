package io.leaderboard.bench.scale;

import java.util.concurrent.locks.LockSupport;

/** Nanoseconds since a load began. */
interface Stopwatch {
    long now();

    /** Sleeps, and may wake early. */
    void sleep(long nanos);

    static Stopwatch start() {
        long start = System.nanoTime();
        return new Stopwatch() {
            @Override
            public long now() {
                return System.nanoTime() - start;
            }

            @Override
            public void sleep(long nanos) {
                LockSupport.parkNanos(nanos);
            }
        };
    }
}
