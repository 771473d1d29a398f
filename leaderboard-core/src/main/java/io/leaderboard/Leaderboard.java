package io.leaderboard;

import java.math.BigDecimal;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A ranking together with its writes. Thread-safe; build one handle and share it. It needs no closing.
 *
 * <pre>{@code
 * Leaderboard steps = Leaderboard.builder("steps").build(store);
 * steps.submit("ann", 4_200);
 * RankPage top = steps.top(10);
 * }</pre>
 *
 * <p>A write reaches every {@link LeaderboardBuilder#resets reset} of the board at once, in the period of its time. The
 * board itself reads the first.
 *
 * <p>A write counts once, even if the connection drops and it is sent again. A write that fails throws a {@link
 * LeaderboardException}, which says whether it {@link LeaderboardException#mayHaveApplied() may have applied}. If so,
 * repeating it is safe only with an {@link Submission#id(String) event id}.
 */
public interface Leaderboard extends BoardView {
    /**
     * Starts the definition of a board.
     *
     * @param name 1 to 256 bytes of valid Unicode, unique in the store
     */
    static LeaderboardBuilder builder(String name) {
        return new LeaderboardBuilder(name);
    }

    /**
     * Opens a board with its stored settings, for tools. It creates nothing, writes nothing and starts no housekeeping. The handle has the
     * builder's defaults for all else: no handlers, archives, retention or listener. A board whose deletion was cut short can be opened too, so
     * that {@link #delete} can finish it.
     *
     * @throws LeaderboardException if the store has no board of this name
     */
    static Leaderboard open(LeaderboardStore store, String name) {
        return new LeaderboardBuilder(name).manualHousekeeping().open(store);
    }

    /** Returns the board's name. */
    String name();

    /**
     * Returns the stored settings, as this handle knows them, by their names in the builder: {@code shards} may give {@code 4}. The values are
     * in their stored form. No I/O.
     */
    Map<String, String> settings();

    /** Returns the board's resets and then its totals, for {@link #view}. No I/O. */
    List<Reset> resets();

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
     * Submits as {@link #submit(Submission)} does, and then reads the member's rank and its neighbours. Past the edge of an {@link
     * LeaderboardBuilder#exactTop exact top}, ranks are estimates and there are no neighbours.
     *
     * <p>It costs two more round trips than a plain submission, or about three with several shards or dense ranks, and none on a
     * mirror. If another write of the member comes before the reading, {@code entry()} and {@code ahead()} show it, but
     * {@code overtaken()} has only those whom this write has passed.
     *
     * @throws LeaderboardException that {@link LeaderboardException#mayHaveApplied() may have applied}, if only the reading fails
     */
    RankedResult submitAndRank(Submission submission);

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
     * too; without one, the same score again changes nothing. Every view gets this score, and in a rolling window it
     * takes the place of all the member's steps.
     *
     * @throws IllegalStateException on a {@code SUM} board with several resets, whose sums it would all overwrite; use
     *     {@link BoardPeriod#set} there
     */
    SubmitResult set(Submission submission);

    /**
     * Removes a member from every view's current period, unless that is closed, and returns whether it was in any.
     *
     * <p>The board still remembers the member's event ids, and gives no attempt back. The member's score is taken off the totals, and
     * the member leaves a total that is then 0. If a total is closed, the call does nothing.
     */
    boolean remove(String member);

    /**
     * Returns a member's accepted submissions and corrections, newest first. Each partition has logs of its own.
     *
     * <p>Removals have entries too, but duplicates and rejected writes do not.
     *
     * @throws IllegalStateException if the board does not {@link LeaderboardBuilder#keepSubmissions keep them}
     */
    List<LoggedSubmission> submissions(String member);

    /**
     * Makes every open period as it would be if a submission or correction had never come, and gives its attempt back. Closed periods
     * stay as they are. The id stays counted, so a late repeat is a {@link Outcome#DUPLICATE}. It works for a suspended member too. Safe to repeat.
     *
     * <p>An earlier score returns even if it is older than the log, but not if a ban or {@code keepBest} has taken it away. Open
     * totals are mended even if they were made from a closed period. If the id has counted twice, both entries are revoked.
     *
     * <p>The score without the submission cannot be known if {@code replaceWith} has replaced the score since, if the sum would
     * overflow, or if a copy has overwritten the score and brought no log. Nor can it be known if the member scored between a loss and
     * a restore, and the submission is older than the restore. The call also fails if the member writes so often that 100 tries fail.
     * Suspend the member then, and revoke again.
     *
     * @param id an {@link LoggedSubmission#id() id} in the member's {@link #submissions log}
     * @return false if it had been revoked already
     * @throws LeaderboardException if the log does not have the id, or the score without it cannot be known; nothing is changed then
     * @throws IllegalStateException if the board keeps no log
     */
    boolean revoke(String member, String id);

    /**
     * Removes a member from every period that is not closed, and rejects its writes until {@link #unban}.
     * On the board itself, the ban holds in every partition and every process when the call returns, and the call visits each
     * partition for that. On a partition, it holds only there. Safe to repeat. Returns false if it was banned already.
     *
     * <p>On a board without partitions, a ban takes three store calls. Otherwise it takes up to four for each partition, and calls of
     * one handle that overlap share these visits. A handle that writes to partitions keeps the board's banned ids in memory.
     *
     * <p>If the call fails on a board with partitions, the ban either does nothing or is finished by the next housekeeping, and no
     * period closes before that. Any other ban that fails must be repeated, and the exception says so.
     */
    boolean ban(String member);

    /**
     * Lifts a ban that was made on this board or partition; the old score does not come back. Returns false if there was none.
     */
    boolean unban(String member);

    /** Returns whether a member is banned. On a partition, a ban on the whole board counts too. */
    boolean isBanned(String member);

    /**
     * Takes a member out of every open period of the board and of all its partitions, and rejects its writes until {@link #reinstate}. Its
     * scores are kept aside. When the call returns, this holds in every process. It visits each partition, and is safe to repeat.
     *
     * <p>It takes up to four store calls for each partition. If it fails or its process dies, the next housekeeping finishes it. No
     * period closes before the suspension has reached it.
     *
     * @return false if it was suspended already
     * @throws LeaderboardException if 10,000 members are suspended
     */
    boolean suspend(String member);

    /**
     * Ends a suspension. The member gets its scores, tie times and metadata back in the periods that are still open. Safe to repeat.
     *
     * @return false if it was not suspended
     */
    boolean reinstate(String member);

    /** Returns whether a member is suspended. */
    boolean isSuspended(String member);

    /**
     * Removes every trace of up to 10,000 members from the board, all its partitions and its archives, also from closed periods. Those below
     * move up, and handlers do not run again. It visits each partition, and is safe to repeat. If it fails, {@link Housekeeping} goes on with
     * it. A member that writes afterwards starts again.
     *
     * <p>Event ids and rate limits hold only digests of the id, and expire. On a mirrored board, the call takes a quarter of a second
     * longer, so that mirrors drop the members. If housekeeping is running on a board or partition, the call waits for one lease, and
     * then leaves its closed periods pending. If the store has lost the board's records, the erasure stays pending on a handle from
     * {@code open}, or if the Redis user lacks {@code +scan}.
     *
     * <p>An archived period that holds a member is rewritten as a new copy. A tier with {@code keepBest} is filled up from a fuller
     * copy if there is one. If there is none, the period keeps fewer rows, and its total still counts erased members who were below
     * the cap.
     *
     * @return whether anything is left pending, such as a period that a handler has yet to finish
     */
    default Erasure erase(Collection<String> members) {
        return erase(members, ignored -> {});
    }

    /** As {@link #erase(Collection)}, and reports each partition on the calling thread. */
    Erasure erase(Collection<String> members, Consumer<Progress> progress);

    /**
     * Returns how many more submissions the member may make in the current period of {@link LeaderboardBuilder#maxAttempts}.
     * On a board without that limit, it is {@link Integer#MAX_VALUE}.
     */
    int attemptsLeft(String member);

    /**
     * Deletes the board with all its data. From then on its handles, in every process, throw {@link
     * BoardDeletedException}, even after a new board is built under the same name. Safe to repeat.
     *
     * <p>On a partition, drops that partition alone, with its periods, bans and event ids. Its handles stay usable, and the next write starts it afresh.
     *
     * <p>Archived periods stay in their archives, but no later board or partition of the name reads them.
     *
     * <p>Handlers first get the periods that are closed or have ended, on the calling thread.
     *
     * <p>The call fails if a handler that is owed a period fails or is not this instance's, or if a consumer group is behind. A
     * handler may delete the partition that it is settling. If a deletion is interrupted, the next {@code delete} or {@code build}
     * finishes it.
     *
     * @throws LeaderboardException if such a period cannot be settled; nothing is deleted then
     */
    void delete();

    /**
     * Returns the board as one of its resets sees it. Any {@link Reset#season} stands for the board's seasons. No I/O, unless the handle does not know the reset.
     *
     * @throws IllegalArgumentException if the board does not have this reset
     */
    BoardView view(Reset reset);

    /**
     * Returns a board with the same settings and members of its own, such as a room's. No I/O: a partition is stored from its first write on.
     *
     * @param name 1 to 256 bytes of valid Unicode
     * @throws IllegalStateException if this is a partition itself
     */
    Leaderboard partition(String name);

    /** Returns the partition's name, if this is one. {@link #name()} is the board's. */
    Optional<String> partitionName();

    /** Returns the names of the stored partitions, fetched a page at a time. The stream needs no closing. */
    Stream<String> partitions();

    /**
     * Builds a whole ranking beside the current period's, then swaps it in. Each read shows the old ranking or the new, never a mix. Writes made during the build go with the old one.
     *
     * <p>Submissions combine by the board's aggregation, their times only break ties, and banned and suspended members are left out. It takes constant memory here, and room for both rankings in the store.
     *
     * @throws IllegalArgumentException for a submission that has an event id, or that {@link #submit(Submission)} refuses
     * @throws IllegalStateException if the board has several resets or a rolling window, or is between seasons
     * @throws LeaderboardException if a submission is rejected, the period is closed, or another build is under way; the old ranking stays unless the failure {@link LeaderboardException#mayHaveApplied() may have applied}
     */
    void replaceWith(Stream<Submission> submissions);

    /**
     * As {@link #replaceWith(Stream)}, with another ranking's members and tie times.
     *
     * <p>The call fails if the base has an exact top with an edge, unless the base comes from a mirror.
     *
     * @param base read as by {@link Ranking#stream()}
     * @param factor gives for a member's id the number that its first column is multiplied by; the product is rounded
     *     half up to this board's decimals
     */
    void replaceWith(Ranking base, Function<String, BigDecimal> factor);

    /** Returns the upkeep of the whole board, its partitions included. */
    Housekeeping housekeeping();

    /** Returns the same reads and writes without blocking. */
    @Override
    AsyncLeaderboard async();
}
