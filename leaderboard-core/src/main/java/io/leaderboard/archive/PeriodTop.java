package io.leaderboard.archive;

import io.leaderboard.BoardPeriod;
import io.leaderboard.RankPage;

/** The best members of one period. */
public interface PeriodTop {
    /** Returns the period. */
    BoardPeriod period();

    /** Returns its first page. */
    RankPage page();
}
