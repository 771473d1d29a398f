package io.leaderboard.redis.internal.connection;

import io.leaderboard.internal.concurrent.Futures;
import io.lettuce.core.RedisClient;
import io.lettuce.core.RedisException;
import io.lettuce.core.RedisURI;
import io.lettuce.core.codec.StringCodec;
import io.lettuce.core.sentinel.api.StatefulRedisSentinelConnection;
import io.lettuce.core.sentinel.api.async.RedisSentinelAsyncCommands;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/**
 * Asks every Sentinel of the URI whether a failover is under way. Only the one that leads a failover knows of it at first.
 * A failover needs a majority, so those that cannot be reached can have made one only if they are more than half.
 */
record SentinelVote(RedisClient client, RedisURI uri) {
    private static final long ANSWER_MILLIS = 1_500;

    /** @param promoting whether a replica is being promoted, which the Sentinel does not name yet */
    private record View(SocketAddress primary, boolean promoting) {}

    CompletableFuture<Void> checkNoFailover() {
        List<RedisURI> sentinels = uri.getSentinels();
        return Futures.each(sentinels.size(), i -> viewOf(sentinels.get(i))).thenAccept(answers -> {
            List<View> views = answers.stream().flatMap(Optional::stream).toList();
            if (2 * views.size() < sentinels.size()) {
                throw new RedisException("only " + views.size() + " of " + sentinels.size() + " Sentinels answer");
            }
            if (views.stream().anyMatch(view -> view.promoting || !view.equals(views.get(0)))) {
                throw new RedisException("Sentinel has begun a failover");
            }
        });
    }

    private CompletableFuture<Optional<View>> viewOf(RedisURI sentinel) {
        CompletableFuture<StatefulRedisSentinelConnection<String, String>> connection =
                Futures.done().thenCompose(ignored -> client.connectSentinelAsync(StringCodec.UTF8, sentinel));
        return connection
                .thenCompose(open -> ask(open.async()))
                .orTimeout(ANSWER_MILLIS, TimeUnit.MILLISECONDS)
                .handle((view, failure) -> {
                    Futures.onEnd(
                            connection.thenCompose(StatefulRedisSentinelConnection::closeAsync),
                            (ignored, unused) -> {});
                    return Optional.ofNullable(view);
                });
    }

    /** Once the replica is promoted, Sentinel names it, but describes the old primary until the failover has ended. */
    private CompletableFuture<View> ask(RedisSentinelAsyncCommands<String, String> sentinel) {
        String name = uri.getSentinelMasterId();
        return sentinel.master(name)
                .thenCombine(sentinel.getMasterAddrByName(name), (described, named) -> {
                    boolean same = named instanceof InetSocketAddress at
                            && at.getHostString().equals(described.get("ip"))
                            && Integer.toString(at.getPort()).equals(described.get("port"));
                    return new View(
                            named, same && described.getOrDefault("flags", "").contains("failover_in_progress"));
                })
                .toCompletableFuture();
    }
}
