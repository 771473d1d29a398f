package io.leaderboard;

import org.jspecify.annotations.Nullable;

/** The store did not carry an operation out, or did not say in time that it had. */
public final class StoreException extends LeaderboardException {
    private static final long serialVersionUID = 1;
    private static final String WARNING = "; the write may have applied";

    /** What went wrong. Later versions may add reasons. */
    public enum Reason {
        /** The server could not be reached or did not answer within the deadline. */
        UNAVAILABLE,
        /** Too many operations are waiting already; try again later. */
        QUEUE_FULL,
        /** A snapshot cache's overload switch is on, and this read is one of those that it turns away. */
        OVERLOADED,
        /** The server is out of memory. Reading and removing still work. */
        OUT_OF_MEMORY,
        /** A key has the wrong type, or one of the keys or shards that belong together is gone. */
        DAMAGED,
        /** The server refused for another reason, such as a wrong password or a missing permission. */
        REFUSED,
        /** The store has been closed. */
        CLOSED,
        /** The waiting thread was interrupted. Its interrupt flag is set again. */
        INTERRUPTED
    }

    private final Reason reason;
    private final boolean mayHaveApplied;

    /** Creates a failure that changed nothing. */
    public StoreException(Reason reason, String message) {
        this(reason, message, false, null);
    }

    /** Creates a failure. If the write may have applied, the message ends by saying so. */
    public StoreException(Reason reason, String message, boolean mayHaveApplied, @Nullable Throwable cause) {
        super(mayHaveApplied && !message.endsWith(WARNING) ? message + WARNING : message, cause);
        this.reason = reason;
        this.mayHaveApplied = mayHaveApplied;
    }

    /** Returns what went wrong. */
    public Reason reason() {
        return reason;
    }

    @Override
    public boolean mayHaveApplied() {
        return mayHaveApplied;
    }
}
