package io.leaderboard.internal.spi;

import static io.leaderboard.internal.spi.Place.Scope.BOARD;
import static io.leaderboard.internal.spi.Place.Scope.SHARD_SET;
import static io.leaderboard.internal.spi.Place.Scope.WORK;
import static io.leaderboard.internal.spi.Place.Split.BY_MEMBER;
import static io.leaderboard.internal.spi.Place.Split.NOTHING;
import static io.leaderboard.internal.spi.Place.Split.WHOLE;

import io.leaderboard.internal.spi.Place.Elsewhere;
import io.leaderboard.internal.spi.Place.InLedger;
import io.leaderboard.internal.spi.Place.InOwnKeys;
import io.leaderboard.internal.spi.Place.InShard;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Everything that a board stores. Splitting, copying, backing up, erasing, deleting and checking go through this list, and have
 * none of their own. An export takes the kinds in this order. docs/internals/storage.md has the format of each.
 */
@SuppressWarnings("ImmutableEnumChecker") // A place is a record of immutable lists.
public enum StoredKind {
    DEFINITION(new InOwnKeys("{boards}"), Transfer.SETTINGS, Erase.NO_IDS, Deletion.LEAVES_A_LINE),

    // Records of the whole board.
    SEASONS(BOARD, "seasons", Transfer.SETTINGS, Erase.NO_IDS),
    PARTITIONS(BOARD, "partition:", Transfer.PARTITIONS, Erase.NO_IDS),
    HANDLERS(BOARD, "handler:", Transfer.DECLARATION, Erase.NO_IDS),
    USE_OF_ARCHIVES(BOARD, "archived", Transfer.IF_ABSENT_IN_BACKUP, Erase.NO_IDS),
    FURTHER_TIERS(BOARD, "tier:", Transfer.IF_ABSENT_IN_BACKUP, Erase.NO_IDS),
    IMPORTS(BOARD, "imported:", Transfer.IF_ABSENT, Erase.DIGESTS),
    PARTITION_MARKS(WORK, "deleted:", Transfer.HIGHEST_UNDER_SAME_NAME, Erase.NO_IDS),
    SEARCHES(WORK, "searched:", Transfer.NEVER, Erase.NO_IDS),
    LAST_ERASURE(WORK, "erased:", Transfer.NEVER, Erase.NO_IDS),
    SUSPENSIONS(WORK, "suspended:", Transfer.SUSPENSION, Erase.END_SUSPENSION),
    REACH_OF_BANS(WORK, "bans:reach", Transfer.NEVER, Erase.NO_IDS),
    PENDING_BANS(WORK, "bans:pending/", Transfer.PENDING_BAN, Erase.LIFT_BAN),
    EXCLUSIONS_VERSION(WORK, "suspensions:", Transfer.NEVER, Erase.NO_IDS),
    EXCLUSIONS_LOG(WORK, "exclusions:", Transfer.NEVER, Erase.REWRITE_LOG),
    LATE_SEASONS(WORK, "late-season:", Transfer.NEVER, Erase.NO_IDS),
    ERASURES(WORK, "erasing:", Transfer.IF_ABSENT, Erase.AFTER_ITS_WORK),
    SUPERSEDED_COPIES(WORK, "superseded:", Transfer.IF_ABSENT_IN_BACKUP, Erase.NO_IDS),
    CONSUMER_GROUPS(WORK, "feed:", Transfer.IF_ABSENT, Erase.NO_IDS),
    HORIZON(WORK, "feeds:", Transfer.HIGHEST, Erase.NO_IDS),
    RESUME_OFFSETS(WORK, "resume:", Transfer.HIGHEST, Erase.NO_IDS),
    LEFT_TOPICS(WORK, "left:", Transfer.IF_ABSENT, Erase.NO_IDS),
    LOSSES(WORK, "lost:", Transfer.NEVER, Erase.NO_IDS),
    EXCUSED_LOSSES(WORK, "losses:", Transfer.NEVER, Erase.NO_IDS),
    DROPPED_PARTITIONS(WORK, "dropped:", Transfer.NEVER, Erase.NO_IDS),
    PAID_PERIODS(WORK, "rewards:", Transfer.HIGHEST, Erase.NO_IDS),
    LAST_DELETION(WORK, "names:", Transfer.HIGHEST, Erase.NO_IDS),
    SOURCES(WORK, "source:", Transfer.NEVER, Erase.NO_IDS),
    LEAGUE_ERASURES(WORK, "league-erasing:", Transfer.IF_ABSENT, Erase.AFTER_ITS_WORK),
    LEAGUE_ARRIVALS(WORK, "league-arriving:", Transfer.IF_ABSENT, Erase.LEAVE_LEAGUE),

