package io.leaderboard.internal.maintenance;

import io.leaderboard.LeaderboardException;
import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.catalog.Build;
import io.leaderboard.internal.catalog.Floors;
import io.leaderboard.internal.catalog.JobRunner;
import io.leaderboard.internal.catalog.Ledger;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.catalog.Shards;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.engine.write.Banning;
import io.leaderboard.internal.model.period.Period;
import io.leaderboard.internal.model.period.Table;
import java.util.Optional;

/**
 * Closes a view's periods. The floor is written to the ledger first and to the shards afterwards, so that any instance
 * that finds a difference can finish the work. Its methods block.
 */
public record Closing(ShardSet shardSet) {
    /** Closes the periods whose order is below the floor. */
    public void closeBelow(String view, long floor) {
        closeBelow(view, floor, () -> {});
    }

    /** As {@link #closeBelow}, but stops if data is lost meanwhile. The periods could otherwise never be repaired. */
    void closeUnlessLost(String view, long floor) {
        closeBelow(view, floor, new LossHold(shardSet)::verify);
    }

    private void closeBelow(String view, long floor, Runnable mayGoOn) {
        Board board = shardSet.board();
        Shards shards = shardSet.shards();
        Futures.await(shardSet.openings().openForMaintenance());
        // A period must close with the right members.
        Futures.await(board.exclusions().refresh());
        Futures.await(new Suspending(board).applyUnfinished(shardSet));
        Futures.await(new Banning(board).applyUnfinished(shardSet));
        recordFloor(view, floor, mayGoOn);
        JobRunner.finish("the closing is recorded", () -> {
            // If the partition was dropped meanwhile, a floor without shards would make them look lost.
            Futures.await(shardSet.openings().reopenIfDeleted());
            // A build writes its record before it reads the floor, so the build or the closing always sees the other.
            Futures.await(Build.records(shardSet).all()).keySet().stream()
                    .flatMap(table -> board.registration().periodOf(table).stream())
                    .filter(period -> period.table().view().equals(view) && period.order() < floor)
                    .forEach(period -> Build.resolve(shardSet, period.table()));
            mayGoOn.run();
            Futures.await(shards.onEach(shard -> shards.tables().raiseFloor(shard, view, floor)));
        });
    }

    /** A new handler starts with the periods that close now. */
    private void recordFloor(String view, long floor, Runnable mayGoOn) {
        Ledger floors = shardSet.floors().records();
        Ledger progress = SettlementProgress.records(shardSet);
        Ledger handlers = shardSet.board().declarations().storedHandlers();
        Optional<String> stored;
        do {
            stored = Futures.await(floors.get(view));
            long before = Floors.parseOrNone(stored);
            if (before >= floor || (decays() && before != Table.NO_FLOOR)) {
                return;
            }
            String start = new SettlementProgress(before, null).text();
            Futures.await(
                    handlers.forEach((name, unused) -> progress.swap(SettlementProgress.key(view, name), null, start)));
            mayGoOn.run();
        } while (!Futures.awaitWrite(floors.replace(view, stored.orElse(null), Long.toString(floor))));
        // A first floor is the only one that can be stored in a ledger which has just been emptied.
        try {
            if (stored.isEmpty()) {
                mayGoOn.run();
            }
        } catch (LeaderboardException e) {
            if (new LossHold(shardSet).isInForce()) {
                Futures.awaitWrite(floors.swap(view, Long.toString(floor), null));
            }
            throw e;
        }
    }

    /** Closes a period, and those before it, at the user's request. */
    public void closeEarly(Period period) {
        close(period, true);
    }

    void close(Period period, boolean byUser) {
        CopyHold hold = new CopyHold(shardSet);
        Board board = shardSet.board();
        Futures.await(board.clockCheck().beforeClosing(period));
        Futures.await(board.known().restoreRecords());
        if (Futures.await(hold.isInForce())) {
            throw new LeaderboardException(
                    "period " + period.span().id() + " cannot be closed, because " + hold.describe());
        }
        // Opening counts as use. That stops a drop of an idle partition, which would leave this period unsettled.
        Futures.await(shardSet.openings().open());
        if (byUser) {
            Futures.await(new AskedPeriods(shardSet).add(period));
        }
        long floor = decays() ? board.now().toEpochMilli() : period.order() + 1;
        closeBelow(period.view().name(), floor, byUser ? () -> {} : new LossHold(shardSet)::verify);
        orderClosedPeriods();
    }

    /** Saves a caller who has closed periods from waiting for housekeeping to put them in order. */
    public void orderClosedPeriods() {
        Shards shards = shardSet.shards();
        if (shardSet.board().definition().exactTop() > 0) {
            Futures.awaitWrite(shards.following(current -> shards.inventory()
                    .thenCompose(inventory -> new Refill(shardSet, inventory).run(inventory::isClosed, () -> {}))));
        }
    }

    /** The floor of such a board is the time at which its scores froze, so it is set once. */
    private boolean decays() {
        return shardSet.board().state().rules().decays();
    }
}
