package io.leaderboard.internal.maintenance;

import static java.util.Objects.requireNonNull;

import io.leaderboard.BoardPeriod;
import io.leaderboard.LeaderboardException;
import io.leaderboard.Settlement;
import io.leaderboard.StoreException;
import io.leaderboard.internal.catalog.Build;
import io.leaderboard.internal.catalog.HeldLease;
import io.leaderboard.internal.catalog.Inventory;
import io.leaderboard.internal.catalog.JobRunner;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.model.period.Period;
import io.leaderboard.internal.model.period.Table;
import io.leaderboard.internal.model.period.View;
import io.leaderboard.internal.value.Names;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Closes, settles, archives and purges one shard set's periods, and clears old builds, under the set's lease. */
record MaintenanceTasks(
        ShardSet shardSet,

        Archiving archiving,
        HeldLease lease,
        BiFunction<ShardSet, Period, BoardPeriod> handles,
        Consumer<LeaderboardException> failures) {

    /** Returns the plan after the work. One step can make work for the next, so the plan is renewed in between. */
    MaintenancePlan run() {
        new LossHold(shardSet).verify();
        MaintenancePlan plan = newPlan();
        if (plan.isBeingCopiedInto()) {
            return plan;
        }
        for (Predicate<MaintenancePlan> step : List.<Predicate<MaintenancePlan>>of(
                this::addMissedProgress, this::clearBuilds, this::close, this::order, this::settle)) {
            if (step.test(plan)) {
                plan = newPlan();
            }
        }
        new LossHold(shardSet).check();
        for (Period period : plan.retention().purgeable()) {
            lease.check();
            drop(period.tableName());
        }
        archiving.copyAndFree(plan, lease);
        return newPlan();
    }

    /** Settles all that has ended or is closed, without waiting for the grace, because the shard set is about to go. */
    void settleForGood() {
        new LossHold(shardSet).verify();
        MaintenancePlan plan = newPlan();
        addMissedProgress(plan);
        plan.floorsDueAfter(Duration.ZERO).forEach(new Closing(shardSet)::closeUnlessLost);
        order(newPlan());
        settle(newPlan());
    }

    private boolean addMissedProgress(MaintenancePlan plan) {
        Map<String, SettlementProgress> missed = plan.missedProgress();
        missed.forEach((key, progress) ->
                Futures.awaitWrite(SettlementProgress.records(shardSet).swap(key, null, progress.text())));
        return !missed.isEmpty();
    }

    private boolean close(MaintenancePlan plan) {
        Map<String, Long> due = plan.floorsDue();
        due.forEach(new Closing(shardSet)::closeUnlessLost);
        return !due.isEmpty();
    }

    /** Handlers and archives wait for this. After damage or on a full server the run goes on, since purging may mend both. */
    private boolean order(MaintenancePlan plan) {
        Inventory inventory = plan.inventory();
        List<Period> due = plan.periods().stream()
                .filter(period -> inventory.isClosed(period) && !inventory.isOrdered(period))
                .collect(Collectors.toCollection(ArrayList::new));
        if (!due.isEmpty()) {
            due.removeAll(plan.retention().purgeable());
        }
        if (due.isEmpty()) {
            return false;
        }
        try {
            Futures.awaitWrite(new Refill(shardSet, inventory).run(due::contains, lease::check));
        } catch (StoreException e) {
            if (e.reason() != StoreException.Reason.OUT_OF_MEMORY && e.reason() != StoreException.Reason.DAMAGED) {
                throw e;
            }
            failures.accept(e);
        }
        return true;
    }

    private boolean settle(MaintenancePlan closed) {
        Map<String, Settlement.Handler> own = closed.maintenance().handlers();
        if (own.isEmpty()) {
            return false;
        }
        // A shard's floors and tables are read together, so the first plan may miss a closed table. A second list has
        // them all.
        MaintenancePlan listed = newPlan();
        own.forEach((name, handler) ->
                shardSet.board().views().forEach(view -> settle(closed, listed, view, name, handler)));
        return true;
    }

    private void settle(
            MaintenancePlan closed, MaintenancePlan listed, View view, String name, Settlement.Handler handler) {
        String escaped = Names.escape(name);
        String key = SettlementProgress.key(view.name(), escaped);
        SettlementProgress progress =
                listed.records().progress(view.name(), escaped).orElse(null);
        for (Period period : listed.unsettled(view, escaped)) {
            if (!closed.inventory().isClosed(period) || !listed.inventory().isOrdered(period)) {
                return;
            }
            lease.check();
            new LossHold(shardSet).verify();
            // Another handler may have deleted the partition, and so had this one settle it.
            Optional<String> stored =
                    Futures.await(SettlementProgress.records(shardSet).get(key));
            if (!stored.equals(Optional.of(requireNonNull(progress).text()))) {
                return;
            }
            Settling settling =
                    new Settling(shardSet, period, handles.apply(shardSet, period), escaped, progress, lease);
            try {
                settling.run(handler);
            } catch (Throwable e) {
                if (e instanceof InterruptedException) {
                    Thread.currentThread().interrupt();
                }
                failures.accept(new LeaderboardException(
                        "handler '" + name + "' failed on period "
                                + period.span().id() + " of " + shardSet + ": " + e,
                        e));
                return;
            }
            progress = settling.complete().orElse(null);
            if (progress == null) {
                return;
            }
        }
    }

    /** Clears the builds of builders that have died. A builder that is alive still holds its lease. */
    private boolean clearBuilds(MaintenancePlan plan) {
        if (plan.tablesBeingBuilt().isEmpty()) {
            return false;
        }
        new JobRunner(shardSet, Replacement.LEASE).runIfFree(building -> {
            for (String table : plan.tablesBeingBuilt()) {
                shardSet.board().registration().periodOf(table).ifPresent(period -> {
                    Build.resolve(shardSet, period.table());
                    plan.inventory().stagedTables().stream()
                            .filter(staged -> Table.liveName(staged).equals(table))
                            .forEach(this::drop);
                });
            }
        });
        return true;
    }

    private void drop(String table) {
        Futures.awaitWrite(shardSet.shards().dropTable(table));
    }

    private MaintenancePlan newPlan() {
        return Futures.await(MaintenancePlan.of(shardSet));
    }
}
