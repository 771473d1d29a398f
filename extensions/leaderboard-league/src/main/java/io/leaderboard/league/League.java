package io.leaderboard.league;

import io.leaderboard.Erasure;
import io.leaderboard.Housekeeping;
import io.leaderboard.Leaderboard;
import io.leaderboard.LoggedSubmission;
import io.leaderboard.Rejection;
import io.leaderboard.Submission;
import io.leaderboard.SubmitResult;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/**
 * Members compete in small cohorts of their tier, and the best and the worst of each change tier after every period.
 * Thread-safe; any number of instances can share one. Its methods block, and fail as a {@link Leaderboard}'s do.
 *
 * <pre>{@code
 * League league = League.builder("weekly").tiers("bronze", "silver", "gold").reset(Reset.weekly(zone)).build(store);
 * league.submit("ann", 20);
 * Cohort cohort = league.cohortOf("ann").orElseThrow();
 * }</pre>
 */
public interface League {
    /** Acts on the final standings of cohorts, such as by paying rewards. */
    @FunctionalInterface
    interface Handler {
        /**
         * Settles one cohort. It is given the periods oldest first, on one instance at a time, and the same cohort again
         * until it returns normally. After a crash it can get a cohort that it had finished, so record the cohort's {@link
         * Cohort#id() id} with each reward under a unique constraint.
         */
        void settle(Cohort cohort) throws Exception;
    }

    /** Starts a league with a name of 1 to 240 bytes. */
    static LeagueBuilder builder(String name) {
        return new LeagueBuilder(name);
    }

    /** As {@link #submit(Submission)}, for whole points scored now. */
    default SubmitResult submit(String member, long points) {
        return submit(Submission.of(member, points));
    }

    /**
     * Scores for a member. With its first write that counts in a period, the member takes a seat in the open cohort of its
     * tier. A call with an event id is safe to repeat, also after the reset. A time in an earlier period is rejected
     * with {@link Rejection#PERIOD_CLOSED}, unless a loss of data is waiting for repair. One in the future counts as now.
     * Between seasons, it is rejected with {@link Rejection#OUTSIDE_PERIODS}.
     *
     * <p>If a call fails after its score was written and is not repeated, the member gets its seat when the period closes.
     */
    SubmitResult submit(Submission submission);

    /** As {@link #set(Submission)}, for whole points. */
    default SubmitResult set(String member, long points) {
        return set(Submission.of(member, points));
    }

    /**
     * Replaces a member's score, as {@link Leaderboard#set(Submission)} does. It chooses the period and gives a seat as {@link
     * #submit(Submission)} does.
     */
    SubmitResult set(Submission submission);

    /**
     * Removes a member's score from the current period, and returns whether it had one. The member keeps its seat and its tier, and
     * is not counted in its cohort until it scores again.
     */
    boolean remove(String member);

    /**
     * Returns a member's accepted submissions and corrections, newest first.
     *
     * @throws IllegalStateException if the league does not {@link LeagueBuilder#keepSubmissions keep them}
     */
    List<LoggedSubmission> submissions(String member);

    /**
     * Undoes one submission or correction, as {@link Leaderboard#revoke} does. A member with nothing left is as after {@link #remove}.
     * A period that has ended stays as it is, and so do its moves; {@link #setTier} can undo a move.
     *
     * @return false if it had been revoked already
     */
    boolean revoke(String member, String id);

    /**
     * Returns the member's cohort, if it has joined the current period. If a loss of data leaves an earlier period's moves
     * open, a member gets its cohort only once the loss is repaired or accepted.
     */
    Optional<Cohort> cohortOf(String member);

    /** Returns the tier that the member plays in, or would join, in the current period. Between seasons, it is that of the next. */
    String tierOf(String member);

    /**
     * Sets the tier in which a member next joins a cohort. If it has joined the current period, it stays in its cohort and is paid
     * there, and this tier takes the place of its move. Of several calls the last holds. Safe to repeat.
     *
     * @throws IllegalArgumentException if the current period does not have this tier
     * @throws io.leaderboard.LeaderboardException while a loss of data or a restore leaves the tiers uncertain
     */
    void setTier(String member, String tier);

    /** Removes a member's score and rejects its submissions. It keeps its tier. Returns false if it was banned already. */
    boolean ban(String member);

    /** Lets a member score again. Returns false if it was not banned. */
    boolean unban(String member);

    /** Returns whether a member is banned. */
    boolean isBanned(String member);

    /**
     * Hides a member and rejects its submissions, as {@link Leaderboard#suspend} does. It keeps its seat. If the period ends meanwhile,
     * it is not counted in its cohort, and keeps its tier. Returns false if it was suspended already.
     */
    boolean suspend(String member);

    /** Ends a suspension. If the period is still the same, the member is back in its cohort. Returns false if it was not suspended. */
    boolean reinstate(String member);

    /** Returns whether a member is suspended. */
    boolean isSuspended(String member);

    /**
     * Removes every trace of members, as {@link Leaderboard#erase} does: their scores, seats, tiers and bans. Their seats are not given to
     * others.
     */
    Erasure erase(Collection<String> members);

    /** Returns the upkeep, which stores the new tiers, runs the handlers and purges old cohorts. */
    Housekeeping housekeeping();

    /**
     * Deletes the league, with its cohorts and tiers. It first runs the handlers for the periods that have ended.
     *
     * @throws io.leaderboard.LeaderboardException if a handler is owed a period and fails, or is not this instance's
     */
    void delete();

    /** Returns the calls for members without blocking. */
    AsyncLeague async();
}
