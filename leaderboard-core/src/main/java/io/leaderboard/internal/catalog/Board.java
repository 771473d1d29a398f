package io.leaderboard.internal.catalog;

import io.leaderboard.BoardDeletedException;
import io.leaderboard.internal.calls.Calls;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.model.BoardSettings;
import io.leaderboard.internal.model.Definition;
import io.leaderboard.internal.model.MaintenanceSettings;
import io.leaderboard.internal.model.Options;
import io.leaderboard.internal.model.Revision;
import io.leaderboard.internal.model.Rules;
import io.leaderboard.internal.model.ScoreCodec;
import io.leaderboard.internal.model.Stamper;
import io.leaderboard.internal.model.period.Period;
import io.leaderboard.internal.model.period.SeasonList;
import io.leaderboard.internal.model.period.Table;
import io.leaderboard.internal.model.period.View;
import io.leaderboard.internal.spi.Backend;
import io.leaderboard.internal.spi.Shard;
import io.leaderboard.internal.spi.ShardId;
import io.leaderboard.internal.spi.StoredKind;
import io.leaderboard.internal.value.Limits;
import io.leaderboard.internal.value.Names;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One generation of a board in a store: its settings and views, which its partitions share. */
public final class Board {

    private static final Duration SEASONS_RELOAD = Duration.ofSeconds(30);
    private static final String LAST = "last";
    private static final Logger LOG = LoggerFactory.getLogger(Board.class);

    private final BoardSettings settings;
    private final BoardLayout layout;
    private final Catalog catalog;
    private final long firstGeneration;

    private final ClockCheck clockCheck;
    private final Declarations declarations = new Declarations(this);
    private final FeedHorizon horizon = new FeedHorizon(this);
    private final NameReuse nameReuse = new NameReuse(this);
    private final LedgerMark ledgerMark = new LedgerMark(this);
    private final PaidPeriods paidPeriods = new PaidPeriods(this);
    private final ArchiveMarks archiveMarks = new ArchiveMarks(this);
    private final SharedSnapshots sharedSnapshots;
    private final Losses losses;
    private final LossAlarm lossAlarm;
    private final Calls calls;
    private final ScoreCodec codec;
    private final KnownExclusions exclusions = new KnownExclusions(this);
    private final WriteGate gate;
    private final AtomicBoolean reloadsSeasons = new AtomicBoolean();
    private final Stamper stamper = new Stamper();
    private final Roller roller;
    private final ShardSet root;
    private volatile BoardState state;
    // A handle that was only opened has no handlers or archives to declare, so it must not make a lost ledger look
    // whole.
    private volatile boolean built;

    private Board(BoardLayout layout, Catalog catalog, SeasonList seasons) {
        this.layout = layout;
        this.catalog = catalog;

        settings = layout.settings();
        state = BoardState.of(layout, catalog.record(), List.of(), seasons);
        codec = state.rules().codec();
        gate = new WriteGate(this::state);
        Options options = settings.options();
        calls = new Calls(
                settings.name(),
                options.listener(),
                options.executor(),
                layout.backend().backlogs().of(options.executor()));
        roller = new Roller(layout.backend().tables());
        sharedSnapshots = new SharedSnapshots(layout.backend(), settings.name());
        losses = new Losses(this);
        lossAlarm = new LossAlarm(this);

        firstGeneration = catalog.record().generation();
        clockCheck = new ClockCheck(this);
        root = new ShardSet(this, null);
    }

    /** Registers the board or checks it against the stored one, opens its shards and records its handlers. Blocks. */
    public static Board open(BoardSettings settings, Backend backend) {
        BoardLayout layout = new BoardLayout(settings, backend);
        Catalog catalog = Futures.await(Catalog.open(layout), false);
        Board board = new Board(layout, catalog, SeasonList.NONE).listen();
        board.built = true;
        board.addSeasons(settings.definition());
        Futures.await(board.root.openIntact(), false);
        if (Futures.await(board.ledgerMark.store(catalog.madeBoard()), false)) {
            board.lossAlarm.madeBoard();
        }
        Futures.await(
                CompletableFuture.allOf(
                        board.declarations.declareOwn(),
                        board.nameReuse.restore(),
                        board.paidPeriods.restore(),
                        board.losses.load(),
                        backend.shards().memory().verify(board.root.shards())),
                false);
        return board;
    }

    /** Opens a board with its stored settings, and writes nothing. Blocks. */
    public static Optional<Board> openStored(String name, Options options, Backend backend) {
        return Futures.await(Catalog.find(name, options, backend), false).map(catalog -> {
            Board board = new Board(catalog.layout(), catalog, SeasonList.NONE).listen();
            Futures.await(
                    CompletableFuture.allOf(board.reloadSeasons(), board.declarations.read(), board.losses.load()),
                    false);
            return board;
        });
    }

