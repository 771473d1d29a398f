package io.leaderboard.internal.catalog;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import io.leaderboard.StoreException;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.concurrent.SharedCall;
import io.leaderboard.internal.model.Revision;
import io.leaderboard.internal.model.period.View;
import io.leaderboard.internal.spi.LayoutChanged;
import io.leaderboard.internal.spi.Owners;
import io.leaderboard.internal.spi.Registry;
import io.leaderboard.internal.spi.Shard;
import io.leaderboard.internal.spi.ShardStatus;
import io.leaderboard.internal.spi.ShardStore;
import io.leaderboard.internal.spi.StoredKind;
import io.leaderboard.internal.spi.TableAdmin;
import io.leaderboard.internal.value.MemberHash;
import io.leaderboard.internal.value.Names;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The shards of a board itself, or of one of its partitions. Creating a shard set does no I/O. */
public final class ShardSet {

    private static final int MAX_CHANGES_IN_ONE_CALL = 16;

    private final Board board;
    private final @Nullable String partition;
    private final String id;
    private final Openings openings;
    private final LostShards losses = new LostShards(this);
    private final SharedCall<List<Integer>> findingLost = new SharedCall<>();
    private final SharedCall<String> aligning = new SharedCall<>();
    private volatile List<Shard> shards;
    // The owner that the shards were last brought up to.
    private volatile String aligned = "";

    ShardSet(Board board, @Nullable String partition) {
        this.board = board;
        this.partition = partition;
        id = Names.escape(board.name()) + (partition == null ? "" : "/" + partitionKey());
        shards = shardsInUse(board.state());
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
        return shards(board.state());
    }

    public List<Shard> shards(BoardState state) {
        List<Shard> known = shards;
        if (!known.get(0).owner().equals(state.owner())) {
            known = shardsInUse(state);
            shards = known;
        }
        return known;
    }

    /** Returns the shards of any layout that the board has had. */
    public List<Shard> shards(BoardState state, int layout) {
        return board.shards(id, state, layout);
    }

    private List<Shard> shardsInUse(BoardState state) {
        return shards(state, state.revision().layout());
    }

    /**
     * Runs work on the shards that are in use, and again on the new ones if it meets a change of the settings. The work must be safe
     * to repeat. Whoever meets a shard that is behind brings it up to date, so nobody waits for the instance that makes the change.
     */
    public <T> CompletableFuture<T> following(Function<List<Shard>, CompletableFuture<T>> work) {
        return following(work, MAX_CHANGES_IN_ONE_CALL);
    }

    private <T> CompletableFuture<T> following(Function<List<Shard>, CompletableFuture<T>> work, int left) {
        BoardState state = board.state();
        // A child that has not been made yet would pass for an empty shard.
        boolean mayLackChildren =
                state.revision().parentLayout() != Revision.NO_LAYOUT && !aligned.equals(state.owner());
        CompletableFuture<T> result = mayLackChildren ? failedFuture(new LayoutChanged()) : work.apply(shards(state));
        return result.exceptionallyCompose(failure -> {
            if (!LayoutChanged.is(failure)) {
                return failedFuture(failure);
            }
            if (left == 0) {
                throw new StoreException(
                        StoreException.Reason.DAMAGED,
                        "the shards of " + this
                                + " have later settings than its stored definition. An instance that knows them stores it again in its next housekeeping");
            }
            return aligning.join(() -> board.confirmAlive().thenCompose(ignored -> align(board.state())))
                    .handle((owner, met) -> met)
                    .thenCompose(met ->
                            met == null || LayoutChanged.is(met) ? following(work, left - 1) : failedFuture(met));
        });
    }

    /** Brings the shards up to a revision, and returns its owner. */
    public CompletableFuture<String> align(BoardState state) {
        return (state.revision().parentLayout() == Revision.NO_LAYOUT
                        ? Futures.done()
                        : ShardMove.finishAll(this, state))
                .thenCompose(ignored -> Futures.forAll(
                        shards(state), shard -> board.backend().moves().revise(shard, false)))
                .thenApply(ignored -> aligned = state.owner());
    }

