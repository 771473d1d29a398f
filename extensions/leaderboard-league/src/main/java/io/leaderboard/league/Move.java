package io.leaderboard.league;

/** Where a member goes at the end of a period. */
public enum Move {
    /** One tier up. */
    PROMOTED,
    /** Nowhere. */
    STAYS,
    /** One tier down. */
    DEMOTED
}
