package io.leaderboard;

/** What a page lacks because the store is overloaded, cannot be reached or has lost data, because the board keeps only its best members in order, or because a score cannot hold a sum. Later versions may add to these. */
public enum Degradation {
    /** Snapshots are kept longer than usual, so the page may be {@link Freshness#STALE} with no rebuild under way. */
    LONGER_TTL,
    /** Entries beyond some depth are withheld, so the page may be short or empty, or lack its next cursor. */
    DEPTH_CAPPED,
    /** The member's rank was not looked up. Its entry is the snapshot's, and none does not mean that it is unranked. */
    OWN_ENTRY_DROPPED,
    /**
     * The store has lost writes of this board or partition, so scores and bans may be missing. Pages say so until
     * {@link Housekeeping#forgetLostShards()} is called.
     */
    DATA_LOST,
    /**
     * A team on the page has a sum that does not fit a score, and shows the highest or the lowest score instead. Two such teams may be in
     * the wrong order. Nobody is paid from such a score.
     */
    SCORE_CAPPED
}
