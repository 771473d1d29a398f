package io.leaderboard.internal.maintenance;

import io.leaderboard.BoardDeletedException;
import io.leaderboard.BoardPeriod;
import io.leaderboard.LeaderboardException;
import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.catalog.HeldLease;
import io.leaderboard.internal.catalog.JobRunner;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.model.period.Period;
import io.leaderboard.internal.value.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Settles what handlers are owed before a board or partition is deleted, and refuses the deletion if it cannot. */
public final class LastSettlement {
    private final ShardSet doomed;
    private final Board board;
    private final BiFunction<ShardSet, Period, BoardPeriod> handles;
    private final Set<String> exempt;
    // A handler may delete what it is settling.
    private final @Nullable Settling caller = Settling.current();

    /** Must be made on the thread that asks for the deletion. The handlers with the {@code exempt} escaped names are not waited for. */
    public LastSettlement(ShardSet doomed, BiFunction<ShardSet, Period, BoardPeriod> handles, Set<String> exempt) {
        this.exempt = exempt;
        this.doomed = doomed;
        this.handles = handles;
        board = doomed.board();
    }

    /** Returns work that any thread can run as if this one did, which may be running a handler. */
    public static Runnable forThisCaller(Runnable work) {
        Settling caller = Settling.current();
        return caller == null ? work : () -> caller.asCurrent(work);
    }

    /** Returns whether the board has any handler. If not, there is no need to {@link #run}. */
    public CompletableFuture<Boolean> isNeeded() {
        return board.known()
                .restore()
                .thenCompose(ignored -> board.declarations().read())
                .thenApply(ignored -> !board.declarations().handlers().isEmpty())
                .exceptionallyCompose(failure -> Futures.unwrap(failure) instanceof BoardDeletedException
                        ? CompletableFuture.completedFuture(false)
                        : CompletableFuture.failedFuture(failure));
    }

    /** Blocks, and runs handlers on this thread. */
    public void run() {
        try {
            Futures.await(board.known().restoreRecords());
            Futures.await(board.horizon().advance());
            (doomed.isRoot() ? ShardSet.all(board) : Stream.of(doomed)).forEach(this::settle);
        } catch (BoardDeletedException alreadyGone) {
            // The deletion that follows has nothing left to lose.
        }
    }

    private void settle(ShardSet shardSet) {
        Optional<String> owed = firstOwed(shardSet);
        List<LeaderboardException> failures = new ArrayList<>();
        if (owed.isPresent() && !board.maintenance().handlers().isEmpty()) {
            if (caller != null && caller.isOf(shardSet)) {
                // The later periods wait for the one whose handler is deleting, so that one counts as settled now.
                caller.complete();
                settle(shardSet, caller.lease(), failures);
            } else {
                JobRunner.ofPeriods(shardSet).run(lease -> settle(shardSet, lease, failures));
            }
            owed = firstOwed(shardSet);
        }
        if (owed.isPresent()) {
            LeaderboardException cause = failures.isEmpty() ? null : failures.get(0);
            throw new LeaderboardException(
                    doomed + " was not deleted, because " + owed.get()
                            + ". Let housekeeping settle it, on an instance with that handler and once every consumer group has caught up. Or give the handler up with housekeeping().forgetHandler"
                            + (cause == null ? "" : ". The cause: " + cause.getMessage()),
                    cause);
        }
    }

    private void settle(ShardSet shardSet, HeldLease lease, List<LeaderboardException> failures) {
        new MaintenanceTasks(shardSet, new Archiving(board, failures::add), lease, handles, failures::add)
                .settleForGood();
    }

    /** The periods of a copy that is not complete are still owed by its source. */
    private Optional<String> firstOwed(ShardSet shardSet) {
        MaintenancePlan plan = Futures.await(MaintenancePlan.of(shardSet));
        return plan.handlers().stream()
                .filter(handler -> !exempt.contains(handler))
                .sorted()
                .flatMap(handler -> plan.pending(handler)
                        .filter(period -> caller == null || !caller.isOf(shardSet) || !caller.is(period, handler))
                        .map(period -> "handler '" + Names.unescape(handler) + "' has yet to settle period "
                                + period.span().id() + " of " + shardSet))
                .findFirst()
                .filter(any -> !Futures.await(new CopyHold(shardSet).isInForce()));
    }
}
