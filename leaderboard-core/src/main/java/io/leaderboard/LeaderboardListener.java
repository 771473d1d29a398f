package io.leaderboard;

import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Hears what a board or a store does, for metrics. Methods are called concurrently, never on an I/O thread, and should
 * return quickly. What they throw is logged and does not reach the operation.
 */
public interface LeaderboardListener {
    /**
     * A call on a board ended.
     *
     * @param operation the method's name, such as {@code top} or {@code submitAll}
     * @param failure what the call threw, or null
     */
    default void onCall(String board, String operation, Duration took, @Nullable Throwable failure) {}

    /** A submission or correction ended, also one whose failure was thrown. */
    default void onWrite(String board, SubmitResult result) {}

    /**
     * Housekeeping is copying a period into a tier, and has read another batch. The end of each copy is the call {@code
     * archive}.
     *
     * @param partition empty for the board's own members
     */
    default void onArchiving(String board, String partition, String period, Progress progress) {}

    /**
     * The store has lost data, as after a restart from an older dump or an eviction. Each handle hears this once for each
     * loss, when it finds the loss or its record. See {@link Degradation#DATA_LOST}.
     *
     * @param partition empty for the whole board or its own members
     */
    default void onDataLoss(String board, String partition) {}

    /**
     * A store finished a batch of writes. Heard by the store's listener, not the board's.
     *
     * @param pending the operations that the whole store had still queued or in flight
     */
    default void onBatch(String board, int writes, int pending, Duration took) {}

    /**
     * The primaries whose writes no replica confirms have changed. A failover or a crash can lose those writes. Heard by the
     * store's listener, not the board's.
     *
     * @param primaries all such primaries, described for people; empty when every write is protected again
     */
    default void onUnprotected(List<String> primaries) {}
}
