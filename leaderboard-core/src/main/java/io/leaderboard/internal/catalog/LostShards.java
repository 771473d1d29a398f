package io.leaderboard.internal.catalog;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.leaderboard.StoreException;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.spi.Shard;
import io.leaderboard.internal.spi.ShardMemory;
import io.leaderboard.internal.spi.StoredKind;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;

/** Finds a shard set's shards that are absent although the store shows that they existed. */
public record LostShards(Shards shards) {
    /** A writer that meets a deletion lists its partition as live a moment before it makes its shard again. */
    private static final Duration SECOND_LOOK = Duration.ofMillis(500);

    /**
     * Returns the indexes of the absent shards that must have existed. A shard existed if its list of tables is still
     * there. All shards existed if a period was closed, because closing opens them. A board's own shards, unlike a
     * partition's, are all made before the first write, so there any table shows that all existed.
     */
    public List<Integer> shownBy(Inventory inventory, boolean hasClosed) {
        boolean allExisted =
                hasClosed || (shards.address().isRoot() && !inventory.tables().isEmpty());
        return inventory.absent().stream()
                .filter(index ->
                        allExisted || !inventory.shards().get(index).tables().isEmpty())
                .toList();
    }

    /** Returns the indexes of the lost shards. */
    CompletableFuture<List<Integer>> find() {
        return confirmed(
                () -> shards.peek().thenCombine(hasClosed(), (inventory, closed) -> shownBy(inventory, closed)));
    }

    /** Works like {@link #find}, but asks only one shard of a partition. */
    CompletableFuture<List<Integer>> findAt(Shard shard) {
        return confirmed(() -> shards.tables().peek(shard, List.of()).thenCombine(hasClosed(), (status, closed) -> {
            boolean existed = closed || !status.tables().isEmpty();
            return existed && !status.exists() ? List.of(shard.id().index()) : List.of();
        }));
    }

    /** Records a loss if a partition is listed as live, but has none of its shards. */
    public CompletableFuture<Void> checkHasShard() {
        return isEmptied().thenCompose(suspected -> suspected ? recordIfStillEmptied() : Futures.done());
    }

    private CompletableFuture<Void> recordIfStillEmptied() {
        KnownRecords known = shards.known();
        return Futures.delay(SECOND_LOOK)
                .thenCompose(waited -> shards.memory().verifyIfKnown(shards.list()))
                .thenCompose(ignored -> isEmptied())
                .thenCompose(emptied -> !emptied
                        ? Futures.done()
                        : known.losses()
                                .add(shards.address(), known.board().now())
                                .thenCompose(ignored -> new PartitionLife(shards).markEmpty()));
    }

    private CompletableFuture<Boolean> isEmptied() {
        PartitionLife life = new PartitionLife(shards);
        return (shards.memory().equals(ShardMemory.NONE) ? completedFuture(false) : life.isLive())
                .thenCompose(live -> live ? shards.following(this::areAllAbsent) : completedFuture(false))
                .thenCompose(empty -> empty ? life.isLive() : completedFuture(false));
    }

    /** Asks one shard after another, because the first few nearly always show that the partition is there. */
    private CompletableFuture<Boolean> areAllAbsent(List<Shard> current) {
        KnownRecords known = shards.known();
        AtomicInteger absent = new AtomicInteger();
        return Futures.repeat(() -> shards.tables()
                        .peek(current.get(absent.get()), List.of())
                        .thenApply(status -> !status.exists() && absent.incrementAndGet() < current.size()))
                .thenCompose(ignored -> absent.get() < current.size()
                        ? completedFuture(false)
                        // The shards may be absent because the board has been split or deleted.
                        : known.confirmAlive().thenApply(alive -> known.board().owns(current.get(0))));
    }

    void refuseIfAmong(List<Integer> lost, int index) {
        if (lost.contains(index)) {
            refuseIfAny(List.of(index));
        }
    }

    void refuseIfAny(List<Integer> lost) {
        if (!lost.isEmpty()) {
            throw new StoreException(
                    StoreException.Reason.DAMAGED,
                    "the store has lost shard " + lost.get(0) + " of " + shards.address()
                            + ". Restore its keys, delete the "
                            + (shards.address().isRoot() ? "board" : "partition")
                            + ", or go on without its members by calling housekeeping().forgetLostShards()");
        }
    }

    /**
     * Looks a second time if a shard seems lost. The answers come at different moments, so an absence counts only if it
     * is seen after the evidence that the shard existed. The registry is checked too, because a deletion is recorded
     * there before it drops the shards one by one.
     */
    private CompletableFuture<List<Integer>> confirmed(Supplier<CompletableFuture<List<Integer>>> look) {
        return look.get()
                .thenCompose(first -> first.isEmpty()
                        ? completedFuture(first)
                        : ifStillWanted(look).thenCompose(second -> ifStillWanted(() -> completedFuture(second))));
    }

    private CompletableFuture<List<Integer>> ifStillWanted(Supplier<CompletableFuture<List<Integer>>> lost) {
        return shards.known()
                .confirmAlive()
                .thenCompose(ignored -> new PartitionLife(shards).isListed())
                .thenCompose(listed -> listed ? lost.get() : completedFuture(List.of()));
    }

    private CompletableFuture<Boolean> hasClosed() {
        return shards.address().records(StoredKind.FLOORS).hasAny();
    }
}
