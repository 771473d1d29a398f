package io.leaderboard.internal.board;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.leaderboard.RankStyle;
import io.leaderboard.internal.Futures;
import io.leaderboard.internal.Names;
import io.leaderboard.spi.Backend;
import io.leaderboard.spi.Rules;
import io.leaderboard.spi.ScoreCodec;
import io.leaderboard.spi.Shard;
import io.leaderboard.spi.ShardId;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** One generation of a board in a store: its settings and its shards. */
public final class Board {
    private final String name;
    private final Definition definition;
    private final Options options;
    private final Backend backend;
    private final Catalog catalog;
    private final BoardRecord record;
    private final Rules rules;
    private final List<Shard> shards;

    /** Registers the board, or checks the definition against the stored one, and opens its shards. */
    public Board(String name, Definition definition, Options options, Backend backend) {
        this.name = name;
        this.definition = definition;
        this.options = options;
        this.backend = backend;
        rules = new Rules(
                definition.aggregation(),
                ScoreCodec.of(definition.encoding(), definition.orders()),
                definition.rankStyle() == RankStyle.DENSE,
                definition.cap(),
                options.eventIdRetention());
        catalog = new Catalog(backend.registry(), name, this::erase);
        record = Futures.await(catalog.register(definition), false);
        shards = shardsOf(record);
        Futures.await(Futures.each(shards.size(), this::open), false);
    }

    public String name() {
        return name;
    }

    public Definition definition() {
        return definition;
    }

    public Options options() {
        return options;
    }

    public Backend backend() {
        return backend;
    }

    public ScoreCodec codec() {
        return rules.codec();
    }

    public List<Shard> shards() {
        return shards;
    }

    /** Fails with {@code BoardDeletedException} if the board is gone. */
    public CompletableFuture<Void> confirmAlive() {
        return catalog.confirm(record);
    }

    /** Returns a shard's answer; for a shard that does not exist, the stand-in, unless the whole board is gone. */
    public <T> CompletableFuture<T> orIfAbsent(CompletableFuture<Optional<T>> answer, Supplier<T> standIn) {
        return answer.thenCompose(found -> found.isPresent()
                ? completedFuture(found.get())
                : confirmAlive().thenApply(ignored -> standIn.get()));
    }

    public CompletableFuture<Void> delete() {
        return catalog.delete(record);
    }

    private List<Shard> shardsOf(BoardRecord of) {
        int count = of.shards();
        String owner = of.owner();
        return IntStream.range(0, count)
                .mapToObj(index ->
                        new Shard(name, new ShardId(Names.escape(name), index, count), owner, rules, () -> open(index)))
                .toList();
    }

    private CompletableFuture<Void> open(int index) {
        return ShardLife.open(
                backend.admin(),
                shards.get(index),
                () -> catalog.restore(record),
                options.clock().millis());
    }

    private CompletableFuture<Void> erase(BoardRecord deleting) {
        return ShardLife.erase(backend.admin(), shardsOf(deleting), "deleted-" + deleting.generation());
    }
}
