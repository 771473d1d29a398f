package io.leaderboard.internal.board;

import static java.util.concurrent.CompletableFuture.failedFuture;

import io.leaderboard.BoardDeletedException;
import io.leaderboard.RankStyle;
import io.leaderboard.internal.Futures;
import io.leaderboard.internal.Limits;
import io.leaderboard.internal.Names;
import io.leaderboard.internal.store.Backend;
import io.leaderboard.internal.store.Rules;
import io.leaderboard.internal.store.ScoreCodec;
import io.leaderboard.internal.store.Shard;
import io.leaderboard.internal.store.ShardId;
import io.leaderboard.internal.store.Table;
import io.leaderboard.internal.time.Period;
import io.leaderboard.internal.time.SeasonList;
import io.leaderboard.internal.time.View;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One generation of a board in a store: its settings and views, which its partitions share. */
public final class Board {
    private final String name;
    private final Definition definition;
    private final Options options;
    private final Backend backend;
    private final Catalog catalog;
    private final BoardRecord record;
    private final String owner;
    private final Rules rules;
    private final Ledger ledger;
    private final List<View> views;
    private final Stamper stamper = new Stamper();
    private final Roller roller;
    private final Scope root;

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
        roller = new Roller(backend.tables());
        catalog = new Catalog(backend, name, this::erase);
        record = Futures.await(catalog.register(definition), false);
        owner = record.owner();
        ledger = ledgerOf(record);
        views = View.of(definition.resets().stream()
                .map(reset -> reset instanceof SeasonList seasons ? StoredSeasons.merge(name, ledger, seasons) : reset)
                .toList());
        root = new Scope(this, null);
        Futures.await(root.openIntact(), false);
        Futures.await(
                Futures.forAll(
                        options.upkeep().handlers().keySet(),
                        handler -> handlerNames().swap(Names.escape(handler), null, "-")),
                false);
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

    public long generation() {
        return record.generation();
    }

    public List<View> views() {
        return views;
    }

    public Stamper stamper() {
        return stamper;
    }

    public Roller roller() {
        return roller;
    }

    public Instant now() {
        return options.clock().instant();
    }

    /** Returns the board's own members, as opposed to a partition's. */
    public Scope root() {
        return root;
    }

    public Scope partition(String partition) {
        return new Scope(this, Limits.checkText("a partition's name", partition));
    }

    public Ledger ledger() {
        return ledger;
    }

    /** Returns the records of the handlers that any handle has been built with. */
    public Ledger handlerNames() {
        return ledger.under("handler:");
    }

    public Ledger partitions() {
        return ledger.under(PartitionLife.PREFIX);
    }

    public boolean hasSeasons() {
        return definition.resets().stream().anyMatch(SeasonList.class::isInstance);
    }

    /** Learns of seasons that other processes have added. */
    public CompletableFuture<Void> reloadSeasons() {
        return hasSeasons()
                ? StoredSeasons.read(ledger).thenAccept(stored -> views.forEach(view -> view.learn(stored)))
                : Futures.done();
    }

    /** Blocks for each page of names. */
    public Stream<String> partitionNames() {
        return partitions()
                .records()
                .filter(entry -> !PartitionLife.isDropping(entry.getValue()))
                .map(entry -> PartitionLife.nameOf(entry.getKey()));
    }

    /** Returns the period that a stored table ranks, unless it is staged or of a season that this handle does not know. */
    public Optional<Period> periodOf(String table) {
        Instant now = now();
        return Table.liveName(table).equals(table)
                ? views.stream()
                        .flatMap(view -> view.periodOf(table, now).stream())
                        .findAny()
                : Optional.empty();
    }

    /** Fails with {@code BoardDeletedException} if the board is gone. */
    public CompletableFuture<Void> confirmAlive() {
        return catalog.confirm(record);
    }

    CompletableFuture<Void> delete() {
        return catalog.delete(record);
    }

    CompletableFuture<Void> restore() {
        return catalog.restore(record);
    }

    List<Shard> shards(String scope, IntFunction<CompletableFuture<Void>> opener) {
        return shards(scope, definition.shards(), owner, opener);
    }

    private List<Shard> shards(String scope, int count, String of, IntFunction<CompletableFuture<Void>> opener) {
        return IntStream.range(0, count)
                .mapToObj(index ->
                        new Shard(name, new ShardId(scope, index, count), of, rules, () -> opener.apply(index)))
                .toList();
    }

    private Ledger ledgerOf(BoardRecord of) {
        return new Ledger(backend.registry(), "board:" + Names.escape(name) + ":" + of.generation(), "");
    }

    /** The record may be an earlier generation's, with other settings. */
    private CompletableFuture<Void> erase(BoardRecord deleting) {
        Function<String, CompletableFuture<Void>> eraseScope = scope -> ShardLife.erase(
                backend,
                shards(
                        scope,
                        deleting.shards(),
                        deleting.owner(),
                        index -> failedFuture(new BoardDeletedException(name))),
                "deleted-" + deleting.generation());
        String own = Names.escape(name);
        Ledger records = ledgerOf(deleting);
        return eraseScope
                .apply(own)
                .thenCompose(ignored -> records.under(PartitionLife.PREFIX)
                        .forEach((partition, state) -> eraseScope.apply(own + "/" + partition)))
                .thenCompose(ignored -> records.clear());
    }
}