    // The shards.
    BIRTH(InShard.fields(WHOLE, "born:"), Transfer.IDENTITY, Erase.NO_IDS),
    BANS(InShard.fields(BY_MEMBER, "b:", "bans"), Transfer.BANS, Erase.WRITE),
    RANKINGS(
            new InShard(
                    BY_MEMBER,
                    List.of("ranks", "index", "sample", "scores", "steps", "due", "metadata"),
                    List.of("tables"),
                    List.of("t:", "e:", "o:", "d:")),
            Transfer.ROWS,
            Erase.WRITE),
    SUSPENDED_ROWS(InShard.fields(BY_MEMBER, "s:"), Transfer.SUSPENDED_ROWS, Erase.WRITE),
    ARCHIVED_PERIODS(new Elsewhere(), Transfer.ARCHIVED_ROWS, Erase.REWRITE_ARCHIVES, Deletion.HIDDEN),
    ATTEMPTS(new InShard(BY_MEMBER, List.of("counts"), List.of(), List.of()), Transfer.COUNTS, Erase.WRITE),
    SUBMISSIONS(new InShard(BY_MEMBER, List.of(), List.of("submissions"), List.of()), Transfer.LOGS, Erase.WRITE),
    /** A target makes its own from the {@link #SUBMISSIONS}. */
    LOGGED_MEMBERS(
            new InShard(BY_MEMBER, List.of(), List.of("logged"), List.of("logged")), Transfer.NEVER, Erase.WRITE),
    EVENT_IDS(
            new InShard(WHOLE, List.of(), List.of("events"), List.of("eventsUntil")),
            Transfer.LIFETIMES,
            Erase.DIGESTS),
    MARKS(InShard.fields(WHOLE, "m:"), Transfer.MARKS, Erase.NO_IDS),

    REJECTIONS(InShard.fields(WHOLE, "r:"), Transfer.NEVER, Erase.NO_IDS),
    /** A target gets these from the {@link #FLOORS} in the ledger. */
    SHARD_FLOORS(InShard.fields(WHOLE, "f:"), Transfer.NEVER, Erase.NO_IDS),
    SHARD_STATE(
            new InShard(
                    NOTHING,
                    List.of(),
                    List.of("state"),
                    List.of("owner", "status", "version", "written", "suspensions", "w:", "sweep")),
            Transfer.NEVER,
            Erase.NO_IDS),
    CHANGE_FEED(InShard.fields(NOTHING, "feed", "feedKept", "c:"), Transfer.NEVER, Erase.TRIM_FEED),
    SPLIT_NOTES(
            new InShard(NOTHING, List.of(), List.of("changed", "loaded"), List.of("round", "copy")),
            Transfer.NEVER,
            Erase.AFTER_ITS_WORK),

    // Records of the board's own shards, or of one partition.
    LEDGER_ID(SHARD_SET, "id", Transfer.NEVER, Erase.NO_IDS),
    NAME_MARK(SHARD_SET, "reused", Transfer.NAME_MARK, Erase.NO_IDS),
    FORGOTTEN(SHARD_SET, "forgotten:", Transfer.NEVER, Erase.NO_IDS),
    ASKED_PERIODS(SHARD_SET, "asked:", Transfer.IF_ABSENT, Erase.NO_IDS),
    SETTLEMENTS(SHARD_SET, "settled:", Transfer.PROGRESS, Erase.AFTER_ITS_WORK),
    FLOORS(SHARD_SET, "closed:", Transfer.FLOOR, Erase.NO_IDS),
    ARCHIVE_STATES(SHARD_SET, "archive:", Transfer.IF_ABSENT_IN_BACKUP, Erase.NO_IDS),
    BUILDS(SHARD_SET, "build:", Transfer.NEVER, Erase.NO_IDS),
    COPY_HOLDS(SHARD_SET, "copying:", Transfer.NEVER, Erase.NO_IDS),
    /** The rules among these are not only added if absent: {@code LeagueRulesTransfer} combines them. */
    LEAGUE(SHARD_SET, "league:", Transfer.IF_ABSENT, Erase.NO_IDS),
    TEAMS(SHARD_SET, "teams:", Transfer.IF_ABSENT, Erase.NO_IDS),
    TEAMS_FOLLOWED(SHARD_SET, "followed:", Transfer.NEVER, Erase.NO_IDS),

