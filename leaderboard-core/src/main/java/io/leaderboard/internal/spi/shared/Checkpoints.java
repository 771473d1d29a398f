package io.leaderboard.internal.spi.shared;

import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * Records how far a reader has come in each of its logs. If the store loses writes, it also loses the checkpoints that
 * were made after them. A reader that finds a lower checkpoint than it stored therefore knows what to replay.
 *
 * <p>A checkpoint moves in two steps, and between them the reader checks that its writes are still stored. If data is
 * lost before that check, the check fails. If data is lost after it, the proposal is lost too. Names and sources are
 * printable ASCII without braces or a question mark. Every operation is idempotent.
 */
public interface Checkpoints {
    /** A step from one offset, which must be stored already, to another. Offsets are below 2^53. */
    record Move(String source, long from, long to) {}

    /** Returns each source's checkpoint, or 0. */
    CompletableFuture<List<Long>> read(String reader, List<String> sources);

    /** Returns the sources in which the reader has a checkpoint. */
    CompletableFuture<List<String>> sources(String reader);

    /** Announces moves under a token that is never used again. */
    CompletableFuture<Void> propose(String reader, String token, List<Move> moves);

    /**
     * Makes the moves if their proposal and their starting offsets are still stored, and returns whether they are. A
     * checkpoint never moves backwards.
     */
    CompletableFuture<Boolean> confirm(String reader, String token, List<Move> moves);

    /** Takes the checkpoints of some sources away, as a loss would. */
    CompletableFuture<Void> forget(String reader, List<String> sources);
}
