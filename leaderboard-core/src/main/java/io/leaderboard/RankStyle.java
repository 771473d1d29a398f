package io.leaderboard;

/** How members with equal scores are numbered. The order of the entries is the same in every style. */
public enum RankStyle {
    /** 1, 2, 3, 4: every member has a rank of its own. */
    ORDINAL,
    /** 1, 2, 2, 4: equal scores share a rank and leave a gap. */
    COMPETITION,
    /** 1, 2, 2, 3: equal scores share a rank and leave no gap. Needs a board with one shard. */
    DENSE
}
