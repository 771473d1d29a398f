package io.leaderboard.redis.internal.store;

import io.leaderboard.internal.spi.shared.Leases;
import io.leaderboard.redis.internal.script.Args;
import io.leaderboard.redis.internal.script.Keys;
import io.leaderboard.redis.internal.script.Replies;
import io.leaderboard.redis.internal.script.Script;
import io.leaderboard.redis.internal.script.Scripts;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;

/** Each lease is a string key with the holder's token and a TTL. */
record RedisLeases(Scripts scripts, Keys keys) implements Leases {
    @Override
    public CompletableFuture<Boolean> acquire(String name, String token, Duration lifetime) {
        return run("acquire", name, token, lifetime);
    }

    @Override
    public CompletableFuture<Boolean> renew(String name, String token, Duration lifetime) {
        return run("renew", name, token, lifetime);
    }

    @Override
    public CompletableFuture<Void> release(String name, String token) {
        return run("release", name, token, Duration.ZERO).thenAccept(ignored -> {});
    }

    @Override
    public CompletableFuture<Boolean> isHeld(String name) {
        return run("held", name, "", Duration.ZERO);
    }

    private CompletableFuture<Boolean> run(String mode, String name, String token, Duration lifetime) {
        Args args = new Args().key(keys.lease(name)).add(token).add(mode).add(lifetime.toMillis());
        return scripts.run(Script.LEASE, args).thenApply(Replies::isYes);
    }
}
