package io.leaderboard.internal.memory;

import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.PriorityQueue;

/** The event ids that one shard has counted. They can have different lifetimes. Not thread-safe. */
final class MemoryEventIds {
    /** Only {@link #count} may add to it. */
    final Map<ByteBuffer, Long> expiries = new HashMap<>();

    private final PriorityQueue<Map.Entry<ByteBuffer, Long>> byExpiry =
            new PriorityQueue<>(Map.Entry.comparingByValue());

    boolean isCounted(ByteBuffer event, long nowMillis) {
        return expiries.getOrDefault(event, Long.MIN_VALUE) > nowMillis;
    }

    /** An expiry never falls. */
    void count(ByteBuffer event, long expiry) {
        if (!isCounted(event, expiry - 1)) {
            expiries.put(event, expiry);
            byExpiry.add(Map.entry(event, expiry));
        }
    }

    boolean hasOld(long nowMillis) {
        return !byExpiry.isEmpty() && byExpiry.element().getValue() <= nowMillis;
    }

    /** Forgets up to {@code limit} expired ids, and returns whether more remain. */
    boolean forgetOld(long nowMillis, int limit) {
        for (int i = 0; i < limit && hasOld(nowMillis); i++) {
            Map.Entry<ByteBuffer, Long> old = byExpiry.remove();
            expiries.remove(old.getKey(), old.getValue());
        }
        return hasOld(nowMillis);
    }

    void clear() {
        expiries.clear();
        byExpiry.clear();
    }
}
