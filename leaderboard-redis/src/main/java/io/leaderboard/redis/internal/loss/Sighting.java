package io.leaderboard.redis.internal.loss;

import java.time.Duration;

/**
 * Something that a shard has shown, and that no failover may drop: a version, and with a writer the batch that led to it.
 *
 * @param writer the field of the batch's record, or an empty string
 * @param madeMillis the server's time when it was first seen
 * @param seenMillis the server's time when it was last seen
 * @param seenNanos the same in {@link System#nanoTime}
 * @param boardMillis the same by the board's clock
 */
record Sighting(
        long version,
        String writer,
        long sequence,
        long madeMillis,
        long seenMillis,
        long seenNanos,
        long boardMillis) {
    static final Sighting NONE = new Sighting(0, "", 0, 0, 0, 0, 0);

    /** The server removes a writer's record after six idle hours. */
    private static final long RECORD_KEPT_MILLIS = Duration.ofHours(5).toMillis();

    boolean isNone() {
        return version == 0 && sequence == 0;
    }

    /** Returns the lowest sequence number that the writer's record may have at a time. */
    long sequenceAt(long serverMillis) {
        return serverMillis - madeMillis < RECORD_KEPT_MILLIS ? sequence : 0;
    }

    boolean isMissingIn(Probe probe) {
        return !isNone() && (probe.version() < version || probe.sequence() < sequenceAt(probe.millis()));
    }

    Sighting seenIn(Probe probe, long boardMillis) {
        return isNone()
                ? this
                : new Sighting(version, writer, sequence, madeMillis, probe.millis(), probe.nanos(), boardMillis);
    }
}
