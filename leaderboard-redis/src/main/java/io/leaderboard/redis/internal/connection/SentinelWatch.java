package io.leaderboard.redis.internal.connection;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.leaderboard.internal.concurrent.Futures;
import io.lettuce.core.RedisClient;
import io.lettuce.core.RedisURI;
import io.lettuce.core.codec.StringCodec;
import io.lettuce.core.sentinel.api.StatefulRedisSentinelConnection;
import java.net.SocketAddress;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Polls Sentinel for the primary while the store is in use. An old primary does not report a failover: it may hang, or
 * accept writes for many seconds and drop them when it is demoted. Subscribing to Sentinel's messages is not enough,
 * because they can be missed.
 */
final class SentinelWatch {
    private static final Duration PAUSE = Duration.ofMillis(250);
    private static final long ANSWER_SECONDS = 5;

    /** Sentinel pings each second. Its own flag for a dead replica comes only after half a minute. */
    private static final long SILENT_MILLIS = 3_000;

    private static final long IDLE_NANOS = TimeUnit.SECONDS.toNanos(1);

    /** Calls wait this long for Sentinel. They go on without it, because they need only the primary. */
    private static final long PATIENCE_MILLIS = 500;

    private final RedisClient client;
    private final RedisURI uri;
    private final Throttle polls = new Throttle(PAUSE);
    private volatile @Nullable SocketAddress followed;
    private volatile @Nullable SocketAddress named;
    private volatile long answeredAt;
    private volatile CompletableFuture<?> caughtUp = Futures.done();
    private @Nullable CompletableFuture<StatefulRedisSentinelConnection<String, String>> sentinel;
    private boolean closed;

    SentinelWatch(RedisClient client, RedisURI uri) {
        this.client = client;
        this.uri = uri;
    }

    /** This must be called before the first connection to the primary, so that no failover is missed in between. */
    void start() {
        try {
            followed = ask().join();
        } catch (RuntimeException e) {
            throw Failures.ofSentinel(e);
        }
    }

    /** Runs {@code move} if the primary has changed. Its future says whether the move succeeded. */
    void poll(Supplier<CompletableFuture<Boolean>> move) {
        polls.offer(() -> ask().thenCompose(primary -> Objects.equals(primary, followed)
                ? Futures.done()
                : move.get().thenAccept(moved -> followed = moved ? primary : followed)));
    }

    /** Tells whether Sentinel names another primary than the store uses. After an idle time, it waits for a new answer. */
    CompletableFuture<Boolean> hasMoved() {
        SocketAddress used = followed;
        return caughtUp.thenApply(ignored -> named != null && !named.equals(used));
    }

    CompletableFuture<Primary.Listed> listedReplicas() {
        SocketAddress used = followed;
        String name = uri.getSentinelMasterId();
        return connection()
                .thenCompose(open -> open.async()
                        .replicas(name)
                        .thenCombine(open.async().getMasterAddrByName(name), (replicas, primary) -> {
                            int healthy = (int) replicas.stream()
                                    .filter(SentinelWatch::isHealthy)
                                    .count();
                            return new Primary.Listed(healthy, !Objects.equals(primary, used), !replicas.isEmpty());
                        }))
                .exceptionally(failure -> Primary.Listed.NONE)
                .completeOnTimeout(Primary.Listed.NONE, PATIENCE_MILLIS, TimeUnit.MILLISECONDS);
    }

    private static boolean isHealthy(Map<String, String> replica) {
        return "ok".equals(replica.get("master-link-status"))
                && Long.parseLong(replica.getOrDefault("last-ok-ping-reply", "0")) < SILENT_MILLIS;
    }

    CompletableFuture<Void> checkNoFailover() {
        return new SentinelVote(client, uri).checkNoFailover();
    }

    private CompletableFuture<SocketAddress> ask() {
        long now = System.nanoTime();
        CompletableFuture<SocketAddress> answer = connection()
                .thenCompose(open -> open.async()
                        .getMasterAddrByName(uri.getSentinelMasterId())
                        .toCompletableFuture()
                        .orTimeout(ANSWER_SECONDS, TimeUnit.SECONDS))
                .whenComplete((primary, failure) -> {
                    named = primary;
                    answeredAt = System.nanoTime();
                    if (failure != null) {
                        // The next question goes to whichever Sentinel answers.
                        Futures.onEnd(hangUp(), (ignored, unused) -> {});
                    }
                });
        if (now - answeredAt > IDLE_NANOS) {
            caughtUp = answer.handle((primary, failure) -> true)
                    .completeOnTimeout(false, PATIENCE_MILLIS, TimeUnit.MILLISECONDS);
        }
        return answer;
    }

    private synchronized CompletableFuture<StatefulRedisSentinelConnection<String, String>> connection() {
        if (closed) {
            return CompletableFuture.failedFuture(Failures.ofClosing(false));
        }
        if (sentinel == null) {
            sentinel = new SentinelOrder(client, uri)
                    .answeringFirst()
                    .thenCompose(ordered -> client.connectSentinelAsync(StringCodec.UTF8, ordered));
        }
        return sentinel;
    }

    private synchronized CompletableFuture<Void> hangUp() {
        CompletableFuture<StatefulRedisSentinelConnection<String, String>> last = sentinel;
        sentinel = null;
        return last == null ? completedFuture(null) : last.thenCompose(StatefulRedisSentinelConnection::closeAsync);
    }

    synchronized void close() {
        closed = true;
        Futures.onEnd(hangUp(), (ignored, failure) -> {});
    }
}
