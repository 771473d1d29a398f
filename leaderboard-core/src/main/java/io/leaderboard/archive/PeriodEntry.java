package io.leaderboard.archive;

import com.fasterxml.jackson.annotation.JsonValue;
import io.leaderboard.BoardPeriod;
import io.leaderboard.RankEntry;
import io.leaderboard.internal.value.JsonShape;

/** A member's place in one period. */
public interface PeriodEntry {
    /** Returns the period. */
    BoardPeriod period();

    /** Returns the member's rank, score and tie time there. */
    RankEntry entry();

    @JsonValue
    private Object json() {
        return new JsonShape().with("period", period()).with("entry", entry()).toMap();
    }
}
