package io.leaderboard.internal.maintenance;

import io.leaderboard.internal.catalog.BanList;
import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.catalog.PartitionLife;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.catalog.ShardSetAddress;
import io.leaderboard.internal.change.Changing;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.engine.write.Banning;
import io.leaderboard.internal.spi.StoredKind;
import io.leaderboard.internal.value.Names;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The one list of the work that is recorded first and finished by anyone, in the order in which housekeeping resumes it. */
public enum Job {
    SUSPENDING("suspending or reinstating", "member"),
    BANNING("banning or unbanning", "member"),
    EXTENDING_BANS("taking banned members out of partitions", "board"),
    CHANGING("changing the settings", "change"),
    ANNOUNCING_SEASONS("announcing late seasons", "season"),
    ERASING("erasing", "member"),
    REWRITING_COPIES("rewriting archived copies", "period"),
    ERASING_FROM_LEAGUE("erasing from the league", "member"),
    DELETING("deleting", "partition"),
    // From here on, each shard set has its own records.
    REPLACING("replacing", "ranking"),
    CLOSING("closing periods", "view"),
    FREEING("freeing or restoring", "period"),
    COPYING("copying or restoring a backup", "target"),
    // Only an instance that has the handler, or the archives, can do these.
    SETTLING("settling", "settlement"),
    ARCHIVING("archiving", "period"),

    // The shards keep the progress of these, and they need no lease.
    ORDERING("putting members in order", "period"),
    ROLLING("moving windows on", "window");

    /** Whoever closes periods finishes these first. */
    public static final List<Job> EXCLUDING = List.of(SUSPENDING, BANNING);

    private final String doing;
    private final String unit;

    Job(String doing, String unit) {
        this.doing = doing;
        this.unit = unit;
    }

    /** Goes on with what others have left. Blocks, and returns whether the job waits for the rest of housekeeping. */
    public boolean resume(Board board) {
        switch (this) {
            case SUSPENDING -> new Suspending(board).finishAll();
            case BANNING -> new Banning(board).finishAll();
            case CHANGING -> new Changing(board).finishAbandoned();
            case ANNOUNCING_SEASONS -> new Changing(board).announceLateSeasons();
            case ERASING -> {
                return new Erasing(board).resume();
            }
            // Each is a part of the job before it.
            case EXTENDING_BANS, REWRITING_COPIES -> {}
            // Housekeeping does these when it visits the shard set.
            case DELETING, REPLACING, CLOSING, FREEING, SETTLING, ARCHIVING, ORDERING, ROLLING -> {}
            // These need the league, or the source.
            case ERASING_FROM_LEAGUE, COPYING -> {}
        }
        return false;
    }

    boolean isOfWholeBoard() {
        return compareTo(REPLACING) < 0;
    }

    /** Returns whether any instance that visits a shard set takes its lease for this job. */
    boolean concernsEveryVisitor() {
        return !isOfWholeBoard() && compareTo(SETTLING) < 0;
    }

    /** Names each unit that is left. The name is empty for a member that is being erased. Blocks, unless the job {@link #concernsEveryVisitor}. */
    Stream<String> left(MaintenancePlan plan) {
        Board board = plan.shardSet().board();
        String place = " of " + plan.shardSet();
        return switch (this) {
            case SUSPENDING -> new Suspending(board).unfinished().map(Job::quote);
            case BANNING -> bans(board).pending().keySet().stream().map(Job::quote);
            case EXTENDING_BANS -> Stream.of("").filter(any -> bans(board).reach() == BanList.Reach.NEW_WRITES);
            case CHANGING ->
                Stream.ofNullable(board.state().revision().work())
                        .map(change -> change.committed() ? "committed" : "being prepared");
            case ANNOUNCING_SEASONS -> keys(board, StoredKind.LATE_SEASONS).map(key -> quote(Names.unescape(key)));
            case ERASING -> keys(board, StoredKind.ERASURES).map(key -> "");
            // A record that outlives the erasures is of an archive that was given up.
            case REWRITING_COPIES ->
                new Erasing(board).hasPending()
                        ? keys(board, StoredKind.SUPERSEDED_COPIES).map(key -> "")
                        : Stream.empty();
            case ERASING_FROM_LEAGUE -> keys(board, StoredKind.LEAGUE_ERASURES).map(key -> "");
            case DELETING ->
                board.registration()
                        .partitions()
                        .records()
                        .filter(record -> PartitionLife.isGoing(record.getValue()))
                        .map(record -> quote(ShardSetAddress.nameOf(record.getKey())));
            case REPLACING -> plan.tablesBeingBuilt().stream().map(table -> table + place);
            case CLOSING -> plan.floorsDue().keySet().stream().map(view -> view + place);
            case FREEING -> plan.partial().stream().map(table -> table + place);
            case COPYING -> Stream.of(plan.shardSet().toString()).filter(any -> plan.isBeingCopiedInto());
            case SETTLING ->
                plan.handlers().stream()
                        .sorted()
                        .flatMap(handler -> plan.pending(handler)
                                .map(period -> "handler " + quote(Names.unescape(handler)) + " on period "
                                        + period.span().id() + place));
            case ARCHIVING -> plan.retention().awaitingCopy().stream().map(period -> period.tableName() + place);
            case ORDERING -> new TableUpkeep(plan).toOrder().map(period -> period.tableName() + place);
            case ROLLING -> new TableUpkeep(plan).toRoll().map(window -> window.tableName() + place);
        };
    }

    /** Returns a line such as {@code erasing: 2 members}. */
    String describe(long count) {
        return doing + ": " + count + " " + unit + (count == 1 ? "" : "s");
    }

    @Override
    public String toString() {
        return doing;
    }

    private static BanList.Records bans(Board board) {
        return Futures.await(new BanList(ShardSet.root(board).shards()).read());
    }

    private static Stream<String> keys(Board board, StoredKind kind) {
        return board.records(kind).records().map(Map.Entry::getKey);
    }

    private static String quote(String name) {
        return "'" + name + "'";
    }
}
