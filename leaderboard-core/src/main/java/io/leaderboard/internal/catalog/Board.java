package io.leaderboard.internal.catalog;

import io.leaderboard.internal.Calls;
import io.leaderboard.internal.Futures;
import io.leaderboard.internal.Limits;
import io.leaderboard.internal.model.AttemptLimit;
import io.leaderboard.internal.model.BoardSettings;
import io.leaderboard.internal.model.Definition;
import io.leaderboard.internal.model.MaintenanceSettings;
import io.leaderboard.internal.model.Options;
import io.leaderboard.internal.model.Rules;
import io.leaderboard.internal.model.ScoreCodec;
import io.leaderboard.internal.model.Stamper;
import io.leaderboard.internal.model.period.Period;
import io.leaderboard.internal.model.period.SeasonList;
import io.leaderboard.internal.model.period.Table;
import io.leaderboard.internal.model.period.View;
import io.leaderboard.internal.spi.Backend;
import io.leaderboard.internal.spi.Shard;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One generation of a board in a store: its settings and views, which its partitions share. */
public final class Board {

    /** The board's record, with the values that are derived from it. */
    private record Generation(BoardRecord record, String owner, Ledger ledger) {}

    private final BoardSettings settings;
    private final BoardLayout layout;
    private final Catalog catalog;
    private final long firstGeneration;

    private final ClockCheck clockCheck;
    private final Declarations declarations = new Declarations(this);
    private final LossAlarm lossAlarm;
    private final Calls calls;
    private final List<View> views;
    private final @Nullable View attempts;
    private final Stamper stamper = new Stamper();
    private final Roller roller;
    private final ShardSet root;
    private volatile Generation generation;

    private Board(BoardLayout layout, Catalog catalog, List<View> views) {
        this.layout = layout;
        this.catalog = catalog;
        this.views = views;
        settings = layout.settings();
        attempts = viewOfAttempts(settings.definition().attempts(), views);
        Options options = settings.options();
        calls = new Calls(
                settings.name(),
                options.listener(),
                options.executor(),
                layout.backend().backlogs().of(options.executor()));
        roller = new Roller(layout.backend().tables());
        lossAlarm = new LossAlarm(this, catalog);
        generation = generationOf(catalog.record());
        firstGeneration = catalog.record().generation();
        clockCheck = new ClockCheck(this);
        root = new ShardSet(this, null);
    }

    /** Registers the board or checks it against the stored one, opens its shards and records its handlers. Blocks. */
    public static Board open(BoardSettings settings, Backend backend) {
        BoardLayout layout = new BoardLayout(settings, backend);
        Catalog catalog = Futures.await(Catalog.open(layout), false);
        Ledger ledger = layout.ledgerOf(catalog.record());
        List<View> views = View.of(settings.definition().resets().stream()
                .map(reset -> reset instanceof SeasonList seasons
                        ? Futures.await(
                                StoredSeasons.merge(settings.name(), ledger, seasons, earliestNewSeason(settings)),
                                false)
                        : reset)
                .toList());
        Board board = new Board(layout, catalog, views);
        Futures.await(board.root.openIntact(), false);
        Futures.await(board.lossAlarm.markLedger().thenCompose(ignored -> board.declarations.declareOwn()), false);
        return board;
    }

    /** A total must see every write to its periods, also those with a future time and those of handles that learn of it late. */
    private static Instant earliestNewSeason(BoardSettings settings) {
        Definition definition = settings.definition();
        Duration ahead = Collections.min(List.of(settings.options().futureTolerance(), Duration.ofDays(366)));
        return definition.resets().stream().skip(definition.firstTotal()).anyMatch(SeasonList.class::isInstance)
                ? settings.options().clock().instant().plus(ahead).plus(Duration.ofMinutes(1))
                : Instant.MIN;
    }

    public String name() {
        return settings.name();
    }

    public Definition definition() {
        return settings.definition();
    }

    public Options options() {
        return settings.options();
    }

    public MaintenanceSettings maintenance() {
        return options().maintenance();
    }

