package io.leaderboard.internal.catalog;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.failedFuture;

import io.leaderboard.StoreException;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.concurrent.SharedCall;
import io.leaderboard.internal.model.Revision;
import io.leaderboard.internal.model.Rules;
import io.leaderboard.internal.model.period.View;
import io.leaderboard.internal.spi.Exclusions;
import io.leaderboard.internal.spi.LayoutChanged;
import io.leaderboard.internal.spi.Owners;
import io.leaderboard.internal.spi.Setback;
import io.leaderboard.internal.spi.Shard;
import io.leaderboard.internal.spi.ShardMemory;
import io.leaderboard.internal.spi.ShardStatus;
import io.leaderboard.internal.spi.TableAdmin;
import io.leaderboard.internal.value.MemberHash;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;

/** The shards of one shard set. Calls through this class follow the changes of the board's settings. */
public final class Shards {
    private static final int MAX_CHANGES_IN_ONE_CALL = 16;

    private final ShardSetAddress address;
    private final Registration board;
    private final KnownRecords known;
    private final Supplier<Exclusions> exclusions;
    private final Setback.Judge judge;
    private final SharedCall<String> aligning = new SharedCall<>();
    private volatile List<Shard> inUse;
    // The owner that the shards were last brought up to.
    private volatile String aligned = "";

    Shards(ShardSetAddress address, KnownRecords known, Supplier<Exclusions> exclusions, Setback.Judge judge) {
        this.address = address;
        this.known = known;
        this.exclusions = exclusions;
        this.judge = judge;
        board = address.board();
        BoardState state = board.state();
        inUse = list(state, state.revision().layout());
    }

    ShardSetAddress address() {
        return address;
    }

    KnownRecords known() {
        return known;
    }

    public List<Shard> list() {
        return list(board.state());
    }

    public List<Shard> list(BoardState state) {
        List<Shard> shards = inUse;
        if (!shards.get(0).owner().equals(state.owner())) {
            shards = list(state, state.revision().layout());
            inUse = shards;
        }
        return shards;
    }

    /** Returns the shards of any layout that the board has had. */
    public List<Shard> list(BoardState state, int layout) {
        return list(state, layout, state.rules(), exclusions);
    }

    private List<Shard> list(BoardState state, int layout, Rules rules, Supplier<Exclusions> shown) {
        BoardLayout places = board.catalog().layout();
        return places.shards(address.id(), state.revision(), layout, state.owner(), rules, shown, judge);
    }

    public static Shard homeOf(byte[] member, List<Shard> shards) {
        return shards.get(MemberHash.shardOf(member, shards.size()));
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
        CompletableFuture<T> result = mayLackChildren ? failedFuture(new LayoutChanged()) : work.apply(list(state));
        return result.exceptionallyCompose(failure -> {
            if (!LayoutChanged.is(failure)) {
                return failedFuture(failure);
            }
            if (left == 0) {
                throw new StoreException(
                        StoreException.Reason.DAMAGED,
                        "the shards of " + address
                                + " have later settings than its stored definition. An instance that knows them stores it again in its next housekeeping");
            }
            return aligning.join(() -> known.confirmAlive().thenCompose(ignored -> align(board.state())))
                    .handle((owner, met) -> met)
                    .thenCompose(met ->
                            met == null || LayoutChanged.is(met) ? following(work, left - 1) : failedFuture(met));
        });
    }

    /**
     * Runs a step of a change, which is right in one revision only. It is not enough to {@link #align} beforehand, because a handle
     * with earlier settings can begin to make a partition's shard at any time.
     */
    public <T> CompletableFuture<T> within(BoardState state, Supplier<CompletableFuture<T>> step) {
        Function<List<Shard>, CompletableFuture<T>> again =
                current -> current.get(0).owner().equals(state.owner()) ? step.get() : failedFuture(board.takenOver());
        return step.get()
                .exceptionallyCompose(failure -> LayoutChanged.is(failure) ? following(again) : failedFuture(failure));
    }

    /** Brings the shards up to a revision, and returns its owner. */
    public CompletableFuture<String> align(BoardState state) {
        return (state.revision().parentLayout() == Revision.NO_LAYOUT ? Futures.done() : finishMoves(state))
                .thenCompose(ignored -> Futures.forAll(
                        list(state), shard -> board.backend().moves().revise(shard, false)))
                .thenApply(ignored -> aligned = state.owner());
    }

    /** Returns the moves that fill the children of a change that is not committed. They get the rules that it will bring. */
    public List<ShardMove> moves(BoardState state, Rules next) {
        int layout = requireNonNull(state.revision().work()).otherLayout();
        List<Shard> children = list(state, layout, next, () -> Exclusions.NONE);
        return list(state).stream()
                .map(parent -> new ShardMove(board, state, parent, children))
                .toList();
    }

    /** Makes sure that every parent of a committed change has handed over. */
    private CompletableFuture<Void> finishMoves(BoardState state) {
        return Futures.forAll(list(state, state.revision().parentLayout()), parent -> {
            ShardMove move = new ShardMove(board, state, parent, list(state));
            return board.backend().moves().revise(parent, true).thenCompose(ignored -> Futures.repeat(move::step));
        });
    }

    public TableAdmin tables() {
        return board.backend().tables();
    }

    public CompletableFuture<Void> onEach(Function<Shard, CompletableFuture<?>> task) {
        return following(current -> Futures.forAll(current, task));
    }

    public <T> CompletableFuture<List<T>> askEach(Function<Shard, CompletableFuture<T>> question) {
        return following(current -> Futures.map(current, question));
    }

    public CompletableFuture<Void> dropTable(String table) {
        return onEach(shard -> tables().dropTable(shard, table));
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
            List<String> views = board.state().views().stream().map(View::name).toList();
            return Futures.map(current, shard -> status.apply(shard, views))
                    .thenApply(statuses -> new Inventory(board, current, statuses));
        });
    }

    static boolean isRevised(Shard shard, String owner) {
        return !shard.owner().equals(owner) && Owners.isSameBoard(shard.owner(), owner);
    }

    ShardMemory memory() {
        return board.backend().shards().memory();
    }
}
