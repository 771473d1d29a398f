package io.leaderboard.internal.spi.shared;

import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/** A set of ids for each user. Every operation is idempotent, and an empty set takes no space. */
public interface FriendStore {
    /** Adds up to 1,000 distinct ids. If the set would grow past the limit, it adds none and returns false. */
    CompletableFuture<Boolean> add(String user, List<String> friends, int limit);

    /** Removes up to 1,000 ids. */
    CompletableFuture<Void> remove(String user, List<String> friends);

    CompletableFuture<Void> clear(String user);

    /** Returns the set. An id that is added or removed meanwhile may or may not be in it. */
    CompletableFuture<Set<String>> read(String user);

    /** Runs a task for every user who has a set, a bounded number at a time. It may see a user twice. */
    CompletableFuture<Void> forEachUser(Function<String, CompletableFuture<?>> task);

    /** Returns the number of the node that holds a user's friends. */
    default int nodeOf(String user) {
        return 0;
    }
}
