package io.leaderboard.redis.internal.connection;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The store's connections, which follow the primary of each key. */
public sealed interface Connections permits ServerConnections, ClusterConnections {
    /** Returns the server's address for messages, without credentials. */
    String address();

    /**
     * Returns the connection to a key's primary, or null while there is none.
     *
     * @param confirmed whether the call waits for the replicas that there are, which blocks its connection
     */
    @Nullable
    NodeConnection toPrimary(byte[] key, boolean confirmed);

    /** Returns the primaries that lack a replica to confirm their writes, although the deployment has had replicas. */
    List<String> unprotected();

    /** Reports that a call has waited for a long time, so the primary may have changed. */
    void stalled();

    /** Reports that the server of a connection has said that it is not the primary. */
    void misled(NodeConnection connection);

    /** Reports that a connection gave no reply at all between the sending of a call and its deadline. */
    void silent(NodeConnection connection);

    /** Disconnects, and shuts down what the store created. An interrupt does not cut it short. */
    void close();
}
