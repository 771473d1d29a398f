package io.leaderboard.archive;

import io.leaderboard.LeaderboardException;
import org.jspecify.annotations.Nullable;

/** An archive could not be reached, refused an operation, or lacks rows that it should have. Safe to retry. */
public final class ArchiveException extends LeaderboardException {
    private static final long serialVersionUID = 1;

    /** Creates a failure. */
    public ArchiveException(String message) {
        super(message);
    }

    /** Creates a failure with its cause. */
    public ArchiveException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