    // Keys of their own, the second board of a league, and the boards of teams.
    SEATS(new InOwnKeys(":seats"), Transfer.SEATS, Erase.LEAVE_LEAGUE, Deletion.DROP_SEATS),
    LEAGUE_TIERS(new Elsewhere(), Transfer.SECOND_BOARD, Erase.LEAVE_LEAGUE, Deletion.AS_A_BOARD),
    MEMBERSHIPS(new InOwnKeys(":roster"), Transfer.MEMBERSHIPS, Erase.LEAVE_TEAMS, Deletion.DROP_ROSTER),
    TEAM_RANKINGS(new Elsewhere(), Transfer.SECOND_BOARD, Erase.NO_IDS, Deletion.AS_A_BOARD),
    SNAPSHOTS(new InOwnKeys(":snapshot"), Transfer.NEVER, Erase.DROP_SNAPSHOTS, Deletion.DROP_SNAPSHOTS),
    SNAPSHOT_INDEX(new InOwnKeys(":snapshot-index"), Transfer.NEVER, Erase.DROP_SNAPSHOTS, Deletion.DROP_SNAPSHOTS),
    LEASES(new InOwnKeys(":lease"), Transfer.NEVER, Erase.NO_IDS, Deletion.EXPIRES),
    QUOTAS(new InOwnKeys(":quota"), Transfer.NEVER, Erase.DIGESTS, Deletion.EXPIRES),
    CHECKPOINTS(new InOwnKeys(":checkpoints"), Transfer.NEVER, Erase.NO_IDS, Deletion.SHARED),
    FRIENDS(new InOwnKeys(":friends"), Transfer.NEVER, Erase.OWN_CALL, Deletion.SHARED),
    STORE_ID(new InOwnKeys("{store}"), Transfer.NEVER, Erase.NO_IDS, Deletion.SHARED);

    private final Place place;
    private final Transfer transfer;
    private final Erase erase;
    private final Deletion deletion;

    StoredKind(Place place, Transfer transfer, Erase erase, Deletion deletion) {
        this.place = place;
        this.transfer = transfer;
        this.erase = erase;
        this.deletion = deletion;
    }

    StoredKind(InShard place, Transfer transfer, Erase erase) {
        this(place, transfer, erase, Deletion.WITH_SHARD);
    }

    StoredKind(Place.Scope scope, String name, Transfer transfer, Erase erase) {
        this(new InLedger(scope, name), transfer, erase, Deletion.WITH_LEDGER);
    }

    /** Returns the kind of a record in a board's ledger, or nothing if no kind declares it. */
    public static Optional<StoredKind> ofRecord(String key) {
        return Stream.of(values())
                .filter(kind -> kind.place instanceof InLedger records && records.has(key))
                .findAny();
    }

    /** Returns the names that all kinds in a shard have of one sort, such as their fields. */
    public static List<String> inShard(Function<InShard, List<String>> names) {
        return Stream.of(values())
                .flatMap(kind -> kind.place instanceof InShard own ? names.apply(own).stream() : Stream.empty())
                .toList();
    }

    /** Returns the answers that the kinds give to one question, each once and in the order of its enum. */
    public static <T extends Enum<T>> List<T> steps(Function<StoredKind, T> question) {
        return Stream.of(values()).map(question).distinct().sorted().toList();
    }

    public Place place() {
        return place;
    }

    public InShard shardPlace() {
        return (InShard) place;
    }

    public InLedger ledgerPlace() {
        return (InLedger) place;
    }

    public Transfer transfer() {
        return transfer;
    }

    public Erase erase() {
        return erase;
    }

    public Deletion deletion() {
        return deletion;
    }
}
