package io.leaderboard.testkit;

import io.leaderboard.BoardBackup;
import io.leaderboard.Leaderboard;
import io.leaderboard.Progress;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.function.Consumer;

/** Backups as arrays. */
public final class Backups {
    private Backups() {}

    public static byte[] of(Leaderboard board) {
        return of(board, ignored -> {});
    }

    public static byte[] of(Leaderboard board, Consumer<Progress> progress) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try {
            BoardBackup.write(board, out, progress);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return out.toByteArray();
    }

    public static Progress restore(byte[] backup, Leaderboard board) {
        return restore(backup, board, ignored -> {});
    }

    public static Progress restore(byte[] backup, Leaderboard board, Consumer<Progress> progress) {
        try {
            return BoardBackup.restore(new ByteArrayInputStream(backup), board, progress);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
