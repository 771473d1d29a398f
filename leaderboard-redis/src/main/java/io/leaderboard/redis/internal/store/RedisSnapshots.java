package io.leaderboard.redis.internal.store;

import io.leaderboard.internal.spi.shared.Snapshots;
import io.leaderboard.internal.value.StoredText;
import io.leaderboard.redis.internal.script.Args;
import io.leaderboard.redis.internal.script.Keys;
import io.leaderboard.redis.internal.script.Replies;
import io.leaderboard.redis.internal.script.Script;
import io.leaderboard.redis.internal.script.Scripts;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** Each snapshot is a hash with a TTL, in its lease's slot. */
record RedisSnapshots(Scripts scripts, Keys keys) implements Snapshots {
    @Override
    public CompletableFuture<Optional<Stored>> read(String name, String knownToken) {
        Args args = new Args().key(keys.snapshot(name)).add(knownToken);
        return scripts.read(Script.SNAPSHOT_READ, args)
                .thenApply(reply -> Replies.optionalText(reply, 0)
                        .map(token -> new Stored(
                                token, Duration.ofMillis(Replies.number(reply, 1)), Replies.bytes(reply, 2))));
    }

    @Override
    public CompletableFuture<Void> publish(String name, String token, byte[] body, Duration afterLease) {
        Args args = withLease(name).add(token).add(body).add(afterLease.toMillis());
        return scripts.run(Script.SNAPSHOT_PUBLISH, args).thenAccept(ignored -> {});
    }

    @Override
    public CompletableFuture<Void> drop(String name) {
        return scripts.perform(Script.SNAPSHOT_DROP, withLease(name));
    }

    @Override
    public CompletableFuture<Void> list(String index, String entry, Duration lifetime) {
        return scripts.perform(
                Script.SNAPSHOT_INDEX, on(index, "list").add(entry).add(lifetime.toMillis()));
    }

    @Override
    public CompletableFuture<IndexPage> scan(String index, String cursor) {
        return scripts.run(Script.SNAPSHOT_INDEX, on(index, "scan").add(cursor)).thenApply(reply -> {
            List<String> pairs = Replies.texts(Replies.list(reply, 1));
            List<Listed> entries = new ArrayList<>();
            for (int i = 0; i < pairs.size(); i += 2) {
                double until = StoredText.parse("expiry of a snapshot", pairs.get(i + 1), Double::valueOf);
                entries.add(new Listed(pairs.get(i), (long) until));
            }
            return new IndexPage(entries, Replies.text(reply, 0), Replies.number(reply, 2));
        });
    }

    @Override
    public CompletableFuture<Void> unlist(String index, Listed listed) {
        return scripts.perform(
                Script.SNAPSHOT_INDEX, on(index, "unlist").add(listed.entry()).add(listed.untilMillis()));
    }

    private Args on(String index, String mode) {
        return new Args().key(keys.snapshotIndex(index)).add(mode);
    }

    private Args withLease(String name) {
        return new Args().key(keys.snapshot(name)).key(keys.lease(name));
    }
}