    public ShardStore store() {
        return board.backend().shards();
    }

    public TableAdmin tables() {
        return board.backend().tables();
    }

    public static Shard homeOf(byte[] member, List<Shard> shards) {
        return shards.get(MemberHash.shardOf(member, shards.size()));
    }

    /** Returns the records of this shard set's builds, closings and settlements. */
    public Ledger ledger() {
        return board.ledger().under(Registry.MAINTENANCE_PREFIX + partitionKey() + "/");
    }

    public Ledger records(StoredKind kind) {
        return board.ledger().of(kind, partitionKey());
    }

    public String leaseName(String purpose) {
        return purpose + ":" + id + ":" + board.catalog().record().generation();
    }

    public CompletableFuture<Void> onEachShard(Function<Shard, CompletableFuture<?>> task) {
        return following(current -> Futures.forAll(current, task));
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
        return following(current -> {
            List<String> views = board.views().stream().map(View::name).toList();
            return Futures.each(current.size(), i -> status.apply(current.get(i), views))
                    .thenApply(statuses -> new Inventory(board, current, statuses));
        });
    }

    /** Returns a number that changes whenever one of the shard set's rankings does. Decaying scores always change. */
    public CompletableFuture<Long> version() {
        return following(current -> Futures.each(current.size(), i -> ask(current.get(i), store()::version)))
                .thenApply(versions -> versions.stream()
                                .mapToLong(version -> version.orElse(0L))
                                .sum()
                        + (board.losses().affect(this) ? 1 : 0)
                        + (board.rules().decays() ? board.options().clock().millis() : 0));
    }

    /** Asks the shard that holds a member. */
    public <T> CompletableFuture<Optional<T>> askHome(
            byte[] member, Function<Shard, CompletableFuture<Optional<T>>> question) {
        return following(current -> ask(homeOf(member, current), question));
    }

    /**
     * Returns a shard's answer, or nothing if the shard does not exist. Fails if it is lost or the board deleted. The caller must be
     * {@link #following}.
     */
    public <T> CompletableFuture<Optional<T>> ask(
            Shard shard, Function<Shard, CompletableFuture<Optional<T>>> question) {
        return question.apply(shard)
                .thenCompose(found -> found.isPresent()
                        ? completedFuture(found)
                        : findingLost.join(this::explainAbsence).thenApply(lost -> {
                            if (!board.owns(shard)) {
                                throw new LayoutChanged();
                            }
                            losses.refuseIfAmong(lost, shard.id().index());
                            return found;
                        }));
    }

    /** Callers share one run of this, because all absent shards ask at once and each run calls every shard. */
    private CompletableFuture<List<Integer>> explainAbsence() {
        return losses.find()
                .thenCombine(board.confirmAlive(), (lost, alive) -> lost)
                .thenCompose(lost -> (lost.isEmpty() ? store().memory().verifyIfKnown(shards()) : Futures.done())
                        .thenApply(ignored -> lost));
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

    /**
     * Makes a shard take the writes that it has turned away. Fails with {@link LayoutChanged} if they must be routed anew.
     *
     * @param exclusions the version of the exclusions that the shard asked for, or 0
     */
    public CompletableFuture<Void> openForWrite(Shard shard, long exclusions) {
        if (exclusions > 0) {
            return board.exclusions().catchUpWith(exclusions).thenAccept(ignored -> {});
        }
        return following(current -> isRevised(shard, current.get(0).owner())
                        ? Futures.done()
                        : openings.openForWrite(shard, nowMillis()))
                .thenRun(() -> {
                    if (isRevised(shard, board.owner())) {
                        throw new LayoutChanged();
                    }
                });
    }

    static boolean isRevised(Shard shard, String owner) {
        return !shard.owner().equals(owner) && Owners.isSameBoard(shard.owner(), owner);
    }

    private long nowMillis() {
        return board.clockCheck().usedAt(board.options().clock().millis());
    }

    @Override
    public String toString() {
        return (partition == null ? "" : "partition '" + partition + "' of ") + "board '" + board.name() + "'";
    }
}
