package io.leaderboard.internal.engine.write;

import io.leaderboard.LeaderboardException;
import io.leaderboard.Outcome;
import io.leaderboard.Rejection;
import io.leaderboard.Score;
import io.leaderboard.SubmitResult;
import io.leaderboard.internal.concurrent.Futures;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The outcome of a submission. */
public record Result(
        String member,
        Outcome outcome,
        @Nullable Score after,
        @Nullable Score before,
        @Nullable Rejection reason,
        @Nullable LeaderboardException cause)
        implements SubmitResult {
    public static Result failed(String member, Throwable cause) {
        return new Result(member, Outcome.FAILED, null, null, null, Futures.asFailure(cause));
    }

    @Override
    public Optional<Score> score() {
        return Optional.ofNullable(after);
    }

    @Override
    public Optional<Score> previousScore() {
        return Optional.ofNullable(before);
    }

    @Override
    public Optional<Rejection> rejection() {
        return Optional.ofNullable(reason);
    }

    @Override
    public Optional<LeaderboardException> failure() {
        return Optional.ofNullable(cause);
    }

    @Override
    public String toString() {
        Object detail = cause != null ? cause.getMessage() : reason != null ? reason : after;
        return member + ": " + outcome + (detail == null ? "" : " (" + detail + ")");
    }
}
