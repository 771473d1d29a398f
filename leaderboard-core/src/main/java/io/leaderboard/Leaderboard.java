package io.leaderboard;

import java.math.BigDecimal;
import java.util.Collection;
import java.util.List;

/**
 * A ranking together with its writes. Thread-safe; build one handle and share it. It needs no closing.
 *
 * <pre>{@code
 * Leaderboard steps = Leaderboard.builder("steps").build(store);
 * steps.submit("ann", 4_200);
 * RankPage top = steps.top(10);
 * }</pre>
 *
 * <p>A write counts once, even if the connection drops and it is sent again. A write that fails throws a {@link
 * LeaderboardException}, which says whether it {@link LeaderboardException#mayHaveApplied() may have applied}. If so,
 * repeating it is safe only with an {@link Submission#id(String) event id}.
 */
public interface Leaderboard extends Ranking {
    /**
     * Starts the definition of a board.
     *
     * @param name 1 to 256 bytes of valid Unicode, unique in the store
     */
    static LeaderboardBuilder builder(String name) {
        return new LeaderboardBuilder(name);
    }

    /** Returns the board's name. */
    String name();

    /** Submits one whole number for each column, at the time of the board's clock. */
    default SubmitResult submit(String member, long... values) {
        return submit(Submission.of(member, values));
    }

    /** Submits one number for each column, at the time of the board's clock. */
    default SubmitResult submit(String member, BigDecimal... values) {
        return submit(Submission.of(member, values));
    }

    /**
     * Combines a submission with the member's score by the board's {@link Aggregation}.
     *
     * @throws IllegalArgumentException if it has another number of columns than the board, or more decimals
     */
    SubmitResult submit(Submission submission);

    /**
     * Submits any number of events in batches, one member's in the order given. This is not a transaction: each has its
     * own end, and a failure is reported as {@link Outcome#FAILED}, not thrown, so check the results.
     *
     * @return one result for each submission, in the same order
     * @throws IllegalArgumentException as {@link #submit(Submission)} does, before anything is written
     */
    List<SubmitResult> submitAll(Collection<Submission> submissions);

    /** Corrects a member's score to whole numbers; see {@link #set(Submission)}. */
    default SubmitResult set(String member, long... values) {
        return set(Submission.of(member, values));
    }

    /** Corrects a member's score; see {@link #set(Submission)}. */
    default SubmitResult set(String member, BigDecimal... values) {
        return set(Submission.of(member, values));
    }

    /**
     * Replaces a member's score, whatever the aggregation. A submission with a time of its own replaces the tie time
     * too; without one, the same score again changes nothing.
     */
    SubmitResult set(Submission submission);

    /** Removes a member and returns whether it was ranked. Its next submission starts from nothing. */
    boolean remove(String member);

    /** Removes a member and rejects its writes until {@link #unban}. Returns false if it was banned already. */
    boolean ban(String member);

    /** Accepts a member's writes again; its old score does not come back. Returns false if it was not banned. */
    boolean unban(String member);

    /** Returns whether a member is banned. */
    boolean isBanned(String member);

    /**
     * Deletes the board with all its data. From then on its handles, in every process, throw {@link
     * BoardDeletedException}, even after a new board is built under the same name. Safe to repeat.
     */
    void delete();

    /** Returns the same reads and writes without blocking. */
    @Override
    AsyncLeaderboard async();
}
