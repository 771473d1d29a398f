package io.leaderboard.internal.board;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.leaderboard.StoreException;
import io.leaderboard.internal.Futures;
import io.leaderboard.internal.Names;
import io.leaderboard.internal.store.Shard;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A board's own shards, as opposed to a partition's. All exist before any takes a write, so one that is absent while
 * another holds a ranking has been lost. If all are gone, the board starts again.
 */
final class OwnShards {
    private final Scope scope;
    private final AtomicReference<@Nullable CompletableFuture<Inventory>> surveying = new AtomicReference<>();
    private final AtomicReference<@Nullable CompletableFuture<List<Shard>>> opening = new AtomicReference<>();

    OwnShards(Scope scope) {
        this.scope = scope;
    }

    /** Opens the shards that are not lost, and returns those that are. */
    CompletableFuture<List<Shard>> openIntact(long usedMillis) {
        return survey().thenCompose(inventory -> {
            List<Shard> lost = lost(inventory);
            return (lost.isEmpty() ? create(absent(inventory)) : scope.board().confirmAlive())
                    .thenCompose(ignored -> scope.onEachShard(
                            shard -> lost.contains(shard) ? Futures.done() : scope.openAlone(shard, usedMillis)))
                    .thenApply(ignored -> lost);
        });
    }

    /** Opens every shard, or fails if one is lost. */
    CompletableFuture<Void> openAll(long usedMillis) {
        return openIntact(usedMillis).thenAccept(lost -> {
            if (!lost.isEmpty()) {
                throw loss(lost.get(0));
            }
        });
    }

    /** For a write that has found its shard not open. */
    CompletableFuture<Void> open(Shard shard, long usedMillis) {
        return shared(opening, () -> openIntact(usedMillis)).thenAccept(lost -> refuseIfAmong(lost, shard));
    }

    /** For a read that has found a shard absent. Fails if it is lost, or the board deleted. */
    CompletableFuture<Void> confirmNotLost(Shard shard) {
        // A deletion drops one shard after another, and says so in the registry first.
        return shared(surveying, this::survey)
                .thenCompose(
                        inventory -> scope.board().confirmAlive().thenRun(() -> refuseIfAmong(lost(inventory), shard)));
    }

    /** Shards answer at different moments, so only an absence that is seen after a ranking counts. */
    private CompletableFuture<Inventory> survey() {
        return scope.inventory()
                .thenCompose(first -> lost(first).isEmpty() ? completedFuture(first) : scope.inventory());
    }

    private CompletableFuture<Void> create(List<Shard> absent) {
        Board board = scope.board();
        return absent.isEmpty()
                ? Futures.done()
                : board.restore()
                        .thenCompose(ignored -> Futures.forAll(
                                absent, shard -> board.backend().admin().prepare(shard, Names.randomToken())));
    }

    private List<Shard> lost(Inventory inventory) {
        return inventory.tables().isEmpty() ? List.of() : absent(inventory);
    }

    private List<Shard> absent(Inventory inventory) {
        return scope.shards().stream()
                .filter(shard -> !inventory.shards().get(shard.id().index()).exists())
                .toList();
    }

    private void refuseIfAmong(List<Shard> lost, Shard shard) {
        if (lost.contains(shard)) {
            throw loss(shard);
        }
    }

    private StoreException loss(Shard shard) {
        return new StoreException(
                StoreException.Reason.DAMAGED,
                "the store has lost shard " + shard.id().index() + " of " + scope
                        + ". Restore its keys, delete the board, or go on without its members by calling"
                        + " housekeeping().forgetLostShards()");
    }

    /** Every absent shard asks at once, and each answer takes a call to every shard. */
    private static <T> CompletableFuture<T> shared(
            AtomicReference<@Nullable CompletableFuture<T>> underWay, Supplier<CompletableFuture<T>> work) {
        CompletableFuture<T> ours = new CompletableFuture<>();
        CompletableFuture<T> theirs = underWay.compareAndExchange(null, ours);
        if (theirs != null) {
            return theirs;
        }
        Futures.onEnd(Futures.done().thenCompose(ignored -> work.get()), (value, failure) -> {
            underWay.set(null);
            if (failure == null) {
                ours.complete(value);
            } else {
                ours.completeExceptionally(failure);
            }
        });
        return ours;
    }
}
