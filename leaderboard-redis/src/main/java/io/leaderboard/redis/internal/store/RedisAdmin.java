package io.leaderboard.redis.internal.store;

import static java.nio.charset.StandardCharsets.UTF_8;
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
import java.util.function.Function;
import java.util.stream.IntStream;

/** Creates, lists and removes a shard's keys. */
record RedisAdmin(Scripts scripts, Keys keys, Nodes nodes) implements ShardAdmin {
    private static final int TABLES_PER_CALL = 32;
    private static final String BAN = "b:";

    @Override
    public CompletableFuture<String> prepare(Shard shard, String token) {
        return scripts.runConfirmed(Script.PREPARE, on(shard).add(token)).thenApply(reply -> Replies.text(reply, 0));
    }

    @Override
    public CompletableFuture<Boolean> activate(Shard shard, String token, long nowMillis) {
        Args args =
                on(shard).add(token).add(nowMillis).add(shard.exclusions().get().version());
        return scripts.runConfirmed(Script.ACTIVATE, args).thenApply(Replies::isYes);
    }

    @Override
    public CompletableFuture<Boolean> seal(Shard shard, String token, long idleSinceMillis) {
        return scripts.change(Script.SEAL, on(shard).add(token).add(idleSinceMillis))
                .thenApply(Replies::isYes);
    }

    @Override
    public CompletableFuture<Void> drop(Shard shard, String token, Collection<String> tables) {
        Keys.OfShard own = keys.of(shard.id());
        Args rest = on(shard).key(own.tables()).keys(own.others()).add(token);
        return Futures.inPieces(List.copyOf(tables), TABLES_PER_CALL, piece -> {
                    Args args = on(shard).key(own.tables()).add(token).addAll(piece);
                    piece.forEach(table -> args.keys(own.anyOfTable(table)));
                    return piece.isEmpty() ? completedFuture(List.of()) : scripts.change(Script.DROP, args);
                })
                .thenCompose(ignored -> scripts.perform(Script.DROP, rest));
    }

    @Override
    public CompletableFuture<Optional<String>> owner(ShardId shard) {
        return scripts.run(Script.OWNER, new Args().key(keys.of(shard).state()))
                .thenApply(reply -> Replies.optionalText(reply, 0));
    }

    @Override
    public CompletableFuture<List<byte[]>> bans(Shard shard) {
        Set<String> found = new HashSet<>();
        return Futures.scan("0", cursor -> addBans(shard, cursor, found))
                .thenApply(
                        ignored -> found.stream().map(id -> id.getBytes(UTF_8)).toList());
    }

    private CompletableFuture<String> addBans(Shard shard, String cursor, Set<String> to) {
        return scripts.run(Script.STATE_SCAN, on(shard).add(cursor).add(BAN + "*"))
                .thenApply(reply -> {
                    List<?> pairs = Replies.list(reply, 1);
                    for (int i = 0; i < pairs.size(); i += 2) {
                        to.add(Replies.text(pairs, i).substring(BAN.length()));
                    }
                    return Replies.text(reply, 0);
                });
    }

    @Override
    public CompletableFuture<List<byte[]>> bansAmong(Shard shard, List<byte[]> members) {
        Args args = on(shard);
        members.forEach(member -> args.add(BAN + new String(member, UTF_8)));
        return scripts.run(Script.STATE_FIELDS, args)
                .thenApply(reply -> IntStream.range(0, reply.size())
                        .filter(i -> Replies.isPresent(reply, i))
                        .mapToObj(members::get)
                        .toList());
    }

    @Override
    public CompletableFuture<Void> forEachPartition(String board, Function<String, CompletableFuture<?>> task) {
        // An escaped name has no colon and no at sign, so the first of them ends it.
        Function<String, String> partitionOf =
                key -> key.substring(key.lastIndexOf('/') + 1).split("[:@]", 2)[0];
        String pattern = ":{*}:" + KeyScan.literal(board) + "/*:state";
        return new KeyScan(scripts, keys, nodes).forEach(pattern, task.compose(partitionOf));
    }

    private Args on(Shard shard) {
        return Args.on(keys, shard);
    }
}
