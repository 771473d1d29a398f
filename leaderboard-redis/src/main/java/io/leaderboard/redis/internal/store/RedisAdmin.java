package io.leaderboard.redis.internal.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.spi.Nodes;
import io.leaderboard.internal.spi.Shard;
import io.leaderboard.internal.spi.ShardAdmin;
import io.leaderboard.internal.spi.ShardId;
import io.leaderboard.redis.internal.script.Args;
import io.leaderboard.redis.internal.script.Keys;
import io.leaderboard.redis.internal.script.Replies;
import io.leaderboard.redis.internal.script.Script;
import io.leaderboard.redis.internal.script.Scripts;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Creates, lists and removes a shard's keys. */
record RedisAdmin(Scripts scripts, Keys keys, Nodes nodes) implements ShardAdmin {
    private static final int TABLES_PER_CALL = 32;

    @Override
    public CompletableFuture<String> prepare(Shard shard, String token) {
        return scripts.runConfirmed(Script.PREPARE, on(shard).add(token)).thenApply(reply -> Replies.text(reply, 0));
    }

    @Override
    public CompletableFuture<Boolean> activate(Shard shard, String token, long nowMillis) {
        return scripts.runConfirmed(
                        Script.ACTIVATE,
                        on(shard)
                                .add(token)
                                .add(nowMillis)
                                .add(shard.exclusions().get().version()))
                .thenApply(Replies::isYes);
    }

    @Override
    public CompletableFuture<Boolean> seal(Shard shard, String token, long idleSinceMillis) {
        return scripts.change(Script.SEAL, on(shard).add(token).add(idleSinceMillis))
                .thenApply(Replies::isYes);
    }

    @Override
    public CompletableFuture<Void> drop(Shard shard, String token, Collection<String> tables) {
        Keys.OfShard own = keys.of(shard.id());
        return Futures.inPieces(List.copyOf(tables), TABLES_PER_CALL, piece -> {
                    Args args = on(shard).key(own.tables()).add(token);
                    piece.forEach(args::add);
                    piece.forEach(table -> args.keys(own.anyOfTable(table)));
                    return piece.isEmpty() ? completedFuture(List.of()) : scripts.change(Script.DROP, args);
                })
                .thenCompose(ignored -> scripts.change(
                        Script.DROP,
                        on(shard).key(own.tables()).keys(own.others()).add(token)))
                .thenAccept(ignored -> {});
    }

    @Override
    public CompletableFuture<Optional<String>> owner(ShardId shard) {
        return scripts.run(Script.OWNER, new Args().key(keys.of(shard).state()))
                .thenApply(reply -> reply.isEmpty() ? Optional.empty() : Optional.of(Replies.text(reply, 0)));
    }

    @Override
    public CompletableFuture<List<byte[]>> bans(Shard shard) {
        return fields(shard, "b:")
                .thenApply(members ->
                        members.stream().map(member -> member.getBytes(UTF_8)).toList());
    }

    @Override
    public CompletableFuture<List<byte[]>> bansAmong(Shard shard, List<byte[]> members) {
        Args args = on(shard);
        members.forEach(member -> args.add("b:" + new String(member, UTF_8)));
        return scripts.run(Script.STATE_FIELDS, args)
                .thenApply(reply -> IntStream.range(0, reply.size())
                        .filter(i -> Replies.isPresent(reply, i))
                        .mapToObj(members::get)
                        .toList());
    }

    @Override
    public CompletableFuture<Void> forEachPartition(String board, Function<String, CompletableFuture<?>> task) {
        // An escaped name has no colon and no at sign, so the first of them ends it.
        return new KeyScan(scripts, keys, nodes)
                .forEach(
                        ":{*}:" + KeyScan.literal(board) + "/*:state",
                        key -> task.apply(
                                key.substring(key.lastIndexOf('/') + 1).split("[:@]", 2)[0]));
    }

    /** Returns the state's fields that start with a prefix, without it. */
    private CompletableFuture<Set<String>> fields(Shard shard, String prefix) {
        Set<String> found = new HashSet<>();
        AtomicReference<String> cursor = new AtomicReference<>("0");
        return Futures.repeat(() -> scripts.run(
                                Script.STATE_SCAN,
                                on(shard).add(requireNonNull(cursor.get())).add(prefix + "*"))
                        .thenApply(reply -> {
                            List<?> pairs = Replies.list(reply, 1);
                            for (int i = 0; i < pairs.size(); i += 2) {
                                found.add(Replies.text(pairs, i).substring(prefix.length()));
                            }
                            cursor.set(Replies.text(reply, 0));
                            return !"0".equals(cursor.get());
                        }))
                .thenApply(ignored -> found);
    }

    private Args on(Shard shard) {
        return Args.on(keys, shard);
    }
}
