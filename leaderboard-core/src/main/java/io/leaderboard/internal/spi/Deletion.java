package io.leaderboard.internal.spi;

/** How a {@link StoredKind} goes when its board is deleted. A deletion takes these steps in this order. */
public enum Deletion {
    /** It expires within a short time. */
    EXPIRES,
    /** Other boards share it, so it stays. */
    SHARED,
    /** It stays where it is, but no later board of the name reads it. */
    HIDDEN,
    /** It is a board, which its league or its members' board deletes first. */
    AS_A_BOARD,
    /** It goes with its shard. */
    WITH_SHARD,
    /** The seats of each period are dropped. */
    DROP_SEATS,
    /** The roster of a board of teams is dropped. */
    DROP_ROSTER,
    /** The board's snapshots in its own store are dropped. Those in another store expire, and no later board reads them. */
    DROP_SNAPSHOTS,
    /** It goes with the ledger, which lists the rest and so is cleared last. */
    WITH_LEDGER,
    /** A line without settings stays, so that old handles can tell a deletion from a loss. */
    LEAVES_A_LINE
}
