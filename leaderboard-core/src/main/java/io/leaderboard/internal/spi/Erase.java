package io.leaderboard.internal.spi;

/** How a member is erased from a {@link StoredKind}. An erasure takes these steps in this order. */
public enum Erase {
    /** It holds no member's id. */
    NO_IDS,
    /** It holds only digests of ids, which expire. */
    DIGESTS,
    /** It belongs to no board, and has a call of its own. */
    OWN_CALL,

    /** The ban is lifted in every process. */
    LIFT_BAN,
    /** A write removes it from the member's shard. */
    WRITE,
    /** The notes up to that write are removed, once mirrors have had time to read them. */
    TRIM_FEED,
    /** Archived periods are written again without the member. */
    REWRITE_ARCHIVES,
    /** The suspension ends, and its scores do not come back. */
    END_SUSPENSION,
    /** The id is taken off the log's steps. */
    REWRITE_LOG,
    /** It holds an id only while some work is under way, which the erasure waits for. */
    AFTER_ITS_WORK,
    /** The member leaves its teams. Its former teams are forgotten once no closed period has it any more. */
    LEAVE_TEAMS,
    /** Every snapshot of the board is dropped. */
    DROP_SNAPSHOTS,
    /** The league takes the member off its seats and its tier, once its board of scores is done. */
    LEAVE_LEAGUE
}
