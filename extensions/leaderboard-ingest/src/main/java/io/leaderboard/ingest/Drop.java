package io.leaderboard.ingest;

import com.fasterxml.jackson.annotation.JsonValue;
import io.leaderboard.Rejection;
import io.leaderboard.internal.value.JsonShape;
import java.util.Optional;

/** An action, or its points on one board, that did not count. Immutable. */
public interface Drop {
    /** Why it did not count. Later versions may add reasons. */
    enum Reason {
        /** A record could not be decoded into an action. */
        UNREADABLE,
        /** A filter objected. */
        FILTERED,
        /** No rule names the action's type. */
        UNKNOWN_TYPE,
        /** A rate limit is used up. */
        RATE_LIMITED,
        /** A filter, a rule or the weight threw or gave something unusable, or the action lacks an attribute that a rule needs. */
        SCORING_FAILED,
        /** Weight and rounding left nothing to add to a sum. */
        NO_POINTS,
        /** A board has counted the action's id already. */
        DUPLICATE,
        /** A board refused the points; the detail names the {@link Rejection}. */
        REJECTED
    }

    /** Returns the action, unless the reason is {@link Reason#UNREADABLE}. */
    Optional<Action> action();

    /** Returns the kind of cause. */
    Reason reason();

    /** Returns the cause in words, such as a filter's objection. */
    String detail();

    @JsonValue
    private Object json() {
        return new JsonShape()
                .with("action", action())
                .with("reason", reason())
                .with("detail", detail())
                .toMap();
    }
}
