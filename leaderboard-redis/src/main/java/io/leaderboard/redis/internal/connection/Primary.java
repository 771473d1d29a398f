package io.leaderboard.redis.internal.connection;

import io.lettuce.core.api.StatefulRedisConnection;
import java.util.concurrent.CompletableFuture;

/** What Sentinel or the other nodes of a cluster know about one primary. */
interface Primary {
    /**
     * The replicas that others know of.
     *
     * @param healthy how many of them should be able to confirm a write
     * @param replaced whether one of them has become the primary
     * @param any whether there is one at all, perhaps a dead one
     */
    record Listed(int healthy, boolean replaced, boolean any) {
        static final Listed NONE = new Listed(0, false, false);
    }

    String address();

    /** Never fails. */
    CompletableFuture<Listed> listedReplicas();

    /** Fails with the cause, unless it is certain that no failover has replaced the server that the writes go to. */
    CompletableFuture<?> checkStillPrimary();

    /** Returns a connection that no call uses, so that it may be blocked. With {@code renew}, the server may have changed. */
    CompletableFuture<StatefulRedisConnection<byte[], byte[]>> spare(boolean renew);
}
