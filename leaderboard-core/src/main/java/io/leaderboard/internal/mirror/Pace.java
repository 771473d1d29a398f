package io.leaderboard.internal.mirror;

import java.util.concurrent.TimeUnit;

/**
 * Says when a mirror polls and loads. A step of loading that takes long has queued at the server, probably behind other mirrors.
 * The mirror then pauses for several times as long, so that writes find the queue short however many mirrors load.
 */
final class Pace {
    private static final long POLL_EVERY = TimeUnit.MILLISECONDS.toNanos(20);
    private static final long USUAL_STEP = TimeUnit.MILLISECONDS.toNanos(8);
    private static final long LONGEST_PAUSE = TimeUnit.MILLISECONDS.toNanos(500);
    private static final int PAUSE_FACTOR = 8;

    private long pollAt = System.nanoTime();
    private long loadAt = pollAt;
    private long roundTrip = Long.MAX_VALUE;

    /** Returns whether every shard is to be asked now. */
    boolean takePoll() {
        long now = System.nanoTime();
        boolean due = now - pollAt >= 0;
        pollAt = due ? now + POLL_EVERY : pollAt;
        return due;
    }

    boolean mayLoad() {
        return System.nanoTime() - loadAt >= 0;
    }

    void answered(long tookNanos, boolean hasLoaded) {
        roundTrip = Math.min(roundTrip, tookNanos);
        if (hasLoaded) {
            loadAt = System.nanoTime() + Math.min(LONGEST_PAUSE, PAUSE_FACTOR * (tookNanos - roundTrip - USUAL_STEP));
        }
    }

    long nanosToWait(boolean isLoading) {
        return (isLoading && loadAt - pollAt < 0 ? loadAt : pollAt) - System.nanoTime();
    }
}
