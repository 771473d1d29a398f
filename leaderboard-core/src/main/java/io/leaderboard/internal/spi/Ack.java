package io.leaderboard.internal.spi;

import io.leaderboard.LeaderboardException;
import org.jspecify.annotations.Nullable;

/**
 * A store's answer to one write.
 *
 * @param previous the member's unscaled score before the write, if it had one
 * @param failure set exactly when the status is {@code FAILED}
 */
public record Ack(
        Status status, long @Nullable [] previous, @Nullable LeaderboardException failure) {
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
        return new Ack(Status.FAILED, null, failure);
    }
}
