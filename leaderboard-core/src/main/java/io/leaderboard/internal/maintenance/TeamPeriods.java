package io.leaderboard.internal.maintenance;

import io.leaderboard.Settlement;
import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.catalog.HeldLease;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.model.period.Period;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.Objects;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;

/** What teams need to know of the periods of their own board or of the members', at one moment. Its methods block. */
public final class TeamPeriods {
    private final MaintenancePlan plan;

    public TeamPeriods(Board board) {
        plan = Futures.await(MaintenancePlan.of(ShardSet.root(board)));
    }

    /** Returns the stored periods that can close. */
    public Stream<Period> stored() {
        return plan.periods().stream().filter(period -> !period.view().rolls());
    }

    /** Returns whether the store has all that a period has ever had, and not a part or a copy from an archive. */
    public boolean isWhole(Period period) {
        return plan.inventory().tables().contains(period.tableName()) && !plan.isFromArchive(period);
    }

    /** Returns the floor that every shard has reached. */
    public long closedBelow(String view) {
        return plan.inventory().floor(view);
    }

    /** Returns the floor in the ledger, which the shards may have yet to reach. */
    public long closingBelow(String view) {
        return plan.records().floor(view);
    }

    public Stream<Period> unsettled() {
        return stored().filter(period ->
                !plan.inventory().isClosed(period) || !plan.retention().isSettled(period));
    }

    /** Returns the final periods that a handler has yet to finish. */
    Stream<Period> beingPaid() {
        return stored().filter(
                        period -> period.order() < closingBelow(period.view().name())
                                && !plan.retention().isSettled(period));
    }

    /** Returns the time by which a period must have ended if it can no longer get a first write. */
    public Instant lapsedBy() {
        return plan.now().minus(Objects.requireNonNullElse(plan.maintenance().grace(), Duration.ZERO));
    }

    /** Returns the time by which a period of the members' board must have ended if its teams are sure to be final. */
    Instant workedOutBy(Board teams, Duration grace) {
        ShardSetRecords done = ShardSetRecords.of(ShardSet.root(teams));
        return stored().filter(
                        period -> period.order() >= done.floor(period.view().name()))
                .map(period -> period.span().end().minusMillis(1))
                .reduce(plan.now().minus(grace), BinaryOperator.minBy(Comparator.naturalOrder()));
    }

    public void closeBelow(String view, long floor) {
        new Closing(plan.shardSet()).closeUnlessLost(view, floor);
    }

    /** Returns the lease under which a handler has been given a period. */
    public static HeldLease leaseOf(Settlement settlement) {
        return ((Settling) settlement).lease();
    }
}
