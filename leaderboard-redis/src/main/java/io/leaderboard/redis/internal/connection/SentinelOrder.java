package io.leaderboard.redis.internal.connection;

import io.leaderboard.internal.concurrent.Futures;
import io.lettuce.core.RedisClient;
import io.lettuce.core.RedisURI;
import io.lettuce.core.codec.StringCodec;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/** Lettuce asks Sentinels one after another, so one that hangs would hold up each new connection for longer than a call can wait. */
record SentinelOrder(RedisClient client, RedisURI uri) {
    /** Returns the URI with a Sentinel in front that answers now, or as it is if none does. */
    CompletableFuture<RedisURI> answeringFirst() {
        CompletableFuture<RedisURI> first = new CompletableFuture<>();
        if (uri.getSentinels().size() < 2) {
            return CompletableFuture.completedFuture(uri);
        }
        Function<RedisURI, CompletableFuture<?>> ask =
                sentinel -> Futures.attempt(() -> client.connectSentinelAsync(StringCodec.UTF8, sentinel))
                        .thenCompose(open -> {
                            first.complete(startingWith(sentinel));
                            return open.closeAsync();
                        });
        Futures.onEnd(Futures.forAll(uri.getSentinels(), ask), (ignored, failure) -> first.complete(uri));
        return first;
    }

    private RedisURI startingWith(RedisURI sentinel) {
        RedisURI copy = new RedisURI();
        copy.applyAuthentication(uri);
        copy.applySsl(uri);
        copy.setDatabase(uri.getDatabase());
        copy.setClientName(uri.getClientName());
        copy.setTimeout(uri.getTimeout());
        copy.setSentinelMasterId(uri.getSentinelMasterId());
        copy.getSentinels().add(sentinel);
        uri.getSentinels().stream().filter(other -> !other.equals(sentinel)).forEach(copy.getSentinels()::add);
        return copy;
    }
}
