package io.leaderboard.internal.catalog;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import io.leaderboard.BoardDeletedException;
import io.leaderboard.StoreException;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.concurrent.SharedCall;
import io.leaderboard.internal.spi.LayoutChanged;
import io.leaderboard.internal.spi.Shard;
import io.leaderboard.internal.value.Names;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;

/** Opens a shard set's shards. A lost shard is opened only on request, because opening it would hide the loss. */
public final class Openings {
    private final Shards shards;
    private final Registration board;
    private final KnownExclusions exclusions;
    private final LostShards losses;
    private final SharedCall<List<Integer>> openingAll = new SharedCall<>();

    Openings(Shards shards, KnownExclusions exclusions) {
        this.shards = shards;
        this.exclusions = exclusions;
        board = shards.address().board();
        losses = new LostShards(shards);
    }

    public CompletableFuture<Void> open() {
        return openIntact(nowMillis()).thenAccept(losses::refuseIfAny);
    }

    /** Opens the shards without making an idle partition count as used. */
    public CompletableFuture<Void> openForMaintenance() {
        return openIntact(0).thenAccept(losses::refuseIfAny);
    }

    /** Opens the shards that are not lost. A new handle must not hide a loss, but it is needed to repair one. */
    CompletableFuture<?> openIntact() {
        return openIntact(nowMillis());
    }

    /** Opens the lost shards as empty ones. */
    public CompletableFuture<Void> reopenLost() {
        return losses.find()
                .thenCompose(lost -> Futures.forAll(
                        lost, index -> openEvenIfLost(shards.list().get(index), 0)));
    }

    /** Opens all shards of a partition again if it has been deleted since they were opened. */
    public CompletableFuture<Void> reopenIfDeleted() {
        if (isRoot()) {
            return Futures.done();
        }
        return new PartitionLife(shards)
                .isListed()
                .thenCompose(listed -> listed
                        ? shards.peek().thenApply(Inventory::absent).thenApply(List::isEmpty)
                        : completedFuture(false))
                .thenCompose(whole -> whole ? Futures.done() : shards.onEach(shard -> openEvenIfLost(shard, 0)));
    }

    /**
     * Makes a shard take the writes that it has turned away. Fails with {@link LayoutChanged} if they must be routed anew.
     *
     * @param version the version of the exclusions that the shard asked for, or 0
     */
    CompletableFuture<Void> openForWrite(Shard shard, long version) {
        if (version > 0) {
            return exclusions.catchUpWith(version).thenAccept(ignored -> {});
        }
        return shards.following(
                        current -> Shards.isRevised(shard, current.get(0).owner())
                                ? Futures.done()
                                : openTurnedAway(shard, nowMillis()))
                .thenRun(() -> {
                    if (Shards.isRevised(shard, board.owner())) {
                        throw new LayoutChanged();
                    }
                });
    }

    /** Opening counts as use only for a partition, which could otherwise be dropped as idle. */
    private long nowMillis() {
        return isRoot() ? 0 : board.clockCheck().usedAt(board.options().clock().millis());
    }

    /** Opens the shards that are not lost, and returns the indexes of those that are. */
    private CompletableFuture<List<Integer>> openIntact(long usedMillis) {
        String owner = board.owner();
        return losses.find()
                .thenCompose(lost -> (lost.isEmpty() ? createOwn() : Futures.done())
                        .thenCompose(ignored -> shards.onEach(shard ->
                                lost.contains(shard.id().index()) ? Futures.done() : openEvenIfLost(shard, usedMillis)))
                        .thenApply(ignored -> lost))
                .exceptionallyCompose(
                        failure -> owner.equals(board.owner()) ? failedFuture(failure) : openIntact(usedMillis));
    }

    /** Opens a shard that a write has found not to be open. */
    private CompletableFuture<Void> openTurnedAway(Shard shard, long usedMillis) {
        int index = shard.id().index();
        if (isRoot()) {
            return openingAll.join(() -> openIntact(usedMillis)).thenAccept(lost -> {
                checkOwned(shard);
                losses.refuseIfAmong(lost, index);
            });
        }
        return asPartition(isNew -> isNew
                ? open(shard, usedMillis, false)
                : losses.findAt(shard)
                        .thenAccept(losses::refuseIfAny)
                        .thenCompose(ignored -> losses.checkHasShard())
                        .thenCompose(ignored -> open(shard, usedMillis, true)));
    }

    private CompletableFuture<Void> openEvenIfLost(Shard shard, long usedMillis) {
        return isRoot() ? open(shard, usedMillis, true) : asPartition(isNew -> open(shard, usedMillis, !isNew));
    }

    /** Makes all of a board's own shards before any opens, so that an absent shard beside a ranking proves a loss. */
    private CompletableFuture<Void> createOwn() {
        if (!isRoot()) {
            return Futures.done();
        }
        return shards.peek()
                .thenApply(Inventory::absent)
                .thenCompose(absent -> absent.isEmpty()
                        ? Futures.done()
                        : shards.known().restore().thenCompose(ignored -> Futures.forAll(absent, this::prepare)));
    }

    private CompletableFuture<?> prepare(int index) {
        return shards.following(current -> index < current.size()
                ? board.backend().admin().prepare(current.get(index), Names.randomToken())
                : completedFuture(""));
    }

    /** Lists the partition before it opens a shard, so that a crash cannot leave keys that no record points to. */
    private CompletableFuture<Void> asPartition(Function<Boolean, CompletableFuture<Void>> opening) {
        if (board.catalog().isKnownDeleted()) {
            return failedFuture(new BoardDeletedException(board.name()));
        }
        PartitionLife life = new PartitionLife(shards);
        return life.register()
                .thenCompose(opening)
                .exceptionallyCompose(
                        failure -> life.unlistIfStray(failure).thenCompose(ignored -> failedFuture(failure)));
    }

    /** A partition that has only just been listed has closed no period, so it has no floors to copy. */
    private CompletableFuture<Void> open(Shard shard, long usedMillis, boolean mayHaveClosed) {
        Supplier<CompletableFuture<Void>> checkAlive = () -> (isRoot()
                        ? Futures.done()
                        : new PartitionLife(shards).makeLive())
                .thenCompose(ignored -> CompletableFuture.allOf(shards.known().restore(), exclusions.refresh()))
                .thenRun(() -> checkOwned(shard))
                .thenCompose(ignored -> mayHaveClosed ? new Floors(shards.address()).copyTo(shard) : Futures.done());
        return ShardLife.open(board.backend(), shard, checkAlive, usedMillis);
    }

    private void checkOwned(Shard shard) {
        if (Shards.isRevised(shard, board.owner())) {
            throw new LayoutChanged();
        }
        if (!board.owns(shard)) {
            throw new StoreException(
                    StoreException.Reason.UNAVAILABLE,
                    "the store lost board '" + board.name() + "', and another instance has stored it again; try again");
        }
    }

    private boolean isRoot() {
        return shards.address().isRoot();
    }
}
