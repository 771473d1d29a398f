package io.leaderboard.internal.engine.write;

import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.model.period.Period;
import io.leaderboard.internal.value.Limits;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/** Corrects a period that is over by the clock, but may still be open because it waits for a consumer group. */
record LateCorrection(Board board, Period period) {
    boolean isLateByTheClock() {
        return period.isOverFor(board.maintenance().grace(), board.now());
    }

    /** Runs the correction alone, with a factory that goes by the board's horizon. */
    <T> CompletableFuture<T> run(String member, Function<WriteFactory, CompletableFuture<T>> correction) {
        return board.order()
                .alone(
                        Limits.checkText("a member id", member),
                        () -> board.horizon()
                                .inForce()
                                .thenCompose(horizon -> correction.apply(new WriteFactory(board, horizon))));
    }
}
