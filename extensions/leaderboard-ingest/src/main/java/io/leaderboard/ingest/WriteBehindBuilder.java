package io.leaderboard.ingest;

import static java.util.Objects.requireNonNull;

import io.leaderboard.Aggregation;
import io.leaderboard.Leaderboard;
import io.leaderboard.ingest.internal.Buffer;
import io.leaderboard.internal.facade.BoardHandle;
import io.leaderboard.internal.value.Limits;
import java.time.Duration;

/** Defines a {@link WriteBehind}. Not thread-safe. */
public final class WriteBehindBuilder {
    private final Leaderboard board;
    private final Aggregation aggregation;
    private Duration delay = Duration.ofSeconds(1);
    private int capacity = 50_000;
    private WriteBehind.WhenFull whenFull = WriteBehind.WhenFull.BLOCK;

    WriteBehindBuilder(Leaderboard board) {
        this.board = requireNonNull(board, "board");
        aggregation = BoardHandle.behind(board).board().definition().aggregation();
    }

    /** Sets how long a submission waits for others, from 1 ms to a minute. The default is a second. A full buffer is written at once. */
    public WriteBehindBuilder delay(Duration delay) {
        this.delay = Limits.checkRange("delay", delay, Duration.ofMillis(1), Duration.ofMinutes(1));
        return this;
    }

    /** Sets how many folded writes may wait; as many again can be on their way. The default is 50,000. */
    public WriteBehindBuilder capacity(int writes) {
        Limits.checkRange("capacity", writes, 1, 10_000_000);
        capacity = writes;
        return this;
    }

    /** Sets what happens at the capacity. The default is to block. */
    public WriteBehindBuilder whenFull(WriteBehind.WhenFull whenFull) {
        if (requireNonNull(whenFull, "whenFull") == WriteBehind.WhenFull.KEEP_NEWEST
                && aggregation != Aggregation.LATEST) {
            throw new IllegalArgumentException(
                    "KEEP_NEWEST is for running totals and needs aggregation LATEST, but board '" + board.name()
                            + "' has " + aggregation + ", where it would lose points");
        }
        this.whenFull = whenFull;
        return this;
    }

    /** Starts the buffer. */
    public WriteBehind build() {
        return Buffer.start(board, delay, capacity, whenFull);
    }
}
