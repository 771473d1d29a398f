package io.leaderboard.internal.memory;

import io.leaderboard.internal.model.period.Table;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** One shard's counts of attempts, by table. Not thread-safe. */
final class MemoryAttempts {
    private final Map<String, Map<ByteBuffer, Integer>> tables = new HashMap<>();

    Set<String> names() {
        return tables.keySet();
    }

    int used(Table table, byte[] member) {
        return tables.getOrDefault(table.name(), Map.of()).getOrDefault(ByteBuffer.wrap(member), 0);
    }

    void count(Table table, byte[] member) {
        tables.computeIfAbsent(table.name(), ignored -> new HashMap<>())
                .merge(ByteBuffer.wrap(member), 1, Integer::sum);
    }

    Set<ByteBuffer> members(String table) {
        return tables.getOrDefault(table, Map.of()).keySet();
    }

    void set(Table table, byte[] member, int used) {
        if (used > 0) {
            tables.computeIfAbsent(table.name(), ignored -> new HashMap<>()).put(ByteBuffer.wrap(member), used);
        } else if (tables.containsKey(table.name())) {
            tables.get(table.name()).remove(ByteBuffer.wrap(member));
        }
    }

    void drop(String table) {
        tables.remove(table);
    }
}
