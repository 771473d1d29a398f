package io.leaderboard.internal.maintenance;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.leaderboard.LeaderboardException;
import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.catalog.Build;
import io.leaderboard.internal.catalog.Floors;
import io.leaderboard.internal.catalog.Ledger;
import io.leaderboard.internal.catalog.Registration;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.catalog.Shards;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.engine.write.Banning;
import io.leaderboard.internal.model.period.Period;
import io.leaderboard.internal.model.period.Table;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Closes a view's periods. The floor is written to the ledger first and to the shards afterwards, so that any instance
 * that finds a difference can finish the work.
 */
public record Closing(ShardSet shardSet) {
    /** Closes the periods whose order is below the floor. */
    public CompletableFuture<Void> closeBelow(String view, long floor) {
        return closeBelow(view, floor, Futures::done);
    }

    /** As {@link #closeBelow}, but stops if data is lost meanwhile. The periods could otherwise never be repaired. */
    CompletableFuture<Void> closeUnlessLost(String view, long floor) {
        return closeBelow(view, floor, new LossHold(shardSet)::confirm);
    }

    private CompletableFuture<Void> closeBelow(String view, long floor, Supplier<CompletableFuture<Void>> mayGoOn) {
        Board board = shardSet.board();
        Shards shards = shardSet.shards();
        return shardSet.openings()
                .openForMaintenance()
                // A period must close with the right members.
                .thenCompose(ignored -> board.exclusions().refresh())
                .thenCompose(ignored -> new Suspending(board).applyUnfinished(shardSet))
                .thenCompose(ignored -> new Banning(board).applyUnfinished(shardSet))
                .thenCompose(ignored -> Futures.repeat(() -> recordFloor(view, floor, mayGoOn)))
                // If the partition was dropped meanwhile, a floor without shards would make them look lost.
                .thenCompose(ignored -> shardSet.openings().reopenIfDeleted())
                .thenCompose(ignored -> resolveBuilds(view, floor))
                .thenCompose(ignored -> mayGoOn.get())
                .thenCompose(ignored -> shards.onEach(shard -> shards.tables().raiseFloor(shard, view, floor)));
    }

    /** Returns whether the caller must try again. A new handler starts with the periods that close now. */
    private CompletableFuture<Boolean> recordFloor(String view, long floor, Supplier<CompletableFuture<Void>> mayGoOn) {
        Ledger floors = shardSet.floors().records();
        return floors.get(view).thenCompose(stored -> {
            long before = Floors.parseOrNone(stored);
            if (before >= floor || (decays() && before != Table.NO_FLOOR)) {
                return completedFuture(false);
            }
            Function<Throwable, CompletableFuture<Void>> takeBackIfLost = Futures.cleanUpIf(
                    failure -> new LossHold(shardSet).isInForce(), () -> floors.swap(view, Long.toString(floor), null));
            Ledger progress = SettlementProgress.records(shardSet);
            String start = new SettlementProgress(before, null).text();
            Ledger handlers = shardSet.board().declarations().storedHandlers();
            return handlers.forEach(
                            (handler, unused) -> progress.swap(SettlementProgress.key(view, handler), null, start))
                    .thenCompose(ignored -> mayGoOn.get())
                    .thenCompose(ignored -> floors.replace(view, stored.orElse(null), Long.toString(floor)))
                    // A first floor is the only one that can be stored in a ledger which has just been emptied.
                    .thenCompose(recorded -> recorded && stored.isEmpty()
                            ? mayGoOn.get().exceptionallyCompose(takeBackIfLost).thenApply(ignored -> false)
                            : completedFuture(!recorded));
        });
    }

    /** A build writes its record before it reads the floor, so the build or the closing always sees the other. */
    private CompletableFuture<Void> resolveBuilds(String view, long floor) {
        Registration board = shardSet.board().registration();
        return Build.records(shardSet)
                .forEach((name, unused) -> board.periodOf(name)
                        .filter(period -> period.table().view().equals(view) && period.order() < floor)
                        .map(period -> Build.resolve(shardSet, period.table()))
                        .orElseGet(Futures::done));
    }

    /** Closes a period, and those before it, at the user's request. */
    public CompletableFuture<?> closeEarly(Period period) {
        return close(period, true);
    }

    CompletableFuture<?> close(Period period, boolean byUser) {
        CopyHold hold = new CopyHold(shardSet);
        Board board = shardSet.board();
        return board.clockCheck()
                .beforeClosing(period)
                .thenCompose(ignored -> board.known().restoreRecords())
                .thenCompose(ignored -> hold.isInForce())
                .thenAccept(held -> {
                    if (held) {
                        throw new LeaderboardException(
                                "period " + period.span().id() + " cannot be closed, because " + hold.describe());
                    }
                })
                // Opening counts as use. That stops a drop of an idle partition, which would leave this period
                // unsettled.
                .thenCompose(ignored -> shardSet.openings().open())
                .thenCompose(ignored -> byUser ? new AskedPeriods(shardSet).add(period) : Futures.done())
                .thenCompose(ignored -> closeBelow(
                        period.view().name(),
                        decays() ? board.now().toEpochMilli() : period.order() + 1,
                        byUser ? Futures::done : new LossHold(shardSet)::confirm))
                .thenCompose(ignored -> orderClosedPeriods());
    }

    /** Saves a caller who has closed periods from waiting for housekeeping to put them in order. */
    public CompletableFuture<Void> orderClosedPeriods() {
        Shards shards = shardSet.shards();
        return shardSet.board().definition().exactTop() == 0
                ? Futures.done()
                : shards.following(current -> shards.inventory()
                        .thenCompose(inventory -> new Refill(shardSet, inventory).run(inventory::isClosed, () -> {})));
    }

    /** The floor of such a board is the time at which its scores froze, so it is set once. */
    private boolean decays() {
        return shardSet.board().state().rules().decays();
    }
}
