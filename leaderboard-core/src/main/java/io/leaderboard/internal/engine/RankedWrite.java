package io.leaderboard.internal.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.leaderboard.LeaderboardException;
import io.leaderboard.Outcome;
import io.leaderboard.RankEntry;
import io.leaderboard.RankedResult;
import io.leaderboard.StoreException;
import io.leaderboard.Submission;
import io.leaderboard.SubmitResult;
import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.engine.read.Climb;
import io.leaderboard.internal.engine.read.ReadEngine;
import io.leaderboard.internal.engine.write.Result;
import io.leaderboard.internal.model.Position;
import io.leaderboard.internal.model.period.Period;
import io.leaderboard.internal.spi.Ack;
import io.leaderboard.internal.spi.Aggregator;
import io.leaderboard.internal.spi.Write;
import io.leaderboard.internal.value.Limits;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A submission that is under way, and the reading of its member's rank afterwards. */
public final class RankedWrite {
    private record Ranked(
            SubmitResult result,
            OptionalLong previousRank,
            Optional<RankEntry> entry,
            List<RankEntry> overtaken,
            Optional<RankEntry> ahead)
            implements RankedResult {}

    private final WriteEngine engine;
    private final Board board;
    private final byte[] member;
    private final CompletableFuture<SubmitResult> written;
    private volatile Period period;
    private volatile @Nullable Position previous;
    private volatile @Nullable Position reached;

    public RankedWrite(WriteEngine engine, Submission submission) {
        this.engine = engine;
        board = engine.shardSet().board();
        member = Limits.memberBytes(submission.member());
        period = board.views().get(0).current(board.now());
        written = engine.submit(submission, this::note);
    }

    /** Returns the result of the write, also if it has failed, once it has ended. */
    public Optional<SubmitResult> result() {
        return Optional.ofNullable(written.exceptionally(failure -> Result.failed(new String(member, UTF_8), failure))
                .getNow(null));
    }

    public CompletableFuture<RankedResult> ranked() {
        return written.thenCompose(result -> Futures.attempt(this::read).handle((climb, failure) -> {
            if (failure != null) {
                throw unread(result, Futures.asFailure(failure));
            }
            return new Ranked(result, climb.previousRank(), climb.entry(), climb.overtaken(), climb.ahead());
        }));
    }

    private void note(Write write, Ack ack) {
        String table = write.targets().get(0).name();
        if (!table.equals(period.tableName())) {
            board.registration().periodOf(table).ifPresent(other -> period = other);
        }
        previous = ack.previous() == null ? null : board.codec().place(ack.previous(), ack.previousNanos(), member);
        reached = ack.status() == Ack.Status.APPLIED
                ? Aggregator.next(board.state().rules(), previous, write)
                : null;
    }

    private CompletableFuture<Climb> read() {
        PeriodRanking ranking = new PeriodRanking(engine.shardSet(), period);
        ReadEngine ranks = engine.decorator().reads(ranking.reads(), () -> ranking);
        return engine.decorator()
                .withDetails(ranks, engine.shardSet())
                .<Climb>detailed(() -> ranks.climb(member, previous, reached), Climb::entries, Climb::map);
    }

    private static LeaderboardException unread(SubmitResult result, LeaderboardException cause) {
        return new StoreException(
                cause instanceof StoreException store ? store.reason() : StoreException.Reason.REFUSED,
                "the write has ended as " + result + ", but the rank could not be read: " + cause.getMessage(),
                result.outcome() == Outcome.APPLIED || result.outcome() == Outcome.UNCHANGED,
                cause);
    }
}
