package io.leaderboard.internal.spi;

/** How a copy or a backup exports a {@link StoredKind}, and how it is loaded into a board that may have some of its own. */
public enum Transfer {
    /** It is not exported, because it means something only where it is, or the target makes its own. */
    NEVER,
    /** It stands in the header, and the target must agree with it. */
    SETTINGS,
    /** Each partition is exported in turn, and the target lists it when it is written. */
    PARTITIONS,
    /** The rows of each table. A copy replaces the target's, and a restore combines them by the board's rules. */
    ROWS,
    /** Rows of suspended members. They are exported as rows of their tables, and the target sets them aside again. */
    SUSPENDED_ROWS,
    /** A copy reads these as rows. A backup leaves them where they are. */
    ARCHIVED_ROWS,
    /** The target bans the members. */
    BANS,
    /** Counts by member. A copy replaces the target's, and a restore adds them. */
    COUNTS,
    /** Each member's log. A copy replaces the target's, and a restore puts it ahead of that. */
    LOGS,
    /** Keys with the time that they have left. They go to each shard that can have their member. */
    LIFETIMES,
    /** Positions in a log. Each shard takes the highest of those shards that can have had its members. */
    MARKS,
    /** It is never loaded. A restore uses it to tell a shard that still has the backup's data. */
    IDENTITY,
    /** The cohorts of each period. */
    SEATS,
    /** The teams of each member. A copy replaces the target's, and a restore puts them ahead of those. */
    MEMBERSHIPS,
    /** A board of its own, which follows in the same export. */
    SECOND_BOARD,
    /** A record that is stored unless the target has one. */
    IF_ABSENT,
    /** The same, but only from a backup into a board of the same name, because the record is about archives that no other has. */
    IF_ABSENT_IN_BACKUP,
    /** A number. The higher one holds. */
    HIGHEST,
    /** The same, but only into a board of the same name, which has the same archives. */
    HIGHEST_UNDER_SAME_NAME,
    /** The target closes the same periods. */
    FLOOR,
    /** A handler's progress. The further one holds. */
    PROGRESS,
    /** The earlier registration holds. A copy leaves out the handlers that its target does not have. */
    DECLARATION,
    /** The target suspends the member. */
    SUSPENSION,
    /** The target makes the ban. */
    PENDING_BAN,
    /** The target takes it over, so that a settlement keeps its key. */
    NAME_MARK
}
