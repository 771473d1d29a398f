package io.leaderboard.internal.board;

import io.leaderboard.internal.Futures;
import io.leaderboard.internal.Names;
import io.leaderboard.internal.store.Registry;
import io.leaderboard.internal.store.Shard;
import io.leaderboard.internal.time.View;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One set of members with its shards: a board's own, or a partition's. Making one does no I/O. */
public final class Scope {
    private static final Logger LOG = LoggerFactory.getLogger(Scope.class);

    private final AtomicBoolean warnedOfLoss = new AtomicBoolean();
    private final Board board;
    private final @Nullable String partition;
    private final String id;
    private final List<Shard> shards;

    Scope(Board board, @Nullable String partition) {
        this.board = board;
        this.partition = partition;
        id = Names.escape(board.name()) + (partition == null ? "" : "/" + partitionKey());
        shards = board.shards(id, index -> open(index, board.options().clock().millis()));
    }

    public Board board() {
        return board;
    }

    public Optional<String> partition() {
        return Optional.ofNullable(partition);
    }

    /** Returns the escaped names of the board and the partition. */
    public String id() {
        return id;
    }

    /** Returns the partition's escaped name, or nothing. */
    public String partitionKey() {
        return partition == null ? "" : Names.escape(partition);
    }

    public List<Shard> shards() {
        return shards;
    }

    /** Returns the records of this scope's builds, closings and settlements. */
    public Ledger ledger() {
        return board.ledger().under(Registry.UPKEEP_PREFIX + partitionKey() + "/");
    }

    public String leaseName(String purpose) {
        return purpose + ":" + id + ":" + board.generation();
    }

    public CompletableFuture<Void> onEachShard(Function<Shard, CompletableFuture<?>> task) {
        return Futures.forAll(shards, task);
    }

    public CompletableFuture<Inventory> inventory() {
        List<String> views = board.views().stream().map(View::name).toList();
        return Futures.each(shards.size(), i -> board.backend().tables().status(shards.get(i), views))
                .thenApply(statuses -> new Inventory(board, statuses));
    }

    /** Returns a number that changes whenever one of the scope's rankings does. */
    public CompletableFuture<Long> version() {
        return Futures.each(
                        shards.size(),
                        i -> board.orIfAbsent(board.backend().shards().version(shards.get(i)), () -> 0L))
                .thenApply(
                        versions -> versions.stream().mapToLong(Long::longValue).sum());
    }

    /** For a shard that does not exist, which is normal only for a partition. Fails if the whole board is gone. */
    public CompletableFuture<Void> confirmAbsent(Shard shard) {
        return board.confirmAlive().thenRun(() -> {
            if (partition == null && !warnedOfLoss.getAndSet(true)) {
                LOG.warn(
                        "The store has lost shard {} of {}, which now reads as empty",
                        shard.id().index(),
                        this);
            }
        });
    }

    public CompletableFuture<Void> open() {
        return onEachShard(shard -> shard.opener().get());
    }

    /** Opens the shards without making an idle partition count as used. */
    public CompletableFuture<Void> openForUpkeep() {
        return onEachShard(shard -> open(shard.id().index(), 0));
    }

    /** Deletes the whole board, or drops the partition. */
    public CompletableFuture<Void> delete() {
        return partition == null ? board.delete() : new PartitionLife(this).drop();
    }

    private CompletableFuture<Void> open(int index, long usedMillis) {
        Supplier<CompletableFuture<Void>> check =
                partition == null ? board::restore : new PartitionLife(this)::register;
        // A partition is listed before it has a shard, so that no crash leaves keys that nothing lists.
        return (partition == null ? Futures.done() : check.get())
                .thenCompose(ignored -> ShardLife.open(board.backend(), shards.get(index), check, usedMillis));
    }

    @Override
    public String toString() {
        return (partition == null ? "" : "partition '" + partition + "' of ") + "board '" + board.name() + "'";
    }
}
