package io.leaderboard.kafka;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** The rate cap: after a batch, the next may start once the batch's share of time has passed. */
final class Pace {
    private static final int BATCHES_A_SECOND = 10;

    private final int perSecond;
    private final int batchSize;
    private long nextNanos = System.nanoTime();

    Pace(int perSecond, int batchSize) {
        this.perSecond = perSecond;
        this.batchSize = Math.min(batchSize, Math.max(1, perSecond / BATCHES_A_SECOND));
    }

    int batchSize() {
        return batchSize;
    }

    /** Waits for a batch's turn, which is a second or two away at most. */
    void admit(int records) {
        for (long left = nextNanos - System.nanoTime(); left > 0; left = nextNanos - System.nanoTime()) {
            LockSupport.parkNanos(left);
        }
        nextNanos = System.nanoTime() + TimeUnit.SECONDS.toNanos(records) / perSecond;
    }
}
