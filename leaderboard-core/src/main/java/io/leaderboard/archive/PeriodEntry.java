package io.leaderboard.archive;

import io.leaderboard.BoardPeriod;
import io.leaderboard.RankEntry;

/** A member's place in one period. */
public interface PeriodEntry {
    /** Returns the period. */
    BoardPeriod period();

    /** Returns the member's rank, score and tie time there. */
    RankEntry entry();
}
