package io.leaderboard;

import org.jspecify.annotations.Nullable;

/** The root of everything that a board or a store throws, other than for a bad argument. */
public class LeaderboardException extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** Creates a failure that changed nothing. */
    public LeaderboardException(String message) {
        super(message);
    }

    /** Creates a failure that changed nothing, with its cause. */
    public LeaderboardException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }

    /** Returns true for a write whose end is unknown, and false if it surely did not apply. It never applies twice. */
    public boolean mayHaveApplied() {
        return false;
    }
}
