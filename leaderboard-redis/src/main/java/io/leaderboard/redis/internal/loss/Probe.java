package io.leaderboard.redis.internal.loss;

/**
 * How far a shard had come when it was asked.
 *
 * @param version {@link #ABSENT} if the shard does not exist
 * @param sequence the last batch of the writer that was asked for, or 0
 * @param millis the server's time
 * @param nanos the same moment in {@link System#nanoTime}
 */
record Probe(long version, long sequence, long millis, long nanos) {
    static final long ABSENT = -1;

    Probe atMost(long shownVersion) {
        return new Probe(Math.min(version, shownVersion), sequence, millis, nanos);
    }
}
