package io.leaderboard.internal.value;

import java.time.Instant;

/** Times as nanoseconds since the epoch, which a {@code long} holds from 1678 to 2261. */
public final class Nanos {
    private static final long PER_SECOND = 1_000_000_000;

    private static final long PER_MILLI = 1_000_000;

    private Nanos() {}

    public static long of(Instant time) {
        return Math.addExact(Math.multiplyExact(time.getEpochSecond(), PER_SECOND), time.getNano());
    }

    public static Instant toInstant(long nanos) {
        return Instant.ofEpochSecond(0, nanos);
    }

    public static long toMillis(long nanos) {
        return Math.floorDiv(nanos, PER_MILLI);
    }
}
