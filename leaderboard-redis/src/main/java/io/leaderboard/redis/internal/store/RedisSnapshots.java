package io.leaderboard.redis.internal.store;

import io.leaderboard.internal.spi.shared.Snapshots;
import io.leaderboard.internal.value.StoredText;
import io.leaderboard.redis.internal.script.Args;
import io.leaderboard.redis.internal.script.Keys;
import io.leaderboard.redis.internal.script.Replies;
import io.leaderboard.redis.internal.script.Script;
import io.leaderboard.redis.internal.script.Scripts;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;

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

    @Override
    public CompletableFuture<Void> list(String index, String entry, Duration lifetime) {
        return scripts.change(
                        Script.SNAPSHOT_INDEX, on(index, "list").add(entry).add(lifetime.toMillis()))
                .thenAccept(ignored -> {});
    }

    @Override
    public CompletableFuture<IndexPage> scan(String index, String cursor) {
        return scripts.run(Script.SNAPSHOT_INDEX, on(index, "scan").add(cursor)).thenApply(reply -> {
            List<?> pairs = Replies.list(reply, 1);
            List<Listed> entries = IntStream.range(0, pairs.size() / 2)
                    .mapToObj(i -> new Listed(
                            Replies.text(pairs, 2 * i),
                            StoredText.parse("expiry of a snapshot", Replies.text(pairs, 2 * i + 1), text ->
                                    (long) Double.parseDouble(text))))
                    .toList();
            return new IndexPage(entries, Replies.text(reply, 0), Replies.number(reply, 2));
        });
    }

    @Override
    public CompletableFuture<Void> unlist(String index, Listed listed) {
        return scripts.change(
                        Script.SNAPSHOT_INDEX,
                        on(index, "unlist").add(listed.entry()).add(listed.untilMillis()))
                .thenAccept(ignored -> {});
    }

    private Args on(String index, String mode) {
        return new Args().key(keys.snapshotIndex(index)).add(mode);
    }
}
