package io.leaderboard.redis.internal.connection;

import java.util.concurrent.TimeUnit;

/** Times how long a primary that still answers has had too few replicas to confirm writes. */
final class Shortage {
    /** All Sentinels know of a promotion about a second after it. */
    private static final long GRACE = TimeUnit.SECONDS.toNanos(2);

    /** This leaves time to ask whether the server is still the primary. After it, deadlines apply again. */
    private static final long LONGEST_DELAY = GRACE + TimeUnit.SECONDS.toNanos(3);

    /** The first wait is short, because only its answer tells a missing replica from a primary that hangs. */
    private static final long SHORTEST_WAIT_MILLIS = 100;

    private volatile boolean running;
    private volatile long earlier;
    private long since;
    private long lastSeen;

    /** Notes that a {@code WAIT} that was sent at this time has ended short. */
    synchronized void goesOn(long sentAt) {
        // Nobody knows what happened while no write was waiting.
        if (running && sentAt - lastSeen > GRACE) {
            end();
        }
        if (!running) {
            since = sentAt;
            running = true;
        }
        lastSeen = System.nanoTime();
    }

    synchronized void end() {
        earlier = total();
        running = false;
    }

    synchronized boolean isTooLong() {
        return running && lastSeen - since >= GRACE;
    }

    synchronized long nextWaitMillis() {
        long left = running ? GRACE - (System.nanoTime() - since) : 0;
        return Math.max(SHORTEST_WAIT_MILLIS, TimeUnit.NANOSECONDS.toMillis(left) + 1);
    }

    /** Returns the nanoseconds of all shortages so far. */
    long total() {
        if (!running) {
            return earlier;
        }
        synchronized (this) {
            return earlier + (running ? Math.min(LONGEST_DELAY, System.nanoTime() - since) : 0);
        }
    }
}
