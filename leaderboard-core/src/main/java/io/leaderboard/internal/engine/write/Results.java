package io.leaderboard.internal.engine.write;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import io.leaderboard.Aggregation;
import io.leaderboard.Outcome;
import io.leaderboard.Rejection;
import io.leaderboard.Score;
import io.leaderboard.SubmitResult;
import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.model.Decay;
import io.leaderboard.internal.spi.Ack;
import io.leaderboard.internal.spi.Write;
import io.leaderboard.internal.value.Nanos;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * Turns a store's answers into results.
 *
 * @param frozenAt when the board was closed, if its scores decay
 * @param doubt why that could not be learned
 */
record Results(
        Board board, @Nullable Instant frozenAt, @Nullable Throwable doubt) {
    /** Makes something of the answers once they are there. Only a board that decays may have to ask the store first. */
    static <T> CompletableFuture<T> after(
            ShardSet shardSet, CompletableFuture<List<Ack>> answers, BiFunction<Results, List<Ack>, T> making) {
        Board board = shardSet.board();
        if (!board.state().rules().decays()) {
            return answers.thenApply(acks -> making.apply(new Results(board, null, null), acks));
        }
        return answers.thenCompose(acks -> (acks.stream().anyMatch(Results::mayBeFrozen)
                        ? shardSet.floors()
                                .frozenAt(board.state().views().get(0).name())
                        : completedFuture(Optional.<Instant>empty()))
                .handle((frozen, failure) ->
                        making.apply(new Results(board, failure == null ? frozen.orElse(null) : null, failure), acks)));
    }

    /** A closed board accepts no write, and keeps the scores of members that were banned afterwards. */
    private static boolean mayBeFrozen(Ack ack) {
        return ack.previous() != null && ack.status() != Ack.Status.APPLIED && ack.status() != Ack.Status.UNCHANGED;
    }

    SubmitResult of(String member, Write write, Ack ack) {
        if (doubt != null && mayBeFrozen(ack)) {
            return Result.failed(member, doubt);
        }
        long[] previous = ack.previous();
        Score before = previous == null ? null : shown(previous);
        return switch (ack.status()) {
            case APPLIED -> new Result(member, Outcome.APPLIED, scoreAfter(write, previous), before, null, null);
            case UNCHANGED -> new Result(member, Outcome.UNCHANGED, before, before, null, null);
            case DUPLICATE -> new Result(member, Outcome.DUPLICATE, before, before, null, null);
            case BANNED, SUSPENDED, OVERFLOW, CLOSED, NO_ATTEMPTS ->
                new Result(member, Outcome.REJECTED, before, before, rejectionOf(ack.status()), null);
            case FAILED -> Result.failed(member, requireNonNull(ack.failure()));
        };
    }

    static Rejection rejectionOf(Ack.Status status) {
        return switch (status) {
            case BANNED -> Rejection.BANNED;
            case SUSPENDED -> Rejection.SUSPENDED;
            case OVERFLOW -> Rejection.SCORE_OUT_OF_RANGE;
            case CLOSED -> Rejection.PERIOD_CLOSED;
            case NO_ATTEMPTS -> Rejection.NO_ATTEMPTS_LEFT;
            case APPLIED, UNCHANGED, DUPLICATE, FAILED ->
                throw new IllegalArgumentException(status + " is no rejection");
        };
    }

    private Score scoreAfter(Write write, long @Nullable [] previous) {
        long[] score = write.score();
        if (previous != null
                && write.kind() == Write.Kind.SUBMIT
                && board.definition().aggregation() == Aggregation.SUM) {
            score = requireNonNull(board.state().rules().sum(previous, score));
        }
        return shown(score);
    }

    private Score shown(long[] stored) {
        Decay decay = board.definition().decay();
        return Score.ofUnscaled(
                board.definition().decimals(),
                decay == null
                        ? stored
                        : new long[] {decay.worth(stored, Nanos.of(frozenAt == null ? board.now() : frozenAt))});
    }
}
