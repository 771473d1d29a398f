package io.leaderboard;

/** How {@code score × 10^13 + (10^13 − epochMillis)}, the number that orders a board, is stored. */
public enum ScoreEncoding {
    /**
     * Both terms as separate digits. Any {@code long} in up to five columns; ties resolved to the nanosecond for the
     * years 1678 to 2261, then by id, ascending by UTF-8 bytes.
     */
    EXACT,
    /**
     * The number itself as a sorted-set score, which any Redis client can read, in about half the memory. One column
     * within ±10^12, counted without the decimal point, and times in the years 2002 to 2254. Scores are exact; times
     * are resolved to 1 ms up to a score of 899, 16 ms at 10^4, 2 s at 10^6 and 35 min at 10^9. Members that are still
     * tied are ordered by id, descending.
     *
     * <p>{@code achievedAt()} returns the rounded time. A sum does not remember that all its submissions were zero, so the time of a
     * first submission of zero counts like that of any other.
     */
    PACKED
}
