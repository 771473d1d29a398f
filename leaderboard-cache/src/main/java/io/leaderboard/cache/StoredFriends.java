package io.leaderboard.cache;

import io.leaderboard.LeaderboardStore;
import io.leaderboard.cache.internal.friends.FriendRankings;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.spi.shared.FriendStore;
import io.leaderboard.internal.value.Limits;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/**
 * Each user's friends as a set in a store, without a TTL. Thread-safe. Friendship is one-way: for a mutual one, add each
 * user to the other's set. Every change is safe to repeat.
 */
public final class StoredFriends implements FriendSource {
    private static final int IDS_PER_CALL = 1_000;

    private final FriendStore sets;

    private StoredFriends(FriendStore sets) {
        this.sets = sets;
    }

    /** Returns the sets in a store. All its boards share them. */
    public static StoredFriends in(LeaderboardStore store) {
        return new StoredFriends(store.backend().friends());
    }

    /**
     * Adds friends, 1,000 at a time.
     *
     * @throws IllegalArgumentException if the user would have more than 99,999; earlier thousands stay added
     */
    public void add(String user, Collection<String> friends) {
        inPieces(
                user,
                friends,
                piece -> sets.add(user, piece, FriendRankings.MAX_FRIENDS).thenAccept(added -> {
                    if (!added) {
                        throw new IllegalArgumentException(
                                "user '" + user + "' would have more than " + FriendRankings.MAX_FRIENDS + " friends");
                    }
                }));
    }

    /** Removes friends, 1,000 at a time. */
    public void remove(String user, Collection<String> friends) {
        inPieces(user, friends, piece -> sets.remove(user, piece));
    }

    /** Removes all of a user's friends. The user stays in other users' sets. */
    void clear(String user) {
        Futures.awaitWrite(sets.clear(Limits.checkText("a user id", user)));
    }

    /**
     * Removes up to 10,000 users' own sets, and takes them out of everyone else's. It scans all keys of the store, so erase many users in one
     * call. Behind a sharding proxy it reaches only one shard.
     */
    public void erase(Collection<String> users) {
        List<String> ids = Limits.distinctIds("users", "a user id", users, Limits.MAX_ERASED);
        ids.forEach(this::clear);
        if (!ids.isEmpty()) {
            Futures.awaitWrite(sets.forEachUser(user -> Futures.inPieces(
                    ids, IDS_PER_CALL, piece -> sets.remove(user, piece).thenApply(ignored -> List.of()))));
        }
    }

    /** Returns a user's friends, in no order. */
    @Override
    public Set<String> friendsOf(String user) {
        return Futures.await(sets.read(Limits.checkText("a user id", user)));
    }

    FriendStore sets() {
        return sets;
    }

    private static void inPieces(
            String user, Collection<String> friends, Function<List<String>, CompletableFuture<Void>> change) {
        Limits.checkText("a user id", user);
        List<String> ids = Limits.distinctIds("friends", "a friend's id", friends, FriendRankings.MAX_FRIENDS);
        if (!ids.isEmpty()) {
            Futures.awaitWrite(Futures.inPieces(
                    ids, IDS_PER_CALL, piece -> change.apply(piece).thenApply(ignored -> List.of())));
        }
    }
}