    public Backend backend() {
        return layout.backend();
    }

    public Calls calls() {
        return calls;
    }

    public Rules rules() {
        return settings.rules();
    }

    public ScoreCodec codec() {
        return rules().codec();
    }

    /** Returns the generation that this handle was built with. A deleted board of the same name had another one. */
    public long generation() {
        return firstGeneration;
    }

    Catalog catalog() {
        return catalog;
    }

    String owner() {
        return current().owner;
    }

    /** Returns false for a shard of a generation that the store has lost, once this handle uses the new one. */
    public boolean owns(Shard shard) {
        return shard.owner().equals(owner());
    }

    public ClockCheck clockCheck() {
        return clockCheck;
    }

    public Declarations declarations() {
        return declarations;
    }

    public LossAlarm lossAlarm() {
        return lossAlarm;
    }

    public List<View> views() {
        return views;
    }

    /** Returns the periods in which attempts are counted, if they are. They are no view that users read. */
    public @Nullable View attempts() {
        return attempts;
    }

    private static @Nullable View viewOfAttempts(@Nullable AttemptLimit limit, List<View> views) {
        if (limit == null) {
            return null;
        }
        View counted = new View(limit.view(), limit.schedule());
        for (View view : views) {
            if (view.schedule() instanceof SeasonList stored) {
                counted.learn(stored);
            }
        }
        return counted;
    }

    public Stamper stamper() {
        return stamper;
    }

    public Roller roller() {
        return roller;
    }

    public Instant now() {
        return options().clock().instant();
    }

    /** Returns the shard set of the board itself, which holds no partition's members. */
    public ShardSet root() {
        return root;
    }

    public ShardSet partition(String partition) {
        return new ShardSet(this, Limits.checkText("a partition's name", partition));
    }

    public Ledger ledger() {
        return current().ledger;
    }

    public Ledger partitions() {
        return ledger().under(PartitionLife.PREFIX);
    }

    public boolean hasSeasons() {
        return definition().resets().stream().anyMatch(SeasonList.class::isInstance);
    }

    /** Reads the seasons that other processes have added. */
    public CompletableFuture<Void> reloadSeasons() {
        return hasSeasons()
                ? StoredSeasons.read(ledger())
                        .thenAccept(stored -> Stream.concat(views.stream(), Stream.ofNullable(attempts))
                                .forEach(view -> view.learn(stored)))
                : Futures.done();
    }

    /** Returns the names of the partitions. The stream blocks while it reads each page. */
    public Stream<String> partitionNames() {
        return partitions()
                .records()
                .filter(entry -> !PartitionLife.isDropping(entry.getValue()))
                .map(entry -> PartitionLife.nameOf(entry.getKey()));
    }

    /** Returns the period that a table ranks, or nothing if the table is staged or its season is unknown here. */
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
        return catalog.confirm().thenCompose(stored -> stored ? Futures.done() : lossAlarm.checkLedger());
    }

    /** Works like {@link #confirmAlive}, and also writes back the board's records that the store has lost. */
    public CompletableFuture<Void> restoreRecords() {
        return catalog.restore().thenCompose(ignored -> restoreLedger());
    }

    /** Works like {@link #restoreRecords}, but does nothing more if the store still has the definition. */
    CompletableFuture<Void> restore() {
        return catalog.restore().thenCompose(lost -> lost ? restoreLedger() : Futures.done());
    }

    private CompletableFuture<Void> restoreLedger() {
        return lossAlarm
                .checkLedger()
                .thenCompose(ignored -> lossAlarm.markLedger())
                .thenCompose(ignored -> declarations.restore());
    }

    List<Shard> shards(String shardSet) {
        return layout.shards(shardSet, definition().shards(), owner());
    }

    private Generation current() {
        Generation known = generation;
        BoardRecord record = catalog.record();
        if (!known.record.equals(record)) {
            known = generationOf(record);
            generation = known;
        }
        return known;
    }

    private Generation generationOf(BoardRecord record) {
        return new Generation(record, record.owner(), layout.ledgerOf(record));
    }
}
