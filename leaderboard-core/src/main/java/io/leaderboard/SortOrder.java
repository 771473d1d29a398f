package io.leaderboard;

/** Which end of a score column leads. Among equal scores, whoever got there first leads in both directions. */
public enum SortOrder {
    /** Points, steps, gifts. */
    HIGHEST_FIRST,
    /** Lap times, strokes, penalties. */
    LOWEST_FIRST
}
