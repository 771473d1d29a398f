package io.leaderboard.internal.maintenance;

import io.leaderboard.BoardDeletedException;
import io.leaderboard.Erasure;
import io.leaderboard.Submission;
import io.leaderboard.SubmitResult;
import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.catalog.Ledger;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.catalog.StoredBoards;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.engine.write.Preview;
import io.leaderboard.internal.model.MaintenanceSettings;
import io.leaderboard.internal.model.Options;
import io.leaderboard.internal.spi.StoredKind;
import io.leaderboard.internal.value.Nanos;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.stream.Stream;

/** What a league does to one of its boards beyond the public API. The methods block. */
public record LeagueBoard(Board board) {
    /** Returns the time that the board would give a submission that has none. */
    public Instant stamp(Instant now) {
        return Nanos.toInstant(board.stamper().next(Nanos.of(now)));
    }

    /** Returns where async calls complete. */
    public Executor executor() {
        return board.calls().executor();
    }

    /** Throws if a submission's values do not fit the board. No I/O. */
    public void validate(Submission submission) {
        new Preview(board).validate(submission);
    }

    /** Returns the result if the board rejects the submission without asking a shard, and tells the listener of it. */
    public Optional<SubmitResult> rejectAtOnce(Submission submission) {
        Optional<SubmitResult> rejected = new Preview(board).of(submission, write -> Optional.empty(), Optional::of);
        rejected.ifPresent(board.calls()::wrote);
        return rejected;
    }

    /** Closes an ended period, and those before it, ahead of housekeeping. A handler that came later does not get it. */
    public void closeEnded(Instant start) {
        new Suspending(board).finishAll();
        new Closing(ShardSet.root(board)).close(board.views().get(0).at(start), false);
    }

    /** Opens the board again, for a handle that was not built as a league's. Its periods then take no write after their end. */
    public Board finalAtEnd() {
        Options own = board.registration().options();
        MaintenanceSettings noGrace = new MaintenanceSettings(
                Duration.ZERO,
                null,
                null,
                Map.of(),
                own.maintenance().tiers(),
                null,
                own.maintenance().lease());
        Options options = new Options(
                own.clock(), own.eventIdRetention(), own.futureTolerance(), own.listener(), own.executor(), noGrace);
        return StoredBoards.openStored(board.name(), options, board.backend())
                .orElseThrow(() -> new BoardDeletedException(board.name()));
    }

    /** Returns the league's own records, which go when its board is deleted. */
    public Ledger records() {
        return board.records(StoredKind.LEAGUE);
    }

    public Ledger arrivals() {
        return board.records(StoredKind.LEAGUE_ARRIVALS);
    }

    public Ledger erasures() {
        return board.records(StoredKind.LEAGUE_ERASURES);
    }

    /** Returns a value that changes with each restore or copy into the board. */
    public Map<String, String> sources() {
        return Futures.await(board.records(StoredKind.SOURCES).all());
    }

    /** Returns the result of erasing from both of a league's boards. */
    public static Erasure together(Erasure ofScores, Erasure ofTiers) {
        return new ErasureResult(
                Stream.concat(ofScores.pending().stream(), ofTiers.pending().stream())
                        .toList(),
                ofScores instanceof ErasureResult own ? own.rankings() : Set.of());
    }

    public boolean isBeingFilled() {
        return Futures.await(new CopyHold(ShardSet.root(board)).isInForce());
    }

    public boolean isErasing(String member) {
        return new Erasing(board).isPending(member);
    }

    /** Throws, with the way out, if the board has lost data. */
    public void refuseIfLost() {
        new LossHold(ShardSet.root(board)).verifyForCopy(false);
    }
}
