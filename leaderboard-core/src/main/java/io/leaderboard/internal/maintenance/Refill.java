package io.leaderboard.internal.maintenance;

import io.leaderboard.internal.Futures;
import io.leaderboard.internal.catalog.Inventory;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.model.period.Period;
import io.leaderboard.internal.spi.Shard;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Puts members of a board with an exact top in order. The store keeps the progress, so any instance can go on. */
record Refill(ShardSet shardSet, Inventory inventory) {
    /** Orders every closed period as a whole. {@code beforeStep} may throw to stop the work. */
    CompletableFuture<Void> closedPeriods(Runnable beforeStep) {
        return run(inventory::isClosed, beforeStep);
    }

    /** Also refills the open periods that have too few members in order. */
    CompletableFuture<Void> allPeriods() {
        return run(period -> true, () -> {});
    }

    /** The shards take turns, so that a server is busy with one step at a time and callers are served in between. */
    private CompletableFuture<Void> run(Predicate<Period> included, Runnable beforeStep) {
        Queue<Supplier<CompletableFuture<Boolean>>> tables = new ArrayDeque<>();
        for (Shard shard : shardSet.shards()) {
            inventory.shards().get(shard.id().index()).partlyOrdered().stream()
                    .flatMap(table -> shardSet.board().periodOf(table).stream())
                    .filter(included)
                    .forEach(period -> tables.add(() -> shardSet.tables().refill(shard, period.table())));
        }
        if (tables.isEmpty()) {
            return Futures.done();
        }
        return Futures.repeat(() -> {
            beforeStep.run();
            return tables.element().get().thenApply(more -> {
                if (!more) {
                    tables.remove();
                }
                return !tables.isEmpty();
            });
        });
    }
}
