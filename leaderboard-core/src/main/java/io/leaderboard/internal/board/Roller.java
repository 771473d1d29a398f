package io.leaderboard.internal.board;

import io.leaderboard.internal.Futures;
import io.leaderboard.spi.Shard;
import io.leaderboard.spi.ShardId;
import io.leaderboard.spi.Table;
import io.leaderboard.spi.TableAdmin;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.atomic.AtomicInteger;

/** Moves windows on for readers that find them behind, with one run at a time for each shard's window. */
public final class Roller {
    /** Readers wait for this many pieces. A larger backlog is worked off while they read on. */
    private static final int AWAITED_PIECES = 32;

    private record Key(ShardId shard, Table window) {}

    private final TableAdmin tables;
    private final ConcurrentMap<Key, CompletableFuture<Void>> running = new ConcurrentHashMap<>();

    Roller(TableAdmin tables) {
        this.tables = tables;
    }

    /** Returns what to wait for before reading again, or nothing if readers no longer wait for this run. */
    public Optional<CompletableFuture<Void>> catchUp(Shard shard, Table window) {
        Key key = new Key(shard.id(), window);
        CompletableFuture<Void> awaited = new CompletableFuture<>();
        CompletableFuture<Void> other = running.putIfAbsent(key, awaited);
        if (other != null) {
            return other.isDone() && running.containsKey(key) ? Optional.empty() : Optional.of(other);
        }
        AtomicInteger pieces = new AtomicInteger();
        Futures.onEnd(
                Futures.repeat(() -> {
                    if (pieces.getAndIncrement() == AWAITED_PIECES) {
                        awaited.complete(null);
                    }
                    return tables.roll(shard, window);
                }),
                (ignored, failure) -> {
                    running.remove(key);
                    if (failure == null) {
                        awaited.complete(null);
                    } else {
                        awaited.completeExceptionally(failure);
                    }
                });
        return Optional.of(awaited);
    }
}
