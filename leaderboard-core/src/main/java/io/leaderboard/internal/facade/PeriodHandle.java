package io.leaderboard.internal.facade;

import io.leaderboard.BoardPeriod;
import io.leaderboard.Reset;
import io.leaderboard.Submission;
import io.leaderboard.SubmitResult;
import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.engine.CurrentRanking;
import io.leaderboard.internal.engine.Decorator;
import io.leaderboard.internal.engine.PeriodRanking;
import io.leaderboard.internal.engine.WriteEngine;
import io.leaderboard.internal.maintenance.Closing;
import io.leaderboard.internal.maintenance.Job;
import io.leaderboard.internal.model.period.Period;
import io.leaderboard.internal.model.period.Table;
import io.leaderboard.internal.model.period.View;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One period's blocking reads. */
final class PeriodHandle extends StoredRankingHandle implements BoardPeriod {

    private final Period period;
    private final String key;

    /** Makes the period that a handler is given. */
    PeriodHandle(ShardSet shardSet, Period period) {
        this(
                new PeriodRanking(
                        shardSet,
                        new Period(period.view(), period.span(), period.table().as(Table.Role.READ_FROM_PRIMARY))),
                Decorator.NONE);
    }

    PeriodHandle(PeriodRanking ranking, Decorator decorator) {
        super(ranking.shardSet(), ranking.reads(), following(ranking), decorator);
        period = ranking.period();
        key = ranking.key();
    }

    /** A rolling window keeps no history, so each of its periods reads the window as it is now. */
    private static Supplier<PeriodRanking> following(PeriodRanking ranking) {
        View view = ranking.period().view();
        return view.rolls() ? new CurrentRanking(ranking.shardSet(), view) : () -> ranking;
    }

    @Override
    public String id() {
        return period.span().id();
    }

    @Override
    public Reset reset() {
        return Resets.of(period.view().schedule());
    }

    @Override
    public Instant start() {
        return period.span().start();
    }

    @Override
    public Instant end() {
        return period.span().end();
    }

    @Override
    public Optional<BoardPeriod> previous() {
        return period.previous().map(this::handleOf);
    }

    @Override
    public Optional<BoardPeriod> next() {
        return period.next().map(this::handleOf);
    }

    @Override
    public boolean isClosed() {
        boolean closed = isClosedInStore();
        if (closed) {
            decorator.foundClosed(current());
        }
        return closed;
    }

    private boolean isClosedInStore() {
        Board board = shardSet.board();
        return canClose()
                && calls().await(
                                "isClosed",
                                false,
                                () -> board.horizon()
                                        .hasLapsed(period)
                                        .thenCompose(lapsed -> lapsed
                                                ? CompletableFuture.completedFuture(true)
                                                : board.known()
                                                        .confirmAlive()
                                                        .thenCompose(ignored -> shardSet.shards()
                                                                .inventory())
                                                        .thenApply(inventory -> inventory.isClosed(period))));
    }

    @Override
    public void close() {
        shardSet.board().checkChangeable();
        if (!canClose() || shardSet.board().now().isBefore(start())) {
            throw new IllegalStateException("period " + id() + " of " + shardSet + " cannot be closed: "
                    + (canClose()
                            ? "it does not begin until " + start()
                            : "it is a rolling window or the time between seasons"));
        }
        new WriteEngine(shardSet, decorator)
                .run(
                        Decorator.Change.CLOSING,
                        () -> calls().run("close", () -> {
                            Job.EXCLUDING.forEach(job -> job.resume(shardSet.board()));
                            new Closing(shardSet).closeEarly(period);
                        }));
    }

    @Override
    public SubmitResult set(Submission submission) {
        return write("set", submission, own -> new WriteEngine(shardSet, decorator).set(own, period));
    }

    @Override
    public boolean remove(String member) {
        return calls().await("remove", true, () -> new WriteEngine(shardSet, decorator).remove(member, period));
    }

    private boolean canClose() {
        return period.span().ranked() && !period.view().rolls();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof PeriodHandle that
                && key.equals(that.key)
                && decorator.prefix().equals(that.decorator.prefix())
                && period.span().equals(that.period.span());
    }

    @Override
    public int hashCode() {
        return key.hashCode();
    }

    @Override
    public String toString() {
        return decorator.prefix() + "BoardPeriod[" + id() + " of " + shardSet + "]";
    }
}
