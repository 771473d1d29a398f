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
    private final @Nullable OwnShards own;

    Scope(Board board, @Nullable String partition) {
        this.board = board;
        this.partition = partition;
        id = Names.escape(board.name()) + (partition == null ? "" : "/" + partitionKey());
        shards = board.shards(id, this::openForWrite);
        own = partition == null ? new OwnShards(this) : null;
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
                        i -> orIfAbsent(shards.get(i), board.backend().shards().version(shards.get(i)), () -> 0L))
                .thenApply(
                        versions -> versions.stream().mapToLong(Long::longValue).sum());
    }

    /** Returns a shard's answer, or for a shard that does not exist the stand-in, unless {@link #confirmAbsent} fails. */
    public <T> CompletableFuture<T> orIfAbsent(
            Shard shard, CompletableFuture<Optional<T>> answer, Supplier<T> standIn) {
        return answer.thenCompose(found -> found.isPresent()
                ? CompletableFuture.completedFuture(found.get())
                : confirmAbsent(shard).thenApply(ignored -> standIn.get()));
    }

    /** For a shard that does not exist, which is normal only for a partition. Fails if it is lost or the board deleted. */
    public CompletableFuture<Void> confirmAbsent(Shard shard) {
        return own == null
                ? board.confirmAlive()
                : own.confirmNotLost(shard).thenRun(() -> {
                    if (!warnedOfLoss.getAndSet(true)) {
                        LOG.warn("The store has lost the data of {}, which now reads as empty", this);
                    }
                });
    }

    public CompletableFuture<Void> open() {
        return openAll(nowMillis());
    }

    /** Opens the shards without making an idle partition count as used. */
    public CompletableFuture<Void> openForUpkeep() {
        return openAll(0);
    }

    /** Leaves lost shards as they are, so that a new handle neither hides the loss nor is kept from mending it. */
    CompletableFuture<?> openIntact() {
        return own == null ? open() : own.openIntact(nowMillis());
    }

    /** Opens every shard, a lost one as empty. */
    public CompletableFuture<Void> openEvenIfLost() {
        return onEachShard(shard -> openAlone(shard, 0));
    }

    /** Deletes the whole board, or drops the partition. */
    public CompletableFuture<Void> delete() {
        return partition == null ? board.delete() : new PartitionLife(this).drop();
    }

    private CompletableFuture<Void> openAll(long usedMillis) {
        return own == null ? onEachShard(shard -> openAlone(shard, usedMillis)) : own.openAll(usedMillis);
    }

    private CompletableFuture<Void> openForWrite(int index) {
        return own == null ? openAlone(shards.get(index), nowMillis()) : own.open(shards.get(index), nowMillis());
    }

    private long nowMillis() {
        return board.options().clock().millis();
    }

    CompletableFuture<Void> openAlone(Shard shard, long usedMillis) {
        Supplier<CompletableFuture<Void>> check =
                partition == null ? board::restore : new PartitionLife(this)::register;
        // A partition is listed before it has a shard, so that no crash leaves keys that nothing lists.
        return (partition == null ? Futures.done() : check.get())
                .thenCompose(ignored -> ShardLife.open(
                        board.backend(),
                        shard,
                        () -> check.get().thenCompose(alive -> new Floors(this).copyTo(shard)),
                        usedMillis));
    }

    @Override
    public String toString() {
        return (partition == null ? "" : "partition '" + partition + "' of ") + "board '" + board.name() + "'";
    }
}