    /** Opens a board as {@link #openStored} does, after registering it with a revision if it is missing. Blocks. */
    public static Board openOrRegister(BoardSettings settings, Revision revision, Backend backend) {
        Supplier<Optional<Board>> stored = () -> openStored(settings.name(), settings.options(), backend);
        return stored.get()
                .filter(board -> !board.isKnownDeleted())
                .or(() -> {
                    Futures.await(Catalog.open(new BoardLayout(settings, backend), revision), true);
                    return stored.get();
                })
                .orElseThrow(() -> new BoardDeletedException(settings.name()));
    }

    /** Returns the names of the store's boards. The stream blocks while it reads each page. */
    public static Stream<String> names(Backend backend) {
        return Catalog.names(backend, BoardRecord.State.LIVE);
    }

    /** Returns the names of the boards whose deletion is running or was cut short. */
    public static Stream<String> namesBeingDeleted(Backend backend) {
        return Catalog.names(backend, BoardRecord.State.DELETING);
    }

    /** Stores the seasons of a board whose data is about to be loaded, however old they are. Blocks. */
    public void adoptSeasons(SeasonList seasons) {
        if (!seasons.seasons().isEmpty()) {
            state.learn(Futures.await(StoredSeasons.merge(this, seasons, Instant.MIN), true));
        }
    }

    /** Stores the seasons of a definition that are new. Blocks. */
    public void addSeasons(Definition given) {
        SeasonList seasons = BoardState.seasonsIn(given.resets());
        // A total must see every write to its periods, also those with a future time and those of handles that learn of
        // it late.
        Duration ahead = Collections.min(List.of(options().futureTolerance(), Duration.ofDays(366)))
                .plusMinutes(1);
        Instant earliest = given.resets().indexOf(seasons) >= given.firstTotal() ? now().plus(ahead) : Instant.MIN;
        if (!seasons.seasons().isEmpty()) {
            state.learn(Futures.await(StoredSeasons.merge(this, seasons, earliest), false));
        } else {
            Futures.await(reloadSeasons(), false);
        }
    }

    private Board listen() {
        catalog.onChange(this::adopt);
        keepSeasonsCurrent();
        return this;
    }

    private void adopt(BoardRecord record, SeasonList seasons) {
        BoardState next =
                BoardState.of(layout, record, state.views(), seasons.seasons().isEmpty() ? state.seasons() : seasons);
        if (next.owner().equals(state.owner())) {
            state = next;
        } else {
            gate.closeFor(() -> state = next);
        }
        keepSeasonsCurrent();
    }

    /** Even a handle without housekeeping must learn of new seasons. The job ends once nobody uses the handle. */
    private void keepSeasonsCurrent() {
        if (state.hasSeasons() && reloadsSeasons.compareAndSet(false, true)) {
            WeakReference<Board> weak = new WeakReference<>(this);
            backend()
                    .scheduler()
                    .repeat("seasons:" + Names.randomToken(), SEASONS_RELOAD, () -> reloadSeasonsOf(weak.get()));
        }
    }

    private static boolean reloadSeasonsOf(@Nullable Board board) {
        if (board != null) {
            Futures.onEnd(board.confirmAlive().thenCompose(ignored -> board.reloadSeasons()), (ignored, failure) -> {
                if (failure != null && !(failure instanceof BoardDeletedException)) {
                    LOG.warn("The seasons of board '{}' could not be read again", board.name(), failure);
                }
            });
        }
        return board != null;
    }

    /** Returns the revision that this handle knows now. */
    public BoardState state() {
        return state;
    }

    public WriteGate gate() {
        return gate;
    }

    public KnownExclusions exclusions() {
        return exclusions;
    }

    public BoardLayout layout() {
        return layout;
    }

    /** Stores other settings in place of those of a state. Returns false if the store no longer has that state. */
    public CompletableFuture<Boolean> revise(BoardState from, Definition definition, Revision revision) {
        return catalog.revise(from, definition, revision);
    }

    /** Returns the records of one kind. A kind that is a single record has the empty key. */
    public Ledger records(StoredKind kind) {
        return ledger().of(kind, "");
    }

    public String name() {
        return settings.name();
    }

    public Definition definition() {
        return state.definition();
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
        return state.rules();
    }

    public ScoreCodec codec() {
        return codec;
    }

    /** Returns the generation that this handle was built with. A deleted board of the same name had another one. */
    public long generation() {
        return firstGeneration;
    }

