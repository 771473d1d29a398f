package io.leaderboard.redis.internal.connection;

import io.leaderboard.internal.concurrent.Futures;
import io.lettuce.core.cluster.RedisClusterClient;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/**
 * Makes Lettuce find out which nodes own the slots. A refresh first waits for a hung node, and only then asks the
 * others. Slow refreshes may therefore overlap, so that a failover is not noticed a whole wait too late.
 */
final class TopologyRefresh {
    private static final Duration PAUSE = Duration.ofMillis(250);
    private static final long SLOW_MILLIS = 750;

    /** This allows one refresh a second while each takes five seconds. Each holds a connection to every node. */
    private static final int MOST_AT_ONCE = 6;

    private final RedisClusterClient client;
    private final Throttle starts = new Throttle(PAUSE);
    private final Semaphore places = new Semaphore(MOST_AT_ONCE);
    private volatile boolean closed;

    TopologyRefresh(RedisClusterClient client) {
        this.client = client;
    }

    void request() {
        starts.offer(this::start);
    }

    CompletableFuture<Void> refresh() {
        return Futures.done().thenCompose(ignored -> client.refreshPartitionsAsync());
    }

    void close() {
        closed = true;
    }

    private CompletableFuture<Void> start() {
        if (closed || !places.tryAcquire()) {
            return Futures.done();
        }
        return refresh()
                .whenComplete((ignored, failure) -> places.release())
                // A timeout on the stage above would skip its action.
                .copy()
                .completeOnTimeout(null, SLOW_MILLIS, TimeUnit.MILLISECONDS);
    }
}
