package io.leaderboard.internal.memory;

import io.leaderboard.internal.spi.Registry;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** The registry in sorted maps. */
final class MemoryRegistry implements Registry {
    private final Gate gate;
    private final ConcurrentMap<String, NavigableMap<String, String>> lists = new ConcurrentHashMap<>();

    MemoryRegistry(Gate gate) {
        this.gate = gate;
    }

    @Override
    public CompletableFuture<Optional<String>> get(String list, String key) {
        return gate.run(() -> Optional.ofNullable(entries(list).get(key)));
    }

    @Override
    public CompletableFuture<Optional<String>> compareAndSet(
            String list, String key, @Nullable String expected, @Nullable String value) {
        return gate.run(() -> {
            String before = change(list, key, expected, value);
            return Optional.ofNullable(Objects.equals(before, expected) ? value : before);
        });
    }

    @Override
    public CompletableFuture<Optional<String>> putIfAbsent(String list, String key, String value) {
        return gate.run(() -> Optional.ofNullable(change(list, key, null, value)));
    }

    /** Replaces the value if it is the expected one, and returns the previous value. */
    private @Nullable String change(String list, String key, @Nullable String expected, @Nullable String value) {
        AtomicReference<@Nullable String> before = new AtomicReference<>();
        lists.compute(list, (name, existing) -> {
            NavigableMap<String, String> entries = existing == null ? new ConcurrentSkipListMap<>() : existing;
            before.set(entries.get(key));
            entries.compute(key, (ignored, current) -> Objects.equals(current, expected) ? value : current);
            return entries.isEmpty() ? null : entries;
        });
        return before.get();
    }

    @Override
    public CompletableFuture<List<Map.Entry<String, String>>> list(
            String list, String prefix, String afterKey, int limit) {
        boolean first = afterKey.isEmpty();
        return gate.run(() -> entries(list).tailMap(first ? prefix : afterKey, first).entrySet().stream()
                .takeWhile(entry -> entry.getKey().startsWith(prefix))
                .limit(limit)
                .toList());
    }

    private NavigableMap<String, String> entries(String list) {
        return lists.getOrDefault(list, Collections.emptyNavigableMap());
    }
}