    /** Returns whether a call through this handle has found that the board is deleted. */
    public boolean isKnownDeleted() {
        return catalog.isKnownDeleted();
    }

    Catalog catalog() {
        return catalog;
    }

    String owner() {
        return state.owner();
    }

    /** Returns false for a shard of an earlier revision, or of a generation that the store has lost, once this handle knows better. */
    public boolean owns(Shard shard) {
        return shard.owner().equals(owner());
    }

    public ClockCheck clockCheck() {
        return clockCheck;
    }

    public FeedHorizon horizon() {
        return horizon;
    }

    public Declarations declarations() {
        return declarations;
    }

    public NameReuse nameReuse() {
        return nameReuse;
    }

    public ArchiveMarks archiveMarks() {
        return archiveMarks;
    }

    public SharedSnapshots sharedSnapshots() {
        return sharedSnapshots;
    }

    /** Returns a token that changes whenever an erasure may have outdated snapshots, or nothing before the first. */
    public CompletableFuture<Optional<String>> lastErasure() {
        return records(StoredKind.LAST_ERASURE).get(LAST);
    }

    /** Changes the {@link #lastErasure}. A change that another caller makes meanwhile is as good. */
    public CompletableFuture<?> announceErasure() {
        return lastErasure()
                .thenCompose(old -> records(StoredKind.LAST_ERASURE).swap(LAST, old.orElse(null), Names.randomToken()));
    }

    public LedgerMark ledgerMark() {
        return ledgerMark;
    }

    public PaidPeriods paidPeriods() {
        return paidPeriods;
    }

    public Losses losses() {
        return losses;
    }

    public LossAlarm lossAlarm() {
        return lossAlarm;
    }

    public List<View> views() {
        return state.views();
    }

    public @Nullable View attempts() {
        return state.attempts();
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

    ShardSet shardSetOf(ShardId shard) {
        int slash = shard.shardSet().indexOf('/');
        return slash < 0 ? root : partition(Names.unescape(shard.shardSet().substring(slash + 1)));
    }

    public Ledger ledger() {
        return state.ledger();
    }

    public Ledger partitions() {
        return records(StoredKind.PARTITIONS);
    }

    /** Reads the seasons that other processes have added. */
    public CompletableFuture<Void> reloadSeasons() {
        return state.hasSeasons()
                ? StoredSeasons.read(ledger()).thenAccept(stored -> state.learn(stored))
                : Futures.done();
    }

    /** Returns the names of the partitions. The stream blocks while it reads each page. */
    public Stream<String> partitionNames() {
        return partitionKeys().map(PartitionLife::nameOf);
    }

    Stream<String> partitionKeys() {
        return partitions()
                .records()
                .filter(entry -> !PartitionLife.isDropping(entry.getValue()))
                .map(Map.Entry::getKey);
    }

    /** Returns the shard sets of all partitions, and last the board's own. The stream blocks while it reads each page. */
    public Stream<ShardSet> shardSets() {
        return Stream.concat(partitionNames().map(this::partition), Stream.of(root));
    }

    /** Returns the period that a table ranks, or nothing if the table is staged or its season is unknown here. */
    public Optional<Period> periodOf(String table) {
        Instant now = now();
        return Table.liveName(table).equals(table)
                ? views().stream()
                        .flatMap(view -> view.periodOf(table, now).stream())
                        .findAny()
                : Optional.empty();
    }

    /** Learns the latest settings. Fails with {@code BoardDeletedException} if the board is gone. */
    public CompletableFuture<Void> confirmAlive() {
        return catalog.confirm().thenCompose(stored -> stored ? Futures.done() : ledgerMark.check());
    }

    /** Works like {@link #confirmAlive}, and also writes back the board's records that the store has lost. */
    public CompletableFuture<Void> restoreRecords() {
        return catalog.restore().thenCompose(ignored -> restoreLedger());
    }

    /** Works like {@link #restoreRecords}, but does nothing more if the store still has the definition. */
    public CompletableFuture<Void> restore() {
        return catalog.restore().thenCompose(lost -> lost ? restoreLedger() : Futures.done());
    }

    private CompletableFuture<Void> restoreLedger() {
        return ledgerMark
                .check()
                .thenCompose(ignored -> built ? ledgerMark.store(false).thenAccept(isNew -> {}) : Futures.done())
                .thenCompose(ignored ->
                        CompletableFuture.allOf(declarations.restore(), nameReuse.restore(), paidPeriods.restore()));
    }

    List<Shard> shards(String shardSet, BoardState in, int layoutIndex) {
        return layout.shards(
                shardSet, in.revision(), layoutIndex, in.owner(), in.rules(), exclusions.shownTo(shardSet), lossAlarm);
    }
}
