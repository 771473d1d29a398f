package io.leaderboard.internal.catalog;

import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.spi.Backend;
import io.leaderboard.internal.spi.shared.Snapshots;
import io.leaderboard.internal.value.Names;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;

/**
 * The snapshots that caches share of a board. The board's store has an index of them, wherever they are, so that an
 * instance without a cache can drop them.
 *
 * <p>A rebuild takes its lease, lists its snapshot and only then reads the board. Dropping takes the lease away. So a
 * rebuild that has read a member before an erasure cannot publish after it.
 */
public final class SharedSnapshots {
    private static final String OWN_STORE = "-";
    private static final String STORE = "store";
    private static final String ID = "id";

    /**
     * What a drop has left in stores that it could not reach.
     *
     * @param untilMillis when the last of that expires, on the clock of the board's store
     */
    public record Left(long untilMillis, long nowMillis) {}

    /** A snapshot that some process has shared, with the time until it expires. */
    public record Published(String token, byte[] body, long remainingMillis) {
        /**
         * Returns its age when it was asked for, plus 1 ms for the store's rounding, so that it is never too low.
         *
         * @param keptMillis how long after its lease was taken it expires
         */
        public long ageNanos(long keptMillis) throws IOException {
            long elapsed = keptMillis - remainingMillis;
            if (elapsed < 0) {
                throw new IOException("its expiry has been put off, so its age is unknown");
            }
            return Math.multiplyExact(elapsed + 1, 1_000_000L);
        }
    }

    private final Backend backend;
    private final String index;
    private final Map<Backend, CompletableFuture<String>> ids = new ConcurrentHashMap<>();
    private final Set<Backend> others = ConcurrentHashMap.newKeySet();

    SharedSnapshots(Backend backend, String board) {
        this.backend = backend;
        index = "board:" + Names.escape(board);
    }

    /** Returns a store's random id, and gives it one if need be. */
    public static CompletableFuture<String> idOf(Backend store) {
        return store.registry()
                .compareAndSet(STORE, ID, null, Names.randomToken())
                .thenApply(id -> Names.escape(id.orElseThrow()));
    }

    /** Reads a snapshot, unless it is the one that the caller has. */
    public static CompletableFuture<Optional<Published>> readIfOther(Backend store, String name, String knownToken) {
        return store.snapshots()
                .read(name, knownToken)
                .thenApply(found -> found.filter(stored -> !stored.token().equals(knownToken))
                        .map(stored -> new Published(
                                stored.token(),
                                stored.body(),
                                stored.remaining().toMillis())));
    }

    /** Lets this handle drop the snapshots that are shared in a store. */
    public void reach(Backend store) {
        if (!store.equals(backend)) {
            others.add(store);
        }
    }

    /** Returns the node of the board's store that has the index. */
    public int node() {
        return backend.nodes().of(index);
    }

    /** Lists a snapshot that may be in a store for a lifetime from now. */
    public CompletableFuture<Void> list(Backend store, String name, Duration lifetime) {
        return keyOf(store).thenCompose(key -> backend.snapshots().list(index, key + " " + name, lifetime));
    }

    /** Drops the listed snapshots in the stores that this handle reaches. Those in the board's own store may be spared. */
    public CompletableFuture<Left> drop(boolean inOwnStore) {
        Map<String, Backend> stores = new ConcurrentHashMap<>(Map.of(OWN_STORE, backend));
        AtomicLong until = new AtomicLong();
        AtomicLong now = new AtomicLong();
        AtomicReference<String> cursor = new AtomicReference<>("");
        return findStores(stores)
                .thenCompose(found -> Futures.repeat(() -> backend.snapshots()
                        .scan(index, String.valueOf(cursor.get()))
                        .thenCompose(page -> {
                            cursor.set(page.cursor());
                            now.set(page.nowMillis());
                            List<Snapshots.Listed> due = page.entries().stream()
                                    .filter(listed ->
                                            inOwnStore || !listed.entry().startsWith(OWN_STORE))
                                    .toList();
                            return Futures.forAll(due, listed -> drop(listed, stores, until))
                                    .thenApply(dropped -> !page.cursor().isEmpty());
                        })))
                .thenApply(ignored -> new Left(until.get(), now.get()));
    }

    private CompletableFuture<?> drop(Snapshots.Listed listed, Map<String, Backend> stores, AtomicLong until) {
        int space = listed.entry().indexOf(' ');
        String key = space < 0 ? OWN_STORE : listed.entry().substring(0, space);
        Backend store = stores.get(key);
        Supplier<CompletableFuture<Void>> leave = () -> {
            until.accumulateAndGet(listed.untilMillis(), Math::max);
            return Futures.done();
        };
        return store == null
                ? leave.get()
                : store.snapshots()
                        .drop(listed.entry().substring(space + 1))
                        .thenCompose(ignored -> backend.snapshots().unlist(index, listed))
                        .exceptionallyCompose(failure ->
                                store.equals(backend) ? CompletableFuture.failedFuture(failure) : leave.get());
    }

    /** A cache may reach the board's own store through another connection. A store that is down counts as out of reach. */
    private CompletableFuture<?> findStores(Map<String, Backend> stores) {
        return Futures.forAll(
                        others,
                        store -> keyOf(store)
                                .thenAccept(key -> stores.put(key, store))
                                .exceptionallyCompose(failure -> Futures.done()))
                .thenCompose(ignored -> backend.registry().get(STORE, ID))
                .thenAccept(own -> own.ifPresent(id -> stores.put(Names.escape(id), backend)));
    }

    private CompletableFuture<String> keyOf(Backend store) {
        return store.equals(backend)
                ? CompletableFuture.completedFuture(OWN_STORE)
                : ids.compute(
                        store,
                        (ignored, known) -> known == null || known.isCompletedExceptionally() ? idOf(store) : known);
    }
}
