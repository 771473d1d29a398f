package io.leaderboard.redis;

import static java.util.Objects.requireNonNull;

import io.leaderboard.LeaderboardListener;
import io.leaderboard.StoreException;
import io.leaderboard.internal.calls.Listeners;
import io.leaderboard.internal.value.Limits;
import io.leaderboard.redis.internal.connection.Connections;
import io.leaderboard.redis.internal.connection.Connector;
import io.leaderboard.redis.internal.connection.Settings;
import io.leaderboard.redis.internal.store.RedisBackend;
import io.lettuce.core.RedisClient;
import io.lettuce.core.RedisURI;
import io.lettuce.core.cluster.RedisClusterClient;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The settings of a {@link RedisStore}. Not thread-safe. Each {@code connect} throws a {@link StoreException} if it cannot. */
public final class RedisStoreBuilder {
    private String keyPrefix = "lb";
    private Duration timeout = Duration.ofSeconds(5);
    private int maxPending = 100_000;
    private @Nullable Integer replicas;
    private LeaderboardListener listener = Listeners.NONE;

    RedisStoreBuilder() {}

    /** Sets what every key starts with, ahead of a colon. The default is {@code lb}. It may not contain braces. */
    public RedisStoreBuilder keyPrefix(String prefix) {
        if (Limits.checkText("keyPrefix", prefix).contains("{") || prefix.contains("}")) {
            throw new IllegalArgumentException(
                    "keyPrefix must not contain braces, which would put every shard in one cluster slot, but is "
                            + prefix);
        }
        keyPrefix = prefix;
        return this;
    }

    /**
     * Sets the deadline of a write and of each round trip of a read, queueing and retries included, from 1 ms to ten
     * minutes. The default is five seconds.
     *
     * <p>Connecting always gets at least 5 s, and waits that long for a server that is loading its data or is busy with a script.
     */
    public RedisStoreBuilder timeout(Duration timeout) {
        this.timeout = Limits.checkRange("timeout", timeout, Duration.ofMillis(1), Duration.ofMinutes(10));
        return this;
    }

    /**
     * Sets how many writes and shard reads may be queued or in flight. More are refused at once with {@link
     * StoreException.Reason#QUEUE_FULL}. So are async calls while as many results wait for their executors. The default is
     * 100,000.
     *
     * <p>{@code submitAll} slows down to stay within the limit. One read counts once for each shard, so keep the limit well above the
     * number of shards.
     */
    public RedisStoreBuilder maxPending(int operations) {
        maxPending = Limits.checkRange("maxPending", operations, 1, Integer.MAX_VALUE / 2);
        return this;
    }

    /**
     * Sets how many replicas of its primary must have a write of any kind before it is acknowledged. Count every replica,
     * also one that cannot be promoted, since its answer counts too. With 0 the store never waits, and a failover loses
     * the latest writes.
     *
     * <p>By default the store waits for the replicas that each primary has. If one stops answering, writes are delayed
     * once for about two seconds, and go on without it; see {@link RedisStore#unprotectedPrimaries()}. Set a number if
     * writes should rather fail.
     *
     * <p>With fewer replicas than that number, writes fail at the {@linkplain #timeout deadline} and {@linkplain
     * StoreException#mayHaveApplied() may have applied}; building a board and housekeeping fail too. Rankings can
     * still be read, and show writes that are not yet confirmed.
     */
    public RedisStoreBuilder waitForReplicas(int replicas) {
        this.replicas = Limits.checkRange("waitForReplicas", replicas, 0, Integer.MAX_VALUE);
        return this;
    }

    /**
     * Sets the listener that hears of each batch and of unprotected writes, on the common fork-join pool. By default there is none.
     *
     * <p>If the listener falls 10,000 batches behind, it misses some batches.
     */
    public RedisStoreBuilder listener(LeaderboardListener listener) {
        this.listener = requireNonNull(listener, "listener");
        return this;
    }

    /**
     * Connects to a server, or to the cluster that it belongs to. On a cluster, a database other than 0 is refused.
     *
     * @param uri {@code redis://[[user]:password@]host[:port][/database]}, {@code rediss://} for TLS, or {@code
     *     redis-sentinel://[:password@]host:port[,host:port][/database]#master}. Sentinels that ask for a password get the
     *     primary's, unless {@code ?sentinelPassword=…} before the {@code #} names another
     */
    public RedisStore connect(String uri) {
        return open(settings -> Connector.connect(uri, settings));
    }

    /**
     * Connects through the application's client, with a connection of the store's own. A node of a cluster is refused if
     * it sends some keys to other nodes.
     */
    public RedisStore connect(RedisClient client, RedisURI uri) {
        return open(settings -> Connector.borrow(client, uri, settings));
    }

    /**
     * Connects through the application's cluster client, which should have topology refresh turned on.
     *
     * <p>The timeout in the client's URIs decides how long a refresh waits for a node that hangs, and its default is a minute. Do not
     * name a database in those URIs: Lettuce ignores it, and the store cannot see the URIs to warn you.
     */
    public RedisStore connect(RedisClusterClient client) {
        return open(settings -> Connector.borrow(client, settings));
    }

    /** Connects to a cluster through whichever of these nodes answers. A database other than 0 is refused. */
    public RedisStore connectCluster(String... uris) {
        Limits.checkRange("the number of URIs", uris.length, 1, Integer.MAX_VALUE);
        return open(settings -> Connector.connectCluster(List.of(uris), settings));
    }

    private RedisStore open(Function<Settings, Connections> connector) {
        // The flag is checked first, because starting a Lettuce client can clear it.
        if (Thread.currentThread().isInterrupted()) {
            throw new StoreException(StoreException.Reason.INTERRUPTED, "interrupted before connecting");
        }
        Settings settings = new Settings(keyPrefix, timeout, maxPending, replicas, listener);
        return new RedisStore(RedisBackend.open(connector.apply(settings), settings));
    }
}
