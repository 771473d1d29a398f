package io.leaderboard.redis.internal.store;

import io.leaderboard.internal.spi.shared.Snapshots;
import io.leaderboard.redis.internal.script.Args;
import io.leaderboard.redis.internal.script.Keys;
import io.leaderboard.redis.internal.script.Replies;
import io.leaderboard.redis.internal.script.Script;
import io.leaderboard.redis.internal.script.Scripts;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** Each snapshot is a hash with a TTL, in its lease's slot. */
record RedisSnapshots(Scripts scripts, Keys keys) implements Snapshots {
    @Override
    public CompletableFuture<Optional<Stored>> read(String name, String knownToken) {
        return scripts.read(
                        Script.SNAPSHOT_READ,
                        new Args().key(keys.snapshot(name)).add(knownToken))
                .thenApply(reply -> reply.isEmpty()
                        ? Optional.empty()
                        : Optional.of(new Stored(
                                Replies.text(reply, 0),
                                Duration.ofMillis(Replies.number(reply, 1)),
                                Replies.bytes(reply, 2))));
    }

    @Override
    public CompletableFuture<Void> publish(String name, String token, byte[] body, Duration afterLease) {
        Args args = new Args()
                .key(keys.snapshot(name))
                .key(keys.lease(name))
                .add(token)
                .add(body)
                .add(afterLease.toMillis());
        return scripts.run(Script.SNAPSHOT_PUBLISH, args).thenAccept(ignored -> {});
    }

    @Override
    public CompletableFuture<Void> drop(String name) {
        return scripts.change(
                        Script.SNAPSHOT_DROP,
                        new Args().key(keys.snapshot(name)).key(keys.lease(name)))
                .thenAccept(ignored -> {});
    }
}
