package io.leaderboard.internal.spi;

import io.leaderboard.internal.concurrent.Futures;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Small named maps, sorted by key. List names, keys and values are printable ASCII; keys have no space. */
public interface Registry {
    /** Keys with this prefix can be added on a full server, where housekeeping needs them to free memory. */
    String MAINTENANCE_PREFIX = "in:";

    CompletableFuture<Optional<String>> get(String list, String key);

    /**
     * Replaces a key's value if it is the expected one; null stands for absent. Returns the value afterwards rather than
     * a flag, so that a repeated command gives the same answer.
     */
    CompletableFuture<Optional<String>> compareAndSet(
            String list, String key, @Nullable String expected, @Nullable String value);

    /** Stores a value unless the key has one. Returns the previous value, so a repeated command returns its own. */
    CompletableFuture<Optional<String>> putIfAbsent(String list, String key, String value);

    /** Returns up to {@code limit} entries whose keys have the prefix and come after a key, which may be empty. */
    CompletableFuture<List<Map.Entry<String, String>>> list(String list, String prefix, String afterKey, int limit);

    /** Returns false if no key has the prefix. It is cheaper than {@link #list}, but a replica may answer it. */
    default CompletableFuture<Boolean> mayHave(String list, String prefix) {
        return list(list, prefix, "", 1).thenApply(found -> !found.isEmpty());
    }

    /** Removes what is left of a list that has been emptied for good. */
    default CompletableFuture<Void> release(String list) {
        return Futures.done();
    }
}
