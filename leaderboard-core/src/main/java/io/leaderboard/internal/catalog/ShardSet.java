package io.leaderboard.internal.catalog;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.leaderboard.internal.Futures;
import io.leaderboard.internal.MemberHash;
import io.leaderboard.internal.Names;
import io.leaderboard.internal.SharedCall;
import io.leaderboard.internal.model.period.View;
import io.leaderboard.internal.spi.Registry;
import io.leaderboard.internal.spi.Shard;
import io.leaderboard.internal.spi.ShardStatus;
import io.leaderboard.internal.spi.ShardStore;
import io.leaderboard.internal.spi.TableAdmin;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The shards of a board itself, or of one of its partitions. Creating a shard set does no I/O. */
public final class ShardSet {

    private final Board board;
    private final @Nullable String partition;
    private final String id;
    private final Openings openings;
    private final LostShards losses = new LostShards(this);
    private final SharedCall<List<Integer>> findingLost = new SharedCall<>();
    private volatile List<Shard> shards;

    ShardSet(Board board, @Nullable String partition) {
        this.board = board;
        this.partition = partition;
        id = Names.escape(board.name()) + (partition == null ? "" : "/" + partitionKey());
        shards = board.shards(id);
        openings = new Openings(this);
    }

    public Board board() {
        return board;
    }

    public Optional<String> partition() {
        return Optional.ofNullable(partition);
    }

    /** Returns whether these are the shards of the board itself, and not of a partition. */
    public boolean isRoot() {
        return partition == null;
    }

    /** Returns the escaped names of the board and the partition. */
    public String id() {
        return id;
    }

    /** Returns the partition's escaped name, or an empty string for the board itself. */
    public String partitionKey() {
        return partition == null ? "" : Names.escape(partition);
    }

    public List<Shard> shards() {
        List<Shard> known = shards;
        if (!board.owns(known.get(0))) {
            known = board.shards(id);
            shards = known;
        }
        return known;
    }

    public ShardStore store() {
        return board.backend().shards();
    }

    public TableAdmin tables() {
        return board.backend().tables();
    }

    /** Returns the index of the shard that holds a member. */
    public int indexOf(byte[] member) {
        return MemberHash.shardOf(member, shards.size());
    }

    public Shard shardOf(byte[] member) {
        return shards().get(indexOf(member));
    }

    /** Returns the records of this shard set's builds, closings and settlements. */
    public Ledger ledger() {
        return board.ledger().under(Registry.MAINTENANCE_PREFIX + partitionKey() + "/");
    }

    public String leaseName(String purpose) {
        return purpose + ":" + id + ":" + board.catalog().record().generation();
    }

    public CompletableFuture<Void> onEachShard(Function<Shard, CompletableFuture<?>> task) {
        return Futures.forAll(shards(), task);
    }

    public CompletableFuture<Void> dropTable(String table) {
        return onEachShard(shard -> tables().dropTable(shard, table));
    }

    /** Returns what the shards hold. Later steps can rely on the answer, because it waits for replicas. */
    public CompletableFuture<Inventory> inventory() {
        return inventory(tables()::status);
    }

    /** Works like {@link #inventory}, but does not wait for replicas, which is enough for a reader. */
    public CompletableFuture<Inventory> peek() {
        return inventory(tables()::peek);
    }

    private CompletableFuture<Inventory> inventory(
            BiFunction<Shard, List<String>, CompletableFuture<ShardStatus>> status) {
        List<String> views = board.views().stream().map(View::name).toList();
        return Futures.all(shards().stream()
                        .map(shard -> status.apply(shard, views))
                        .toList())
                .thenApply(statuses -> new Inventory(board, statuses));
    }

    /** Returns a number that changes whenever one of the shard set's rankings does. Decaying scores always change. */
    public CompletableFuture<Long> version() {
        return Futures.each(shards.size(), i -> ask(i, store()::version))
                .thenApply(versions -> versions.stream()
                                .mapToLong(version -> version.orElse(0L))
                                .sum()
                        + (board.rules().decays() ? board.options().clock().millis() : 0));
    }

    /** Returns a shard's answer, or nothing if the shard does not exist. Fails if it is lost or the board deleted. */
    public <T> CompletableFuture<Optional<T>> ask(int index, Function<Shard, CompletableFuture<Optional<T>>> question) {
        Shard shard = shards().get(index);
        return question.apply(shard)
                .thenCompose(found -> found.isPresent()
                        ? completedFuture(found)
                        : findingLost.join(this::explainAbsence).thenCompose(lost -> {
                            losses.refuseIfAmong(lost, index);
                            return board.owns(shard) ? completedFuture(found) : ask(index, question);
                        }));
    }

    /** Callers share one run of this, because all absent shards ask at once and each run calls every shard. */
    private CompletableFuture<List<Integer>> explainAbsence() {
        return losses.find()
                .thenCombine(board.confirmAlive(), (lost, alive) -> lost)
                .thenCompose(lost ->
                        (lost.isEmpty() ? board.lossAlarm().check(this) : Futures.done()).thenApply(ignored -> lost));
    }

    /** Fails if a shard is lost. */
    public CompletableFuture<Void> checkWhole() {

        return losses.find().thenAccept(losses::refuseIfAny);
    }

    public CompletableFuture<Void> open() {
        return openings.openIntact(nowMillis()).thenAccept(losses::refuseIfAny);
    }

    /** Opens the shards without making an idle partition count as used. */
    public CompletableFuture<Void> openForMaintenance() {
        return openings.openIntact(0).thenAccept(losses::refuseIfAny);
    }

    /** Opens the shards that are not lost. A new handle must not hide a loss, but it is needed to repair one. */
    CompletableFuture<?> openIntact() {
        return openings.openIntact(nowMillis());
    }

    /** Opens the lost shards as empty ones. */
    public CompletableFuture<Void> reopenLost() {
        return losses.find()
                .thenCompose(lost -> Futures.forAll(lost, index -> openings.openEvenIfLost(shards().get(index), 0)));
    }

    /** Opens all shards of a partition again if it has been deleted since they were opened. */
    public CompletableFuture<Void> reopenIfDeleted() {
        if (partition == null) {
            return Futures.done();
        }
        return isListed()
                .thenCompose(listed -> listed
                        ? peek().thenApply(inventory -> inventory.absent().isEmpty())
                        : completedFuture(false))
                .thenCompose(whole -> whole ? Futures.done() : onEachShard(shard -> openings.openEvenIfLost(shard, 0)));
    }

    /** Deletes the whole board, or drops the partition. */
    public CompletableFuture<Void> delete() {
        return partition == null ? board.catalog().delete() : new PartitionLife(this).drop();
    }

    /** Returns false for a partition that was never made, or is being dropped. */
    CompletableFuture<Boolean> isListed() {
        return partition == null ? completedFuture(true) : new PartitionLife(this).isListed();
    }

    /** Opens a shard that a write has found not to be open. */
    public CompletableFuture<Void> openForWrite(Shard shard) {
        return openings.openForWrite(shard, nowMillis());
    }

    private long nowMillis() {
        return board.clockCheck().usedAt(board.options().clock().millis());
    }

    @Override
    public String toString() {
        return (partition == null ? "" : "partition '" + partition + "' of ") + "board '" + board.name() + "'";
    }
}
