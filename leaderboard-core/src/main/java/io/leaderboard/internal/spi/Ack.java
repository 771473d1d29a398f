package io.leaderboard.internal.spi;

import io.leaderboard.LeaderboardException;
import io.leaderboard.internal.concurrent.Futures;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A store's answer to one write.
 *
 * @param previous the member's unscaled score before the write, if it had one
 * @param previousNanos the tie time of that score
 * @param failure set exactly when the status is {@code FAILED}
 */
public record Ack(
        Status status,
        long @Nullable [] previous,
        long previousNanos,
        @Nullable LeaderboardException failure) {
    public enum Status {
        APPLIED,
        UNCHANGED,
        DUPLICATE,
        BANNED,
        OVERFLOW,
        CLOSED,
        NO_ATTEMPTS,
        SUSPENDED,
        FAILED
    }

    public static Ack failed(LeaderboardException failure) {
        return new Ack(Status.FAILED, null, 0, failure);
    }

    public static List<Ack> allFailed(List<Write> writes, Throwable failure) {
        return Collections.nCopies(writes.size(), failed(Futures.asFailure(failure)));
    }

    /** Throws the failure, if there is one. */
    public boolean isApplied() {
        if (failure != null) {
            throw failure;
        }
        return status == Status.APPLIED;
    }
}
