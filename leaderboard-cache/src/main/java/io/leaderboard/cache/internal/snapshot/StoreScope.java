package io.leaderboard.cache.internal.snapshot;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.leaderboard.internal.catalog.SharedSnapshots;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.spi.Backend;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Keeps apart the snapshots of boards that have one name in different stores. A snapshot that is shared outside its
 * board's store is named after a random id that the board's store holds. An address would not do, because one store
 * has many, and "localhost" names many stores.
 */
final class StoreScope {
    private final Backend shared;

    // A cache serves the boards of only one store.
    private @Nullable CompletableFuture<String> suffix;

    StoreScope(Backend shared) {
        this.shared = shared;
    }

    /** Returns what follows the names of the snapshots of a store's boards. */
    synchronized CompletableFuture<String> suffixFor(Backend ofBoard) {
        if (shared.equals(ofBoard)) {
            return completedFuture("");
        }
        if (suffix == null || suffix.isCompletedExceptionally()) {
            suffix = Futures.attempt(() -> SharedSnapshots.idOf(ofBoard)).thenApply(id -> "@" + id);
        }
        return suffix;
    }
}
