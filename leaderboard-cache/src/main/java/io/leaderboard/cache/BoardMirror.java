package io.leaderboard.cache;

import static java.util.Objects.requireNonNull;

import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardException;
import io.leaderboard.StoreException;
import io.leaderboard.internal.facade.MirrorHandle;
import java.time.Duration;

/**
 * Keeps a board's whole ranking in this process, and follows every change to it. Reads are then exact and need no call to the
 * store. A member with a short id takes about 75 bytes of heap. Thread-safe. It has a thread for each view until it is closed.
 *
 * <pre>{@code
 * try (BoardMirror mirror = BoardMirror.builder(power).start()) {
 *     mirror.awaitLoaded(Duration.ofMinutes(2));
 *     RankPage page = mirror.board().page(1, 20, "ann");
 * }
 * }</pre>
 */
public final class BoardMirror implements AutoCloseable {
    private final MirrorHandle handle;

    BoardMirror(MirrorHandle handle) {
        this.handle = handle;
    }

    /** Starts a mirror of a board or of one partition. If the board comes from a cache, that serves what the mirror does not hold, and adds its details. */
    public static BoardMirrorBuilder builder(Leaderboard board) {
        return new BoardMirrorBuilder(requireNonNull(board, "board"));
    }

    /**
     * Returns the board, which reads the mirrored views from memory once they are loaded, and everything else from the store. A write
     * through it returns when the mirror shows it, which costs one more round trip.
     *
     * <p>A write waits for the mirror for at most a second. After that, pages are {@code STALE} until they show the write. If the
     * mirror cannot show a removal, a ban or an erasure at once, all reads go to the store until it can. A period that begins during
     * an outage cannot be read until the outage ends.
     *
     * <p>Reads run on the calling thread, and {@code async()} returns completed stages, unless a read has to wait for details. A watch
     * on this board reads from the mirror too.
     */
    public Leaderboard board() {
        return handle.board();
    }

    /**
     * Waits until the mirror has everything that the store had acknowledged before this call. So you can also use it later, to see a
     * write of another process for certain.
     *
     * @throws StoreException with the reason {@code UNAVAILABLE} if the time runs out. The mirror goes on loading
     * @throws LeaderboardException if the mirror cannot load, for example because the board does not fit in {@code maxMemory}
     * @throws IllegalStateException if the mirror is closed
     */
    public void awaitLoaded(Duration timeout) {
        handle.awaitLoaded(requireNonNull(timeout, "timeout"));
    }

    /** Returns the mirror's present state. Cheap enough to call for each metric. */
    public MirrorStats stats() {
        return new MirrorStats(handle);
    }

    /** Stops following the board and frees the memory. {@link #board()} then reads from the store. */
    @Override
    public void close() {
        handle.close();
    }

    @Override
    public String toString() {
        return "BoardMirror[" + board().name()
                + board().partitionName().map(name -> "/" + name).orElse("") + "]";
    }
}
