package io.leaderboard;

import static java.util.Objects.requireNonNull;

import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.facade.BoardHandle;
import io.leaderboard.internal.maintenance.copy.Backup;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.function.Consumer;

/**
 * Writes a board to a stream, and restores it from there. Both block, work on either store, and need the same small amount of memory
 * for any number of members. Neither closes the stream.
 *
 * <pre>{@code
 * try (OutputStream out = Files.newOutputStream(file, StandardOpenOption.CREATE_NEW)) {
 *     BoardBackup.write(steps, out);
 * }
 * }</pre>
 *
 * <p>A backup has all that the store keeps for the board and its partitions, apart from archives and a cache's snapshots. That of a
 * league's board of scores has the whole league, and that of a board with teams has them too.
 */
public final class BoardBackup {
    private BoardBackup() {}

    /**
     * Writes a backup while the board is in use. It has every write that was acknowledged before this call, once. A write during the
     * call may be in it, or not, or only in some of the board's views. Kafka consumers pause while what they write is read, so
     * that each of their records counts once after a restore.
     *
     * @return how many rows were read; a member has one in each period
     * @throws LeaderboardException if the board has lost data and that has not been accepted. No restore takes what a failed call wrote
     * @throws IllegalArgumentException if the handle is a partition's, or that of a board that ranks teams
     */
    public static Progress write(Leaderboard board, OutputStream out) throws IOException {
        return write(board, out, ignored -> {});
    }

    /** As {@link #write(Leaderboard, OutputStream)}, and reports after every thousand rows, on the calling thread. */
    public static Progress write(Leaderboard board, OutputStream out, Consumer<Progress> progress) throws IOException {
        return Backup.write(wholeBoard(board), requireNonNull(out, "out"), requireNonNull(progress, "progress"));
    }

    /**
     * Restores a backup into an empty board with any number of shards. It also restores into a board that has lost everything and has
     * been written since, and then combines the two by the board's rules. The board may be in use. If a restore fails, run it again;
     * no row counts twice. The stream is first copied to a temporary file and checked.
     *
     * <p>The board lacks what was written between the backup and the loss. So its pages report {@link Degradation#DATA_LOST}, and it
     * pays nobody, until you call {@link Housekeeping#forgetLostShards}.
     *
     * <p>When it combines, attempts add up and the bans of both hold. Restoring the same backup again does nothing. Periods that were
     * paid between the backup and the loss are not paid again if an instance has outlived the loss. A period that was closed before
     * its end and took writes after the loss keeps those writes, and is not paid again. If a period was archived after the backup, the
     * archive's copy holds once the loss is accepted.
     *
     * @return the counts of rows; those that changed nothing count as skipped
     * @throws LeaderboardException before any write, if the file is cut short or damaged, or if the board has other scores
     * @throws IllegalArgumentException if the board's settings do not fit the backup, or the handle is a partition's
     */
    public static Progress restore(InputStream in, Leaderboard board) throws IOException {
        return restore(in, board, ignored -> {});
    }

    /** As {@link #restore(InputStream, Leaderboard)}, and reports after every thousand rows, on the calling thread. */
    public static Progress restore(InputStream in, Leaderboard board, Consumer<Progress> progress) throws IOException {
        Board target = wholeBoard(board);
        requireNonNull(progress, "progress");
        try (Backup backup = Backup.read(in)) {
            return BoardHandle.behind(board).fill(() -> backup.restoreInto(target, progress));
        } catch (UncheckedIOException e) {
            throw requireNonNull(e.getCause());
        }
    }

    private static Board wholeBoard(Leaderboard board) {
        if (board.partitionName().isPresent()) {
            throw new IllegalArgumentException("a backup is of a whole board, but this is its partition '"
                    + board.partitionName().get() + "'");
        }
        return BoardHandle.behind(board).board();
    }
}
