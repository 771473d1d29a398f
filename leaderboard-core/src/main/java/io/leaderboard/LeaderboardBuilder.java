package io.leaderboard;

import static java.util.Objects.requireNonNull;

import io.leaderboard.archive.Tier;
import io.leaderboard.internal.calls.Listeners;
import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.catalog.StoredBoards;
import io.leaderboard.internal.change.Changing;
import io.leaderboard.internal.engine.Decorator;
import io.leaderboard.internal.facade.BoardHandle;
import io.leaderboard.internal.facade.Resets;
import io.leaderboard.internal.model.AttemptLimit;
import io.leaderboard.internal.model.BoardSettings;
import io.leaderboard.internal.model.Combinations;
import io.leaderboard.internal.model.Decay;
import io.leaderboard.internal.model.Definition;
import io.leaderboard.internal.model.MaintenanceSettings;
import io.leaderboard.internal.model.Options;
import io.leaderboard.internal.model.Tiers;
import io.leaderboard.internal.model.period.AllTime;
import io.leaderboard.internal.model.period.Schedule;
import io.leaderboard.internal.model.period.SystemClock;
import io.leaderboard.internal.roster.TeamBoards;
import io.leaderboard.internal.value.Limits;
import java.time.Clock;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.concurrent.ForkJoinPool;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Defines a board. Not thread-safe. A bad setting fails at the call that makes it, and a change after {@link #build}
 * does not reach the board.
 *
 * <p>The settings from {@link #aggregation} to {@link #halfLife}, which decide what a score is, are stored with the board.
 * {@link BoardChange} changes some of them, and {@link BoardCopy} moves the members to a board with any others. The rest belongs to the handle.
 */
public final class LeaderboardBuilder {

    private static final Duration CENTURY = Duration.ofDays(36_525);

    private final String name;
    private final Map<String, Settlement.Handler> handlers = new LinkedHashMap<>();
    private Aggregation aggregation = Aggregation.SUM;
    private List<SortOrder> orders = List.of(SortOrder.HIGHEST_FIRST);
    private RankStyle rankStyle = RankStyle.ORDINAL;
    private ScoreEncoding encoding = ScoreEncoding.EXACT;
    private int decimals;
    private int shards = 1;
    private int cap;
    private int exactTop;
    private List<Schedule> resets = List.of(AllTime.INSTANCE);
    private List<Schedule> totals = List.of();
    private boolean metadata;
    private @Nullable AttemptLimit attempts;
    private @Nullable Decay decay;
    private @Nullable Duration logKept;
    private @Nullable Duration grace;
    private @Nullable Duration retention;
    private @Nullable Duration idle;
    private Tiers tiers = Tiers.NONE;
    private @Nullable Duration housekeepingInterval = Duration.ofMinutes(1);
    private Duration lease = Duration.ofSeconds(30);
    private Clock clock = new SystemClock(Clock.systemUTC());
    private Duration eventIdRetention = Duration.ofMinutes(10);
    private Duration futureTolerance = Duration.ofDays(1);
    private LeaderboardListener listener = Listeners.NONE;
    private Executor executor = ForkJoinPool.commonPool();

    LeaderboardBuilder(String name) {
        this.name = Limits.checkText("the board's name", name);
    }

    /** Sets how a member's submissions combine. The default is {@link Aggregation#SUM}. */
    public LeaderboardBuilder aggregation(Aggregation aggregation) {
        this.aggregation = requireNonNull(aggregation, "aggregation");
        return this;
    }

    /**
     * Sets the direction of each of one to five columns; a later column breaks the ties of those before it. The default
     * is one column, {@link SortOrder#HIGHEST_FIRST}.
     */
    public LeaderboardBuilder order(SortOrder... columns) {
        Limits.checkRange("the number of columns in order", columns.length, 1, Limits.MAX_COLUMNS);
        orders = List.of(columns);
        return this;
    }

    /** Sets how equal scores are numbered. The default is {@link RankStyle#ORDINAL}. */
    public LeaderboardBuilder rankStyle(RankStyle rankStyle) {
        this.rankStyle = requireNonNull(rankStyle, "rankStyle");
        return this;
    }

    /** Sets how scores are stored. The default is {@link ScoreEncoding#EXACT}. */
    public LeaderboardBuilder encoding(ScoreEncoding encoding) {
        this.encoding = requireNonNull(encoding, "encoding");
        return this;
    }

    /** Sets how many decimals every column keeps, from 0, the default, to 18. Each takes one digit off the range. */
    public LeaderboardBuilder decimals(int decimals) {
        this.decimals = Limits.checkRange("decimals", decimals, 0, Limits.MAX_DECIMALS);
        return this;
    }

    /**
     * Spreads the members over 1, the default, to 1,024 shards. Reads give the same answers but ask every shard, so plan
     * about one for each million members.
     */
    public LeaderboardBuilder shards(int shards) {
        this.shards = Limits.checkRange("shards", shards, 1, Limits.MAX_SHARDS);
        return this;
    }

    /**
     * Keeps only the best members; by default all are kept. Each shard trims itself to this many as it is written, and
     * every read shows the best of the whole board and no others.
     *
     * <p>A trimmed member is forgotten, so <b>its sum starts again</b> with its next submission. When that happens
     * depends on the number of shards and on batching, so a cap suits {@link Aggregation#BEST} best.
     *
     * <p>A trimmed member does not return when a better one leaves or falls. The free place stays empty, or goes to a member that
     * another shard still holds or that scores next. The result of a write or a removal for a member beyond the cap depends on whether
     * its shard still holds it, so call {@code entry} to learn whether it is ranked.
     */
    public LeaderboardBuilder keepBest(int members) {
        cap = Limits.checkRange("keepBest", members, 1, Integer.MAX_VALUE);
        return this;
    }

    /**
     * Keeps only the best members in order; by default all are. Writes are then two to three times as fast, and the
     * board takes less than half the memory. Every member keeps its exact score.
     *
     * <p>The best {@code members}, and some more, have exact ranks, pages and neighbours. Everyone else has an estimated
     * rank with a {@link RankEntry#rankMargin() margin}. A page that reaches past the exact ones stops there with {@link
     * Degradation#DEPTH_CAPPED}, and {@link Ranking#stream} and {@link Ranking#countByScore} fail.
     *
     * <p>Removals and lower scores can leave fewer exact members until {@link Housekeeping} has run. A period that has
     * closed is put in order as a whole.
     *
     * <p>Past the exact ones, {@code around} is empty. A percentile is exact only if no member past them has the same score, and is
     * otherwise off by 100 × the error of the rank ÷ the size of the board.
     */
    public LeaderboardBuilder exactTop(int members) {
        exactTop = Limits.checkRange("exactTop", members, 1, Integer.MAX_VALUE);
        return this;
    }

    /**
     * Sets one to eight views, which every write feeds at once. The board itself reads the first. The default is {@link Reset#never()}.
     */
    public LeaderboardBuilder resets(Reset... resets) {
        Limits.checkRange("the number of resets", resets.length, 1, Limits.MAX_RESETS);
        this.resets =
                distinct("resets", Arrays.stream(resets).map(Resets::scheduleOf).toList());
        return this;
    }

    /**
     * Adds views that sum the first view's scores: with {@code BEST} and a daily reset, a weekly total is the sum of each
     * day's best. The first view's periods must nest within each total's. There can be eight views and totals in all.
     *
     * <p>Whatever changes a score in the first view moves the totals by the difference, in the same step. If either period is
     * closed or purged, the write is rejected. {@link Leaderboard#view} reads a total, and it closes, settles and is archived
     * like any view.
     *
     * <p>A total's tie time is that of the latest write that moved it. A season can be a total if its bounds are bounds of the first
     * view. Add such a season more than {@code futureTolerance} and a minute before it starts, or {@code build} refuses it, because it
     * would miss writes.
     */
    public LeaderboardBuilder totals(Reset... totals) {
        Limits.checkRange("the number of totals", totals.length, 1, Limits.MAX_RESETS - 1L);
        this.totals =
                distinct("totals", Arrays.stream(totals).map(Resets::scheduleOf).toList());
        return this;
    }

    /**
     * Keeps each entry's {@link Submission#metadata(String) metadata}. With {@code BEST} it is that of the best submission,
     * in each view. Otherwise it is that of the last one that had any.
     *
     * <p>A total follows the same rule, among the writes that changed the first view. A correction with the same score and other
     * metadata replaces only the metadata. Metadata is on every read, also from snapshots and archives, and is deleted with its entry.
     */
    public LeaderboardBuilder keepMetadata() {
        metadata = true;
        return this;
    }

    /**
     * Keeps a log of each member's submissions and corrections, for {@link Leaderboard#submissions} and {@link Leaderboard#revoke}. A log
     * holds the member's last 1,000 entries, or fewer if they take more than 256 KB.
     *
     * <p>In Redis, an entry takes about 160 bytes, and 50 more for each further view. Its id and its metadata add to that, and so does
     * the metadata that the member had in each view. Each member with a log takes another 200 bytes.
     *
     * @param time how long an entry stays after it has arrived: one minute to ten years
     */
    public LeaderboardBuilder keepSubmissions(Duration time) {
        logKept = Limits.checkLogKept(time);
        return this;
    }

    /**
     * Lets a member make only so many submissions in each period of a reset, which need not be one of the board's views. A
     * submission's time chooses its period, but a time in a later period counts as now. A worse score uses an attempt; a duplicate, a rejection and a correction do not.
     *
     * <p>A period's counts are cleared {@link #closeAfter} its end, or a minute after it. From then on, its submissions are
     * rejected with {@link Rejection#PERIOD_CLOSED}. Each partition counts for itself.
     *
     * <p>The reset can be a calendar reset, {@code Reset.never()} or the board's own seasons. A removal or a ban gives no attempt
     * back. If periods close at the end of their retention, the counts are cleared then. An idle partition is not dropped while it has
     * counts of a period that will end. Counts with {@code Reset.never()} go when it is dropped.
     */
    public LeaderboardBuilder maxAttempts(int attempts, Reset reset) {
        Limits.checkRange("maxAttempts", attempts, 1, Integer.MAX_VALUE);
        this.attempts = new AttemptLimit(attempts, Resets.scheduleOf(reset));
        return this;
    }

    /**
     * Lets points lose half their worth in each half-life, from a second to a century. A score is what the member's points
     * are worth when it is read, rounded to the board's decimals. A time in the future counts as now. Closing the board
     * freezes the scores.
     *
     * <p>It needs {@code SUM}, {@code EXACT}, {@code ORDINAL}, one column and {@link Reset#never()}.
     *
     * <p>A sum keeps 52 bits, however old the board is. After n writes to a member, its score is off by at most (n² + 4n) × 2^−51 of
     * what its largest contribution is worth now, before it is rounded. For 1,000 writes, that is less than one part in two billion. A
     * score beyond 64 bits is shown as the largest value that fits, and keeps its place.
     *
     * <p>Each live read takes one more round trip to learn whether the scores are frozen. A snapshot shows the scores of the moment
     * when it was taken.
     */
    public LeaderboardBuilder halfLife(Duration halfLife) {
        decay = new Decay(Limits.checkRange("halfLife", halfLife, Duration.ofSeconds(1), CENTURY));
        return this;
    }

    /**
     * Closes each period this long after its end; later writes to it are rejected. By default periods stay open, or close after a minute on a board with a {@link #onClose handler}.
     */
    public LeaderboardBuilder closeAfter(Duration grace) {
        this.grace = Limits.checkRange("closeAfter", grace, Duration.ZERO, CENTURY);
        return this;
    }

    /**
     * Adds a handler for every view and partition. It gets the periods that end after its name was first registered,
     * and those that are closed by hand after that. {@link Housekeeping} calls it.
     *
     * <p>To give a new handler an earlier period that is still open, close that period before housekeeping runs. The handler then gets
     * that period, but not the ones before it.
     *
     * @param name what the store knows the handler's progress by; keep it the same across instances and releases
     */
    public LeaderboardBuilder onClose(String name, Settlement.Handler handler) {
        if (handlers.putIfAbsent(Limits.checkText("a handler's name", name), requireNonNull(handler, "handler"))
                != null) {
            throw new IllegalArgumentException("there is a handler named '" + name + "' already");
        }
        return this;
    }

    /**
     * Purges each period this long after its end, but not before it has closed, if it is to, and all its handlers have succeeded. By default everything is kept.
     */
    public LeaderboardBuilder retention(Duration retention) {
        this.retention = Limits.checkRange("retention", retention, Duration.ZERO, CENTURY);
        return this;
    }

    /**
     * Copies each period that has ended and closed into the first of one to eight tiers, and moves it on as it ages. {@link
     * #retention} then says how long the store keeps it, and frees nothing that has no verified copy. Reads find a period
     * wherever it is. Periods close after a minute unless {@link #closeAfter} is set. All time and rolling windows are not
     * archived.
     *
     * <p>A read of an ended period first asks the store whether it still has the period, which takes two more round trips. Each board
     * reads archives on up to eight threads, and up to 1,000 reads can wait. A read throws {@code DefinitionConflictException} if the
     * period was archived with another end, order, rank style, encoding or number of decimals.
     */
    public LeaderboardBuilder archive(Tier... tiers) {
        Limits.checkRange("the number of tiers", tiers.length, 1, 8);
        this.tiers = new Tiers(List.of(tiers));
        return this;
    }

    /**
     * Drops a partition, with all its periods, once it has had no write for this long and its handlers have succeeded. By default partitions stay.
     *
     * <p>Closing a period counts as a write. If you closed a period early, the partition stays until that period's end and its
     * {@code closeAfter} time have passed. On a board with archives, it stays until its periods have ended, been archived and left the
     * store, and it keeps its history. If a write arrives during the drop, either the whole partition stays, or the write goes to a
     * new, empty one.
     */
    public LeaderboardBuilder dropIdlePartitionsAfter(Duration idle) {
        this.idle = Limits.checkRange("dropIdlePartitionsAfter", idle, Duration.ofSeconds(1), CENTURY);
        return this;
    }

    /**
     * Sets the pause between the built-in runs of {@link Housekeeping}, from 10 ms to a day. The default is a minute.
     *
     * <p>The wait for the first run is between half of this time and all of it. The runs use up to four daemon threads for each store.
     * A run costs a few calls for each shard of the board and of every partition. With 256 partitions or more, only one instance makes
     * the run in each interval. The listener hears a run as the call {@code housekeeping}.
     */
    public LeaderboardBuilder housekeepingEvery(Duration interval) {
        housekeepingInterval =
                Limits.checkRange("housekeepingEvery", interval, Duration.ofMillis(10), Duration.ofDays(1));
        return this;
    }

    /** Switches the built-in runs off, for an application that calls {@link Housekeeping#run} from its own scheduler. */
    public LeaderboardBuilder manualHousekeeping() {
        housekeepingInterval = null;
        return this;
    }

    /**
     * Sets how long a dead instance can hold up housekeeping or a {@link Leaderboard#replaceWith replacement}, from 100 ms to an hour. A live one keeps renewing its lease. The default is 30 seconds.
     */
    public LeaderboardBuilder lease(Duration lifetime) {
        lease = Limits.checkRange("lease", lifetime, Duration.ofMillis(100), Duration.ofHours(1));
        return this;
    }

    /**
     * Sets the clock that stamps submissions without a time and tells the current period. The default is the system's,
     * which is checked against the server's before any step that cannot be undone. A clock that is set here is trusted.
     *
     * <p>If the system's clock is more than a minute ahead of the server's, housekeeping fails, and so does a call that would move a
     * rolling window on early. Each time that one handle gives to a submission is later than the one before, unless the clock jumps
     * back by more than a second.
     */
    public LeaderboardBuilder clock(Clock clock) {
        this.clock = requireNonNull(clock, "clock");
        return this;
    }

    /**
     * Sets how long an event id is remembered, on the store's clock, from 1 ms to 366 days. The default is ten minutes.
     * Each id takes about 130 bytes in Redis.
     */
    public LeaderboardBuilder eventIdRetention(Duration retention) {
        eventIdRetention = Limits.checkRange("eventIdRetention", retention, Duration.ofMillis(1), Duration.ofDays(366));
        return this;
    }

    /** Sets how far ahead of the clock a submission's own time may be. The default is one day. */
    public LeaderboardBuilder futureTolerance(Duration tolerance) {
        futureTolerance =
                Limits.checkRange("futureTolerance", tolerance, Duration.ZERO, ChronoUnit.FOREVER.getDuration());
        return this;
    }

    /** Sets the listener that hears the handle's calls and writes. By default there is none. */
    public LeaderboardBuilder listener(LeaderboardListener listener) {
        this.listener = requireNonNull(listener, "listener");
        return this;
    }

    /** Sets where the stages of {@link Leaderboard#async()} complete. The default is the common fork-join pool. */
    public LeaderboardBuilder executor(Executor executor) {
        this.executor = requireNonNull(executor, "executor");
        return this;
    }

    /**
     * Creates the board in the store, or opens it if it exists. Blocks for a few round trips.
     *
     * @throws IllegalArgumentException if the settings cannot be right together, such as {@code DENSE} on several shards.
     *     The message names the two
     * @throws DefinitionConflictException if the board exists with other stored settings
     */
    public Leaderboard build(LeaderboardStore store) {
        List<Schedule> views = distinct(
                "resets and totals",
                Stream.concat(resets.stream(), totals.stream()).toList());
        Limits.checkRange("the number of resets and totals", views.size(), 1, Limits.MAX_RESETS);
        Definition definition = new Definition(
                aggregation,
                orders,
                rankStyle,
                encoding,
                decimals,
                shards,
                cap,
                exactTop,
                views,
                totals.size(),
                metadata,
                attempts,
                decay,
                logKept);
        BoardSettings settings = new BoardSettings(name, definition, options());
        if (settings.ranksTeams()) {
            throw new IllegalArgumentException(
                    "the name " + Limits.quote(name) + " is that of a board of teams, which only Teams.builder builds");
        }
        Combinations.check(definition);
        tiers.checkFor(views, retention);

        BoardHandle handle =
                new BoardHandle(ShardSet.root(StoredBoards.open(settings, store.backend())), Decorator.NONE);

        new Changing(handle.board()).announceLateSeasons();
        handle.housekeeping().schedule();
        return handle;
    }

    Leaderboard open(LeaderboardStore store) {
        Board board = StoredBoards.openStored(name, options(), store.backend())
                .orElseThrow(() -> new LeaderboardException("there is no board '" + name + "'"));
        TeamBoards.membersOf(board).ifPresent(members -> board.losses().showAlso(members.losses()));
        return new BoardHandle(ShardSet.root(board), Decorator.NONE);
    }

    private Options options() {
        MaintenanceSettings maintenance = new MaintenanceSettings(
                graceInForce(),
                retention,
                idle,
                Collections.unmodifiableMap(new LinkedHashMap<>(handlers)),
                tiers,
                housekeepingInterval,
                lease);
        return new Options(clock, eventIdRetention, futureTolerance, listener, executor, maintenance);
    }

    /** A period with totals closes before it is purged. A late write could otherwise start it again and count twice. */
    private @Nullable Duration graceInForce() {
        if (grace != null) {
            return grace;
        }
        if (!handlers.isEmpty() || !tiers.isEmpty()) {
            return MaintenanceSettings.DEFAULT_GRACE;
        }
        return totals.isEmpty() ? null : retention;
    }

    private static List<Schedule> distinct(String setting, List<Schedule> schedules) {
        if (schedules.stream().map(Schedule::toString).distinct().count() < schedules.size()) {
            throw new IllegalArgumentException(setting + " must differ, with all seasons in one, but are " + schedules);
        }
        return schedules;
    }
}
