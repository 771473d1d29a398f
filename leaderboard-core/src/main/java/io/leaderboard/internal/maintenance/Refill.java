package io.leaderboard.internal.maintenance;

import io.leaderboard.StoreException;
import io.leaderboard.internal.catalog.Inventory;
import io.leaderboard.internal.catalog.JobRunner;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.model.period.Period;
import io.leaderboard.internal.spi.Shard;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Puts members of a board with an exact top in order. The store keeps the progress, so any instance can go on. */
record Refill(ShardSet shardSet, Inventory inventory) {
    /**
     * Orders those of the included periods as a whole that are closed, and refills the open ones that have too few members in
     * order. The shards take turns, so that a server is busy with one step at a time. A damaged table fails the future, but
     * only after the others are done.
     *
     * @param beforeStep may throw to stop the work
     */
    CompletableFuture<Void> run(Predicate<Period> included, Runnable beforeStep) {
        Queue<Supplier<CompletableFuture<Boolean>>> tables = new ArrayDeque<>();
        for (Shard shard : inventory.asked()) {
            inventory.shards().get(shard.id().index()).partlyOrdered().stream()
                    .flatMap(table -> shardSet.board().registration().periodOf(table).stream())
                    .filter(included)
                    .forEach(period ->
                            tables.add(() -> shardSet.shards().tables().refill(shard, period.table())));
        }
        if (tables.isEmpty()) {
            return Futures.done();
        }
        Queue<StoreException> damage = new ArrayDeque<>();
        return Futures.repeat(() -> {
                    beforeStep.run();
                    return tables.element()
                            .get()
                            .exceptionally(failure -> JobRunner.skipIfDamaged(failure, damage))
                            .thenApply(more -> {
                                if (!more) {
                                    tables.remove();
                                }
                                return !tables.isEmpty();
                            });
                })
                .thenCompose(ignored ->
                        damage.isEmpty() ? Futures.done() : CompletableFuture.failedFuture(damage.element()));
    }
}
