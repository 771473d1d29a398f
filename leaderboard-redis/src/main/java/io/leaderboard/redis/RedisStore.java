package io.leaderboard.redis;

import io.leaderboard.LeaderboardStore;
import io.leaderboard.internal.spi.Backend;
import io.leaderboard.redis.internal.script.Scripts;
import io.leaderboard.redis.internal.store.RedisBackend;
import java.util.List;

/**
 * Keeps boards in Redis 6.2 and later, or Valkey: standalone, behind Sentinel, or a cluster. Thread-safe; make one for
 * the application and close it at the end.
 *
 * <pre>{@code
 * try (LeaderboardStore store = RedisStore.connect("redis://localhost:6379")) {
 *     Leaderboard steps = Leaderboard.builder("steps").build(store);
 * }
 * }</pre>
 *
 * <p>Concurrent writes to a shard travel together, and each counts once even if it has to be sent again. A write is
 * acknowledged only once the {@linkplain RedisStoreBuilder#waitForReplicas replicas of its primary} have it, so a failover
 * does not lose it.
 */
public final class RedisStore implements LeaderboardStore {
    private final RedisBackend backend;

    RedisStore(RedisBackend backend) {
        this.backend = backend;
    }

    /** Connects with the default settings; see {@link RedisStoreBuilder#connect(String)}. */
    public static RedisStore connect(String uri) {
        return builder().connect(uri);
    }

    /** Starts a store with other settings, or on the application's own Lettuce client. */
    public static RedisStoreBuilder builder() {
        return new RedisStoreBuilder();
    }

    /**
     * Describes each primary whose writes no replica confirms, so that a failover or a crash can lose them. It does no I/O,
     * and a missing replica is noticed at the next write. The list is empty if the store has never seen a replica, or if
     * {@link RedisStoreBuilder#waitForReplicas} is set.
     */
    public List<String> unprotectedPrimaries() {
        return scripts().connections().unprotected();
    }

    @Override
    @SuppressWarnings("exports")
    public Backend backend() {
        return backend.parts();
    }

    /**
     * Refuses new operations, waits up to the timeout for those under way, and disconnects. A borrowed client stays
     * open.
     *
     * <p>Only Reactor's daemon threads stay, which Lettuce starts for Sentinel and which the whole JVM shares.
     */
    @Override
    public void close() {
        backend.close();
    }

    Scripts scripts() {
        return backend.scripts();
    }
}
