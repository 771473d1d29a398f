package io.leaderboard.internal.catalog;

import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.model.period.Table;
import io.leaderboard.internal.spi.Shard;
import io.leaderboard.internal.spi.ShardId;
import io.leaderboard.internal.spi.TableAdmin;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.atomic.AtomicInteger;

/** Moves a rolling window on when a reader finds it behind. Each shard's window has one run at a time. */
public final class Roller {
    /** A reader in a hurry waits for this many pieces of work. The rest is done while it goes on reading. */
    private static final int AWAITED_PIECES = 32;

    private record Key(ShardId shard, Table window) {}

    private record Run(CompletableFuture<Void> firstPieces, CompletableFuture<Void> whole) {}

    private final TableAdmin tables;
    private final ConcurrentMap<Key, Run> running = new ConcurrentHashMap<>();

    Roller(TableAdmin tables) {
        this.tables = tables;
    }

    /**
     * Returns what the reader must wait for before it reads again. Returns nothing if the first pieces are done and the
     * reader does not need the whole ranking.
     */
    public Optional<CompletableFuture<Void>> catchUp(Shard shard, Table window, boolean whole) {
        Key key = new Key(shard.id(), window);
        Run run = new Run(new CompletableFuture<>(), new CompletableFuture<>());
        Run other = running.putIfAbsent(key, run);
        if (other != null) {
            return !whole && other.firstPieces.isDone() && running.containsKey(key)
                    ? Optional.empty()
                    : Optional.of(whole ? other.whole : other.firstPieces);
        }
        AtomicInteger pieces = new AtomicInteger();
        Futures.onEnd(
                Futures.repeat(() -> {
                    if (pieces.getAndIncrement() == AWAITED_PIECES) {
                        run.firstPieces.complete(null);
                    }
                    return tables.roll(shard, window);
                }),
                (ignored, failure) -> {
                    running.remove(key);
                    for (CompletableFuture<Void> end : List.of(run.firstPieces, run.whole)) {
                        if (failure == null) {
                            end.complete(null);
                        } else {
                            end.completeExceptionally(failure);
                        }
                    }
                });
        return Optional.of(whole ? run.whole : run.firstPieces);
    }
}
