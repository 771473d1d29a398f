package io.leaderboard;

/** How a member's submissions combine into one score, and which time breaks its ties. */
public enum Aggregation {
    /**
     * Adds each column. The tie time is the latest among the non-zero submissions, or the earliest if all were zero. A
     * sum that would overflow is rejected.
     */
    SUM,
    /** Keeps the better whole score, never a mix of columns, and the earliest time at which it was reached. */
    BEST,
    /** The last write applied wins, whatever its time. The same score again leaves the tie time alone. */
    LATEST
}
