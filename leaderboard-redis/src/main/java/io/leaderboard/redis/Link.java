package io.leaderboard.redis;

import org.jspecify.annotations.Nullable;

/** The store's connections, which follow the primary of each key. */
sealed interface Link permits ServerLink, ClusterLink {
    /** Returns where it leads, without credentials. */
    String address();

    /**
     * Returns the line to a key's primary, or null while there is none.
     *
     * @param durable whether the call waits for replicas, which blocks its line
     */
    @Nullable
    Line line(byte[] key, boolean durable);

    /** Notes that a call has waited for long, so its primary may be another by now. */
    void stalled();

    /** Notes that the server at the end of a line has said that it is not the primary. */
    void misled(Line line);

    /** Notes that a line has answered nothing for the whole life of a call. */
    void silent(Line line);

    /** Disconnects, and shuts down what the store created. An interrupt does not cut it short. */
    void close();
}
