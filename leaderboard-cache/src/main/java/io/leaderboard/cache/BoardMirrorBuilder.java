package io.leaderboard.cache;

import static java.util.Objects.requireNonNull;

import io.leaderboard.Leaderboard;
import io.leaderboard.Reset;
import io.leaderboard.internal.facade.MirrorHandle;
import java.util.List;
import java.util.function.LongSupplier;

/** Sets up a {@link BoardMirror}. Not thread-safe. */
public final class BoardMirrorBuilder {
    private final Leaderboard board;
    private List<Reset> views = List.of();
    private long maxMemory;
    private LongSupplier ticker = System::nanoTime;

    BoardMirrorBuilder(Leaderboard board) {
        this.board = board;
    }

    /** Also mirrors the current period of these views. The board's first view is always mirrored. */
    public BoardMirrorBuilder views(Reset... resets) {
        views = List.of(resets);
        return this;
    }

    /**
     * Sets how much heap the mirror may take. By default, all mirrors without this setting share a quarter of the heap. A view that
     * does not fit is read from the store, and {@link MirrorStats#failure()} says how much it needs.
     */
    public BoardMirrorBuilder maxMemory(long bytes) {
        long heap = Runtime.getRuntime().maxMemory();
        if (bytes < 1 || bytes > heap) {
            throw new IllegalArgumentException(
                    "maxMemory must be from 1 to the heap's " + heap + " bytes, but is " + bytes);
        }
        maxMemory = bytes;
        return this;
    }

    /** Sets the source of nanoseconds by which the mirror's lag is measured; by default {@code System::nanoTime}. For tests. */
    BoardMirrorBuilder ticker(LongSupplier nanoTime) {
        ticker = requireNonNull(nanoTime, "ticker");
        return this;
    }

    /**
     * Starts to load the board in the background, and returns at once.
     *
     * @throws IllegalArgumentException if the board lacks one of the views, or ranks teams
     */
    public BoardMirror start() {
        return new BoardMirror(new MirrorHandle(board, views, maxMemory, ticker));
    }
}
