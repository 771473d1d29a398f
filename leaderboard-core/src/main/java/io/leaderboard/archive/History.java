package io.leaderboard.archive;

import io.leaderboard.Ranking;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * Queries over the periods of one view, wherever each is kept. They also work on a board without archives. Thread-safe;
 * every method blocks.
 *
 * <p>A range takes in every period that has an instant at or after {@code from} and before {@code to}, the running one
 * included, up to 10,000 periods. Results are oldest first.
 */
public interface History {
    /** Returns a member's entry in each period of a range in which it is ranked. */
    List<PeriodEntry> entries(String member, Instant from, Instant to);

    /** Returns a member's best rank in a range; of several equal ones, the earliest. */
    Optional<PeriodEntry> bestRank(String member, Instant from, Instant to);

    /** As {@link #bestRank(String, Instant, Instant)}, for the time up to now on the board's clock. */
    Optional<PeriodEntry> bestRank(String member, Duration last);

    /** Returns the best entries of each period of a range that has any. {@code count} × periods is at most 100,000. */
    List<PeriodTop> top(int count, Instant from, Instant to);

    /**
     * Returns the newest period that an archive has. Neither this call nor the ranking's reads touch the store, so it suits
     * a snapshot cache's fallback.
     */
    Optional<Ranking> latestArchived();

    /**
     * Copies the archived period that holds a time back into the store, which then answers its reads. It stays closed and
     * archived, no handler is run for it, and housekeeping frees it again later. Safe to repeat.
     *
     * @param keepFor how long from now the store keeps it at least
     * @throws io.leaderboard.LeaderboardException if no archive has the period
     */
    void restore(Instant time, Duration keepFor);

    /**
     * Deletes the periods of a range from every archive, for good. Deleting a board or a partition does not. An original
     * that the store still has is archived again before it is freed.
     */
    void erase(Instant from, Instant to);
}
