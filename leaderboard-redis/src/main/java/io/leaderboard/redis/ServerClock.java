package io.leaderboard.redis;

import java.util.concurrent.TimeUnit;

/** The server's time, from its last answer and the time elapsed here, so the two clocks need not agree. */
final class ServerClock {
    private volatile long offsetMillis;

    void observe(long serverMillis) {
        offsetMillis = serverMillis - elapsedMillis();
    }

    long millis() {
        return offsetMillis + elapsedMillis();
    }

    private static long elapsedMillis() {
        return TimeUnit.NANOSECONDS.toMillis(System.nanoTime());
    }
}
