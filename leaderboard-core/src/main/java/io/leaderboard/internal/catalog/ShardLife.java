package io.leaderboard.internal.catalog;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.leaderboard.BoardDeletedException;
import io.leaderboard.StoreException;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.model.period.AllTime;
import io.leaderboard.internal.spi.Backend;
import io.leaderboard.internal.spi.Shard;
import io.leaderboard.internal.spi.ShardAdmin;
import io.leaderboard.internal.spi.ShardStatus;
import io.leaderboard.internal.value.Names;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Opens and drops shards. Each of these takes two steps of {@link ShardAdmin}. */
public final class ShardLife {
    private ShardLife() {}

    /**
     * Opens a shard. The registry is checked after the shard is made. If the board is alive at that moment, any
     * deletion comes later and finds the shard.
     */
    static CompletableFuture<Void> open(
            Backend backend, Shard shard, Supplier<CompletableFuture<Void>> checkAlive, long nowMillis) {
        ShardAdmin admin = backend.admin();
        return Futures.repeat(() -> admin.prepare(shard, Names.randomToken()).thenCompose(token -> {
            if (token.equals(ShardAdmin.OPEN)) {
                return admin.activate(shard, token, nowMillis).thenApply(open -> !open);
            }
            Predicate<Throwable> isStray =
                    failure -> failure instanceof BoardDeletedException && !token.equals(ShardAdmin.FOREIGN);
            return checkAlive
                    .get()
                    .exceptionallyCompose(Futures.cleanUpIf(isStray, () -> drop(backend, shard, token)))
                    .thenCompose(ignored -> {
                        if (token.equals(ShardAdmin.FOREIGN)) {
                            throw foreign(shard.board(), shard.id().index());
                        }
                        return admin.activate(shard, token, nowMillis);
                    })
                    .thenApply(open -> !open);
        }));
    }

    /** Seals every shard before it drops any, so that no write is accepted by a board that is partly gone. */
    public static CompletableFuture<Void> erase(Backend backend, List<Shard> shards, String token) {
        return Futures.forAll(shards, shard -> backend.admin().seal(shard, token, Long.MAX_VALUE))
                .thenCompose(ignored -> Futures.forAll(
                        shards,
                        shard -> drop(backend, shard, token)
                                .thenCompose(dropped -> dropSealed(backend, shard, () -> completedFuture(true)))));
    }

    /**
     * Drops a sealed shard with the token that it has now, because a late seal of another instance can replace the
     * caller's token. The token is read before {@code stillWanted} is asked, so it cannot belong to a newer shard.
     */
    static CompletableFuture<Void> dropSealed(
            Backend backend, Shard shard, Supplier<CompletableFuture<Boolean>> stillWanted) {
        return Futures.repeat(() -> backend.tables().status(shard, List.of()).thenCompose(status -> {
            if (status.seal().isEmpty()) {
                return completedFuture(false);
            }
            return stillWanted
                    .get()
                    .thenCompose(wanted -> wanted
                            ? drop(backend, shard, status.seal().get(), status).thenApply(ignored -> true)
                            : completedFuture(false));
        }));
    }

    /** Uses the given token, so it also drops a damaged shard, whose status shows no seal. */
    private static CompletableFuture<Void> drop(Backend backend, Shard shard, String token) {
        return backend.tables().status(shard, List.of()).thenCompose(status -> drop(backend, shard, token, status));
    }

    private static CompletableFuture<Void> drop(Backend backend, Shard shard, String token, ShardStatus status) {
        Set<String> tables = new HashSet<>(status.tables());
        tables.add(AllTime.INSTANCE.kind()); // A damaged shard may have lost its list of tables.
        return backend.admin().drop(shard, token, tables);
    }

    static StoreException foreign(String board, int index) {
        return new StoreException(
                StoreException.Reason.DAMAGED,
                "shard " + index + " of board '" + board
                        + "' holds the data of another board of that name, whose definition is lost; build it with its old settings or remove its keys");
    }
}
