package io.leaderboard.internal.engine.write;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import io.leaderboard.StoreException;
import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.catalog.BoardState;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.catalog.Shards;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.model.period.Period;
import io.leaderboard.internal.spi.LayoutChanged;
import io.leaderboard.internal.spi.Shard;
import io.leaderboard.internal.spi.ShardStatus;
import io.leaderboard.internal.spi.Write;
import io.leaderboard.internal.value.Limits;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Makes the writes that have no score: removals, bans and the steps of a suspension. */
public record Moderation(ShardSet shardSet) {
    /** Removes a member from the current periods, and returns whether it was in any. */
    public CompletableFuture<Boolean> remove(String member) {
        return isApplied(member, new WriteFactory(board()), Write.Kind.REMOVE, member, Scope.ALL_VIEWS);
    }

    public CompletableFuture<Boolean> remove(String member, Period period) {
        Scope scope = Scope.of(period);
        LateCorrection late = new LateCorrection(board(), period);
        return late.isLateByTheClock()
                ? late.run(member, byHorizon -> isApplied(null, byHorizon, Write.Kind.REMOVE, member, scope))
                : isApplied(member, new WriteFactory(board()), Write.Kind.REMOVE, member, scope);
    }

    /** Bans or unbans, and returns whether that changed anything. On the board itself, this reaches every partition. */
    public CompletableFuture<Boolean> changeBan(Write.Kind kind, String member) {
        return board().order()
                .alone(
                        Limits.checkText("a member id", member),
                        () -> shardSet.isRoot()
                                ? new Banning(board()).change(kind, member)
                                : changeOwnBan(kind, member));
    }

    /** Bans or unbans in this shard set alone. */
    CompletableFuture<Boolean> changeOwnBan(Write.Kind kind, String member) {
        CompletableFuture<Boolean> changed = isApplied(null, new WriteFactory(board()), kind, member, Scope.ALL_VIEWS);
        return kind == Write.Kind.BAN
                ? changed.thenCompose(banned -> evict(member).thenApply(ignored -> banned))
                : changed;
    }

    /** The write waits in the line of {@code lineOf}, which is null if the call runs alone already. */
    private CompletableFuture<Boolean> isApplied(
            @Nullable String lineOf, WriteFactory factory, Write.Kind kind, String member, Scope scope) {
        BoardState state = board().state();
        Write write = factory.withoutScore(kind, member, scope);
        return shardSet.writer()
                .apply(
                        lineOf,
                        state,
                        factory.retargeting(scope),
                        write,
                        acks -> acks.get(0).isApplied());
    }

    private CompletableFuture<Void> evict(String member) {
        return board().horizon()
                .present()
                .thenCompose(now -> toOpenTables(Write.Kind.EVICT, member, now))
                .exceptionally(failure -> {
                    throw Futures.unwrap(failure) instanceof StoreException store
                            ? new StoreException(
                                    store.reason(),
                                    "the ban is stored, but the member may still be in other periods; ban it again",
                                    true,
                                    store)
                            : Futures.asFailure(failure);
                });
    }

    /**
     * Applies a kind of write to those tables of the member's shard that were open at a time. The shard must refuse the member's
     * scores already, so that no table can gain it after they are listed.
     */
    public CompletableFuture<Void> toOpenTables(Write.Kind kind, String member, Instant time) {
        return statusOfHome(member)
                .thenCompose(status -> board().registration()
                        .seasons()
                        .reload()
                        .thenApply(ignored -> new WriteFactory(board())
                                .toOpenTables(kind, member, status.tables(), time)
                                .iterator()))
                .thenCompose(writes -> Futures.repeat(() -> writes.hasNext()
                        ? shardSet.writer().applyAll(List.of(writes.next())).thenApply(ack -> true)
                        : completedFuture(false)));
    }

    /** Applies a kind of write to no table, if the member's shard exists. Returns whether it does. */
    public CompletableFuture<Boolean> toShard(Write.Kind kind, String member) {
        Write write = Write.toShard(kind, Limits.memberBytes(member));
        return statusOfHome(member)
                .thenCompose(status -> status.exists()
                        ? shardSet.writer().applyAll(List.of(write)).thenApply(ack -> true)
                        : completedFuture(false));
    }

    private CompletableFuture<ShardStatus> statusOfHome(String member) {
        return shardSet.shards().following(shards -> statusOf(Shards.homeOf(Limits.memberBytes(member), shards)));
    }

    /** The caller must be in {@code Shards.following}. */
    CompletableFuture<ShardStatus> statusOf(Shard shard) {
        return shardSet.shards()
                .tables()
                .status(shard, List.of())
                .thenCompose(status -> status.exists()
                        ? completedFuture(status)
                        // The shard may be absent because the board has been split since this handle last looked.
                        : board().known()
                                .confirmAlive()
                                .thenCompose(ignored -> board().registration().owns(shard)
                                        ? completedFuture(status)
                                        : failedFuture(new LayoutChanged())));
    }

    /** Returns whether the member is banned here or on the whole board. */
    public CompletableFuture<Boolean> isBanned(String member) {
        byte[] id = Limits.memberBytes(member);
        CompletableFuture<Boolean> here = shardSet.askHome(
                        id, shard -> shardSet.store().isBanned(shard, id))
                .thenApply(banned -> banned.orElse(false));
        return shardSet.isRoot()
                ? here
                : here.thenCombine(new Moderation(ShardSet.root(board())).isBanned(member), Boolean::logicalOr);
    }

    private Board board() {
        return shardSet.board();
    }
}
