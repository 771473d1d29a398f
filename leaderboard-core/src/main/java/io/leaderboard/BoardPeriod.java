package io.leaderboard;

import com.fasterxml.jackson.annotation.JsonValue;
import io.leaderboard.internal.value.JsonShape;
import java.time.Instant;
import java.util.Optional;

/** The ranking of one period. Equal to another for the same period of the same board or partition. */
public interface BoardPeriod extends Ranking {
    /** Returns the period's name in its view, such as {@code 2024-12-31} or {@code 2025-W01}; see {@link Reset}. */
    String id();

    /** Returns the rule that the period comes from. */
    Reset reset();

    /** Returns the period's first instant, or {@link Instant#MIN} if it has none. */
    Instant start();

    /** Returns the first instant after the period, or {@link Instant#MAX} if it has none. */
    Instant end();

    /** Returns the period or season before. All time and a rolling window have none. No I/O. */
    Optional<BoardPeriod> previous();

    /** Returns the period or season after. All time and a rolling window have none. No I/O. */
    Optional<BoardPeriod> next();

    /**
     * Returns whether writes to the period are rejected, since it was closed or its grace has run out. It is not closed
     * while a Kafka consumer group can still write to it.
     */
    boolean isClosed();

    /**
     * Closes the period now, on every shard and for good, and with it every earlier period of its view. Writes that would
     * reach it are rejected with {@link Rejection#PERIOD_CLOSED}. Handlers run with the next {@link Housekeeping}. Safe to
     * repeat.
     *
     * @throws IllegalStateException if the period has not begun, or is a rolling window or the time between seasons
     */
    void close();

    /**
     * Replaces a member's score in this period of this view and no other, apart from the totals that are made from it. A submission's own
     * time replaces the tie time. A closed period rejects it.
     *
     * <p>In a rolling window, the submission's time chooses the step.
     *
     * @throws IllegalStateException if this is a period of a total
     */
    SubmitResult set(Submission submission);

    /**
     * Removes a member from this period, unless it is closed, and takes its score there off the totals. Returns whether it did.
     *
     * @throws IllegalStateException if this is a period of a total
     */
    boolean remove(String member);

    // Only what names the period: the rest needs the store, or leads on to other periods.
    @JsonValue
    private Object json() {
        return new JsonShape()
                .with("id", id())
                .with("reset", reset())
                .with("start", start().equals(Instant.MIN) ? null : start())
                .with("end", end().equals(Instant.MAX) ? null : end())
                .toMap();
    }
}
