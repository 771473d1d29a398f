package io.leaderboard.ingest;

import io.leaderboard.Aggregation;
import io.leaderboard.Leaderboard;
import io.leaderboard.StoreException;
import io.leaderboard.Submission;
import io.leaderboard.SubmitResult;
import java.util.concurrent.CompletionStage;

/**
 * Gathers a board's submissions for a moment and writes them together, folded for each member and period into what gives
 * the same board. Thread-safe. It has one thread, and must be closed: <b>what it holds is lost if the process dies</b>.
 *
 * <pre>{@code
 * try (WriteBehind buffer = WriteBehind.builder(likes).build()) {
 *     buffer.submit(Submission.of("post-7", 1)).thenAccept(result -> acknowledge());
 * }
 * }</pre>
 *
 * <p>A submission with an event id is gathered but not folded, since only the store knows whether it is a repeat. While the
 * store is away, writes that surely did not apply are tried again.
 *
 * <p>Nothing is folded on a board with {@code maxAttempts} or {@code keepSubmissions}. If another instance adds such a setting, the
 * buffer takes its folded writes apart again. It can do that for the first 1,000 submissions of each, and for 50,000 in all. With
 * attempts, the others are rejected if the attempts are used up. Otherwise their stages fail, and you can submit them again. With a
 * log, they get one entry together. On a board with totals, a submission is not folded if that could change a total's tie time or
 * metadata.
 */
public interface WriteBehind extends AutoCloseable {
    /** What becomes of a submission that needs a place when there is none. */
    enum WhenFull {
        /** The caller waits. */
        BLOCK,
        /** The caller gets a {@link StoreException} with the reason {@code QUEUE_FULL}, and may try later. */
        REFUSE,
        /**
         * For running totals, on a board with {@link Aggregation#LATEST} and no other: each member keeps just its newest
         * value in each period, and the older ones' event ids are not recorded. A caller waits if that frees no place.
         *
         * <p>Give each value its time, or a repeat of an old value is taken for the newest.
         */
        KEEP_NEWEST
    }

    /** Starts a buffer for a board. */
    static WriteBehindBuilder builder(Leaderboard board) {
        return new WriteBehindBuilder(board);
    }

    /**
     * Takes a submission, stamped now if it has no time.
     *
     * @return completes once the write that it became part of is stored or rejected, with that write's result; or fails as
     *     {@link Leaderboard#submit(Submission)} does. What depends on it runs on the buffer's thread, and must not block
     * @throws IllegalArgumentException as {@link Leaderboard#submit(Submission)} does
     * @throws StoreException if the buffer is closed, or full and set to refuse; the submission was not taken
     */
    CompletionStage<SubmitResult> submit(Submission submission);

    /** As {@link #submit(Submission)}, to a partition of the board. */
    CompletionStage<SubmitResult> submit(String partition, Submission submission);

    /** Writes what has been taken so far, and waits until each write has its end, through an outage if need be. */
    void flush();

    /** Returns the number of folded writes that wait or are being written. */
    int pending();

    /** Writes what is left and waits for it. In an outage those writes fail after the store's deadline. Close the store afterwards. */
    @Override
    void close();
}
