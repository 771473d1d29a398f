package io.leaderboard.internal.catalog;

import io.leaderboard.BoardDeletedException;
import io.leaderboard.internal.calls.Calls;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.concurrent.SharedCall;
import io.leaderboard.internal.model.Definition;
import io.leaderboard.internal.model.MaintenanceSettings;
import io.leaderboard.internal.model.Options;
import io.leaderboard.internal.model.ScoreCodec;
import io.leaderboard.internal.model.Stamper;
import io.leaderboard.internal.model.period.View;
import io.leaderboard.internal.spi.Backend;
import io.leaderboard.internal.spi.ShardStore;
import io.leaderboard.internal.spi.StoredKind;
import io.leaderboard.internal.value.Names;
import io.leaderboard.internal.value.TeamNames;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One generation of a board in a store. It puts together the parts of a handle, which the board's partitions share. */
public final class Board {
    private static final Duration SEASONS_RELOAD = Duration.ofSeconds(30);
    private static final Logger LOG = LoggerFactory.getLogger(Board.class);

    private final Registration registration;
    private final Calls calls;
    private final KnownRecords known;
    private final FeedHorizon horizon;
    private final LossAlarm lossAlarm;
    private final KnownExclusions exclusions;
    private final SharedSnapshots sharedSnapshots;
    private final boolean ranksTeams;
    private final ScoreCodec codec;
    private final Stamper stamper = new Stamper();
    private final Roller roller;
    private final ShardSetParts root;
    private final AtomicBoolean reloadsSeasons = new AtomicBoolean();

    private Board(Registration registration, boolean built) {
        this.registration = registration;
        Options options = registration.options();
        calls = new Calls(
                name(),
                options.listener(),
                options.executor(),
                backend().backlogs().of(options.executor()));
        known = KnownRecords.of(registration, calls, built);
        horizon = new FeedHorizon(known);
        lossAlarm = new LossAlarm(known, this::shardsAt);
        Shards own = newShards(ShardSetAddress.root(registration));
        exclusions = new KnownExclusions(own);
        sharedSnapshots = new SharedSnapshots(backend(), name());
        ranksTeams = registration.settings().ranksTeams();
        codec = state().rules().codec();
        roller = new Roller(backend().tables());
        root = partsOn(own);
    }

    static Board of(Catalog catalog, boolean built) {
        Board board = new Board(new Registration(catalog), built);
        catalog.onChange((record, seasons) -> {
            board.registration.adopt(record, seasons);
            board.keepSeasonsCurrent();
        });
        board.keepSeasonsCurrent();
        return board;
    }

    /** Even a handle without housekeeping must learn of new seasons. The job ends once nobody uses the handle. */
    private void keepSeasonsCurrent() {
        if (state().hasSeasons() && reloadsSeasons.compareAndSet(false, true)) {
            WeakReference<Board> weak = new WeakReference<>(this);
            backend()
                    .scheduler()
                    .repeat("seasons:" + Names.randomToken(), SEASONS_RELOAD, () -> reloadSeasonsOf(weak.get()));
        }
    }

    private static boolean reloadSeasonsOf(@Nullable Board board) {
        if (board != null) {
            StoredSeasons seasons = board.registration.seasons();
            Futures.onEnd(board.known.confirmAlive().thenCompose(ignored -> seasons.reload()), (ignored, failure) -> {
                if (failure != null && !(failure instanceof BoardDeletedException)) {
                    LOG.warn("The seasons of board '{}' could not be read again", board.name(), failure);
                }
            });
        }
        return board != null;
    }

    public Registration registration() {
        return registration;
    }

    public KnownRecords known() {
        return known;
    }

    public Declarations declarations() {
        return known.declarations();
    }

    public Losses losses() {
        return known.losses();
    }

    public Ledger records(StoredKind kind) {
        return registration.records(kind);
    }

    /** Returns the revision that this handle knows now. */
    public BoardState state() {
        return registration.state();
    }

    public String name() {
        return registration.name();
    }

    /** Returns whether this board ranks the teams of another, and so has only scores that follow from that one's. */
    public boolean ranksTeams() {
        return ranksTeams;
    }

    /** Throws if this board ranks teams, since a change here would leave a team with another score than its members have. */
    public void checkChangeable() {
        if (ranksTeams) {
            throw new IllegalStateException("board '" + name() + "' ranks teams, and follows their members' board '"
                    + TeamNames.membersOf(name()) + "'; make this change there");
        }
    }

    public MaintenanceSettings maintenance() {
        return registration.maintenance();
    }

    public Backend backend() {
        return registration.backend();
    }

    public Instant now() {
        return registration.now();
    }

    public ClockCheck clockCheck() {
        return registration.clockCheck();
    }

    public WriteOrder order() {
        return registration.order();
    }

    public List<View> views() {
        return state().views();
    }

    public Definition definition() {
        return state().definition();
    }

    public Calls calls() {
        return calls;
    }

    public ScoreCodec codec() {
        return codec;
    }

    public FeedHorizon horizon() {
        return horizon;
    }

    LossAlarm lossAlarm() {
        return lossAlarm;
    }

    public SharedSnapshots sharedSnapshots() {
        return sharedSnapshots;
    }

    public Stamper stamper() {
        return stamper;
    }

    public Roller roller() {
        return roller;
    }

    public KnownExclusions exclusions() {
        return exclusions;
    }

    /** Loads the board's bans, without which no partition takes a write, unless the handle has them. */
    public CompletableFuture<Void> coverPartitions() {
        return exclusions.coverPartitions(root.openings()::openIntact);
    }

    /** Returns the address of the board's own shards. */
    public ShardSetAddress address() {
        return root.shards().address();
    }

    /** Returns the names of the partitions. The stream blocks while it reads each page. */
    public Stream<String> partitionNames() {
        return partitionKeys().map(ShardSetAddress::nameOf);
    }

    Stream<String> partitionKeys() {
        return registration
                .partitions()
                .records()
                .filter(entry -> !PartitionLife.isDropping(entry.getValue()))
                .map(Map.Entry::getKey);
    }

    ShardSetParts partsAt(ShardSetAddress address) {
        return address.isRoot() ? root : partsOn(newShards(address));
    }

    Shards shardsAt(ShardSetAddress address) {
        return address.isRoot() ? root.shards() : newShards(address);
    }

    private ShardSetParts partsOn(Shards shards) {
        Openings openings = new Openings(shards, exclusions);
        ShardStore.Opener opener = shards.address().isRoot()
                ? openings::openForWrite
                : (shard, version) -> coverPartitions().thenCompose(ignored -> openings.openForWrite(shard, version));
        return new ShardSetParts(shards, openings, new ShardWriter(shards, opener), new SharedCall<>());
    }

    private Shards newShards(ShardSetAddress address) {
        return new Shards(address, known, () -> exclusions.shownTo(address), lossAlarm);
    }
}
