package io.leaderboard;

import com.fasterxml.jackson.annotation.JsonValue;
import io.leaderboard.internal.value.JsonShape;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;

/** A member's place in a ranking. Immutable; equal to another entry with the same member, rank, score and time. */
public interface RankEntry {
    /** Returns the member's id. */
    String member();

    /** Returns the rank, counted from 1 in the board's {@link RankStyle}. */
    long rank();

    /**
     * Returns how far {@link #rank()} may be from the true rank, in either direction. It is 0 wherever the rank was
     * counted, which is always unless the board has an {@link LeaderboardBuilder#exactTop exact top} or a cache estimates
     * ranks. A rank from such a cache is as old as its snapshot, and the margin does not cover later writes.
     */
    long rankMargin();

    /** Returns the score. */
    Score score();

    /** Returns the time that breaks the member's ties. With {@link ScoreEncoding#PACKED} it is approximate. */
    Instant achievedAt();

    /** Returns the {@link Submission#metadata(String) metadata} of the submission that set the score, if it had any. */
    Optional<String> metadata();

    /** Returns what a snapshot cache's look-up gave for the member, such as a name and an avatar; otherwise nothing. */
    default Map<String, String> details() {
        return Map.of();
    }

    @JsonValue
    private Object json() {
        return new JsonShape()
                .with("member", member())
                .with("rank", rank())
                .with("rankMargin", rankMargin())
                .with("score", score())
                .with("achievedAt", achievedAt())
                .with("metadata", metadata())
                .with("details", details())
                .toMap();
    }
}
