package io.leaderboard.ingest;

import io.leaderboard.BoardPeriod;
import java.math.BigDecimal;

/** A top member whose growth is far above its own history. Immutable. */
public interface Suspect {
    /** Returns the member. */
    String member();

    /** Returns the period in which it grew. */
    BoardPeriod period();

    /** Returns what it scored in that period. */
    BigDecimal growth();

    /** Returns what it scored on average in the periods before, to 16 digits. */
    BigDecimal usualGrowth();
}
