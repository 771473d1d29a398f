package io.leaderboard.archive;

import com.fasterxml.jackson.annotation.JsonValue;
import io.leaderboard.BoardPeriod;
import io.leaderboard.RankPage;
import io.leaderboard.internal.value.JsonShape;

/** The best members of one period. */
public interface PeriodTop {
    /** Returns the period. */
    BoardPeriod period();

    /** Returns its first page. */
    RankPage page();

    @JsonValue
    private Object json() {
        return new JsonShape().with("period", period()).with("page", page()).toMap();
    }
}
