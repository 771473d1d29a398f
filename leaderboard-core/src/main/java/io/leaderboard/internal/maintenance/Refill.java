package io.leaderboard.internal.maintenance;

import io.leaderboard.StoreException;
import io.leaderboard.internal.catalog.Inventory;
import io.leaderboard.internal.catalog.JobRunner;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.model.period.Period;
import io.leaderboard.internal.spi.Shard;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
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
        List<Supplier<CompletableFuture<Boolean>>> tables = new ArrayList<>();
        for (Shard shard : inventory.asked()) {
            inventory.statusOf(shard).partlyOrdered().stream()
                    .flatMap(table -> shardSet.board().registration().periodOf(table).stream())
                    .filter(included)
                    .forEach(period ->
                            tables.add(() -> shardSet.shards().tables().refill(shard, period.table())));
        }
        Queue<StoreException> damage = new ArrayDeque<>();
        Function<Supplier<CompletableFuture<Boolean>>, CompletableFuture<?>> refill = step -> Futures.repeat(() -> {
            beforeStep.run();
            return step.get().exceptionally(failure -> JobRunner.skipIfDamaged(failure, damage));
        });
        return Futures.forAll(tables, 1, refill)
                .thenCompose(ignored ->
                        damage.isEmpty() ? Futures.done() : CompletableFuture.failedFuture(damage.element()));
    }
}
