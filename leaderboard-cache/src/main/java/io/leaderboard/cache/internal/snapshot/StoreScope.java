package io.leaderboard.cache.internal.snapshot;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.leaderboard.internal.catalog.SharedSnapshots;
import io.leaderboard.internal.concurrent.SharedCall;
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
    private final SharedCall<String> asking = new SharedCall<>();
    // A cache serves the boards of only one store.
    private volatile @Nullable String suffix;

    StoreScope(Backend shared) {
        this.shared = shared;
    }

    /** Returns what follows the names of the snapshots of a store's boards. */
    CompletableFuture<String> suffixFor(Backend ofBoard) {
        String known = shared.equals(ofBoard) ? "" : suffix;
        return known != null
                ? completedFuture(known)
                : asking.join(() -> SharedSnapshots.idOf(ofBoard).thenApply(id -> suffix = "@" + id));
    }
}
