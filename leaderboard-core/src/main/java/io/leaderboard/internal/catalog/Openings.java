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

/** Opens a shard set's shards. A lost shard is opened only on request, because opening it would hide the loss. */
final class Openings {
    private final ShardSet shardSet;
    private final Board board;
    private final LostShards losses;
    private final SharedCall<List<Integer>> openingAll = new SharedCall<>();

    Openings(ShardSet shardSet) {
        this.shardSet = shardSet;
        board = shardSet.board();
        losses = new LostShards(shardSet);
    }

    /** Opens the shards that are not lost, and returns the indexes of those that are. */
    CompletableFuture<List<Integer>> openIntact(long usedMillis) {
        String owner = board.owner();
        return losses.find()
                .thenCompose(lost -> (lost.isEmpty() ? createOwn() : Futures.done())
                        .thenCompose(ignored -> shardSet.onEachShard(shard ->
                                lost.contains(shard.id().index()) ? Futures.done() : openEvenIfLost(shard, usedMillis)))
                        .thenApply(ignored -> lost))
                .exceptionallyCompose(
                        failure -> owner.equals(board.owner()) ? failedFuture(failure) : openIntact(usedMillis));
    }

    /** Opens a shard that a write has found not to be open. */
    CompletableFuture<Void> openForWrite(Shard shard, long usedMillis) {
        int index = shard.id().index();
        if (shardSet.isRoot()) {
            return openingAll.join(() -> openIntact(usedMillis)).thenAccept(lost -> {
                checkOwned(shard);
                losses.refuseIfAmong(lost, index);
            });
        }
        return asPartition(isNew -> isNew
                ? open(shard, usedMillis, false)
                : losses.findAt(shard)
                        .thenAccept(losses::refuseIfAny)
                        .thenCompose(ignored -> PartitionAudit.checkHasShard(shardSet))
                        .thenCompose(ignored -> open(shard, usedMillis, true)));
    }

    CompletableFuture<Void> openEvenIfLost(Shard shard, long usedMillis) {
        return shardSet.isRoot()
                ? open(shard, usedMillis, true)
                : asPartition(isNew -> open(shard, usedMillis, !isNew));
    }

    /** Makes all of a board's own shards before any opens, so that an absent shard beside a ranking proves a loss. */
    private CompletableFuture<Void> createOwn() {
        if (!shardSet.isRoot()) {
            return Futures.done();
        }
        return shardSet.peek()
                .thenApply(Inventory::absent)
                .thenCompose(absent -> absent.isEmpty()
                        ? Futures.done()
                        : board.restore().thenCompose(ignored -> Futures.forAll(absent, this::prepare)));
    }

    private CompletableFuture<?> prepare(int index) {
        return shardSet.following(current -> index < current.size()
                ? board.backend().admin().prepare(current.get(index), Names.randomToken())
                : completedFuture(""));
    }

    /** Lists the partition before it opens a shard, so that a crash cannot leave keys that no record points to. */
    private CompletableFuture<Void> asPartition(Function<Boolean, CompletableFuture<Void>> opening) {
        if (board.catalog().isKnownDeleted()) {
            return failedFuture(new BoardDeletedException(board.name()));
        }
        PartitionLife life = new PartitionLife(shardSet);
        return life.register()
                .thenCompose(opening)
                .exceptionallyCompose(
                        failure -> life.unlistIfStray(failure).thenCompose(ignored -> failedFuture(failure)));
    }

    /** A partition that has only just been listed has closed no period, so it has no floors to copy. */
    private CompletableFuture<Void> open(Shard shard, long usedMillis, boolean mayHaveClosed) {
        return ShardLife.open(
                board.backend(),
                shard,
                () -> (shardSet.isRoot() ? Futures.done() : new PartitionLife(shardSet).makeLive())
                        .thenCompose(ignored -> CompletableFuture.allOf(
                                board.restore(), board.exclusions().refresh()))
                        .thenRun(() -> checkOwned(shard))
                        .thenCompose(ignored -> mayHaveClosed ? new Floors(shardSet).copyTo(shard) : Futures.done()),
                usedMillis);
    }

    private void checkOwned(Shard shard) {
        if (ShardSet.isRevised(shard, board.owner())) {
            throw new LayoutChanged();
        }
        if (!board.owns(shard)) {
            throw new StoreException(
                    StoreException.Reason.UNAVAILABLE,
                    "the store lost board '" + board.name() + "', and another instance has stored it again; try again");
        }
    }
}
