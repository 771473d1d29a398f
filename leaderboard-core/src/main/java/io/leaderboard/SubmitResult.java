package io.leaderboard;

import com.fasterxml.jackson.annotation.JsonValue;
import io.leaderboard.internal.value.JsonShape;
import java.util.Optional;

/** How one submission ended. Immutable. With several views, it describes the first that keeps a ranking for its time. */
public interface SubmitResult {
    /** Returns the member that the submission was for. */
    String member();

    /** Returns what became of the submission. */
    Outcome outcome();

    /**
     * Returns the member's score right after the submission. Empty if the member has none, if the submission failed, or
     * if its value or time was rejected without asking the store.
     */
    Optional<Score> score();

    /** Returns the member's score right before the submission. Empty for a new member, and whenever {@link #score} is. */
    Optional<Score> previousScore();

    /** Returns the reason, if the outcome is {@link Outcome#REJECTED}. */
    Optional<Rejection> rejection();

    /** Returns the cause, if the outcome is {@link Outcome#FAILED}. */
    Optional<LeaderboardException> failure();

    @JsonValue
    private Object json() {
        return new JsonShape()
                .with("member", member())
                .with("outcome", outcome())
                .with("score", score())
                .with("previousScore", previousScore())
                .with("rejection", rejection())
                .with("failure", failure())
                .toMap();
    }
}
