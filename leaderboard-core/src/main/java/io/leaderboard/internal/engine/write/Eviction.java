package io.leaderboard.internal.engine.write;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.catalog.ShardWriter;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.model.period.Table;
import io.leaderboard.internal.spi.Part;
import io.leaderboard.internal.spi.Scan;
import io.leaderboard.internal.spi.Shard;
import io.leaderboard.internal.spi.Write;
import io.leaderboard.internal.value.Limits;
import io.leaderboard.internal.value.MemberHash;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Takes members that the whole board has banned out of one shard set's open periods. It leaves other members alone. */
record Eviction(ShardSet shardSet) {
    /** Shows the handle's version of the exclusions to the members' shards, and then empties the tables that were open at a time. */
    CompletableFuture<Void> evict(Collection<String> members, Instant time) {
        return shardSet.shards().following(shards -> {
            Map<Integer, List<String>> byHome = members.stream()
                    .collect(
                            Collectors.groupingBy(member -> MemberHash.shardOf(member.getBytes(UTF_8), shards.size())));
            return Futures.forAll(byHome.entrySet(), home -> evictAt(shards.get(home.getKey()), home.getValue(), time));
        });
    }

    /** Shows the handle's version of the exclusions to every shard that exists, which then turns older ones away. */
    CompletableFuture<Void> showVersion() {
        return shardSet.shards()
                .following(shards -> Futures.forAll(
                        shards,
                        shard -> new Moderation(shardSet)
                                .toShard(Write.Kind.EVICT, anyIdAt(shard.id().index(), shards.size()))));
    }

    /** A write finds its shard by a member's id, even one that changes no table. */
    private static String anyIdAt(int index, int shards) {
        return Stream.iterate(0, n -> n + 1)
                .map(String::valueOf)
                .filter(id -> MemberHash.shardOf(id.getBytes(UTF_8), shards) == index)
                .findFirst()
                .orElseThrow();
    }

    /** The tables are listed again once the shard has the version, because no table can gain the members after that. */
    private CompletableFuture<Void> evictAt(Shard home, List<String> members, Instant time) {
        Moderation moderation = new Moderation(shardSet);
        ShardWriter writer = shardSet.writer();
        WriteFactory factory = new WriteFactory(shardSet.board());
        return moderation
                .statusOf(home)
                .thenCompose(before -> !before.exists()
                        ? Futures.done()
                        : writer.applyAll(List.of(Write.toShard(Write.Kind.EVICT, Limits.memberBytes(members.get(0)))))
                                .thenCompose(ignored -> moderation.statusOf(home))
                                .thenCompose(status -> writer.applyAll(members.stream()
                                        .flatMap(member ->
                                                factory
                                                        .toOpenTables(Write.Kind.EVICT, member, status.tables(), time)
                                                        .stream())
                                        .toList())));
    }

    /** Evicts every banned member that an open period has. It reads the periods, since a board can have far more bans. */
    CompletableFuture<Void> evictAll() {
        Board board = shardSet.board();
        return board.exclusions().banned().isEmpty()
                ? Futures.done()
                : board.horizon()
                        .present()
                        .thenCompose(now -> shardSet.shards()
                                .onEach(shard -> shardSet.shards()
                                        .tables()
                                        .status(shard, List.of())
                                        .thenCompose(status -> Futures.forAll(
                                                new Targets(board, Instant.MAX).stillOpen(status.tables(), now),
                                                table -> evictFrom(shard, table, now)))));
    }

    private CompletableFuture<Void> evictFrom(Shard shard, Table table, Instant now) {
        Board board = shardSet.board();
        AtomicReference<String> cursor = new AtomicReference<>(Scan.START);
        return Futures.repeat(() -> board.backend()
                .moves()
                .read(shard, Part.of(table), List.of(), requireNonNull(cursor.get()))
                .thenCompose(step -> {
                    cursor.set(step.cursor());
                    Set<ByteBuffer> banned = board.exclusions().banned();
                    List<String> found = step.rows().stream()
                            .filter(row -> banned.contains(ByteBuffer.wrap(row.key())))
                            .map(row -> new String(row.key(), UTF_8))
                            .toList();
                    return evict(found, now).thenApply(ignored -> !step.cursor().equals(Scan.START));
                }));
    }
}
