package io.leaderboard.ingest;

import com.fasterxml.jackson.annotation.JsonValue;
import io.leaderboard.BoardPeriod;
import io.leaderboard.internal.value.JsonShape;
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

    @JsonValue
    private Object json() {
        return new JsonShape()
                .with("member", member())
                .with("period", period())
                .with("growth", growth())
                .with("usualGrowth", usualGrowth())
                .toMap();
    }
}
