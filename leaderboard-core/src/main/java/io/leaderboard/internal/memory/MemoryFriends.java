package io.leaderboard.internal.memory;

import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.spi.shared.FriendStore;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/** Friend sets in a map. */
final class MemoryFriends implements FriendStore {
    private final Gate gate;
    private final Map<String, Set<String>> sets = new HashMap<>();

    MemoryFriends(Gate gate) {
        this.gate = gate;
    }

    @Override
    public CompletableFuture<Boolean> add(String user, List<String> friends, int limit) {
        return with(user, set -> {
            long added = friends.stream().filter(id -> !set.contains(id)).count();
            boolean fits = set.size() + added <= limit;
            if (fits) {
                set.addAll(friends);
            }
            return fits;
        });
    }

    @Override
    public CompletableFuture<Void> remove(String user, List<String> friends) {
        return with(user, set -> set.removeAll(Set.copyOf(friends))).thenAccept(ignored -> {});
    }

    @Override
    public CompletableFuture<Void> clear(String user) {
        return with(user, set -> set.retainAll(Set.of())).thenAccept(ignored -> {});
    }

    @Override
    public CompletableFuture<Set<String>> read(String user) {
        return with(user, HashSet::new);
    }

    @Override
    public synchronized CompletableFuture<Void> forEachUser(Function<String, CompletableFuture<?>> task) {
        return Futures.forAll(List.copyOf(sets.keySet()), task);
    }

    private synchronized <T> CompletableFuture<T> with(String user, Function<Set<String>, T> operation) {
        return gate.run(() -> {
            Set<String> set = sets.computeIfAbsent(user, ignored -> new HashSet<>());
            T result = operation.apply(set);
            if (set.isEmpty()) {
                sets.remove(user);
            }
            return result;
        });
    }
}
