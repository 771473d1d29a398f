package io.leaderboard.internal.memory;

import io.leaderboard.internal.spi.ShardMoves;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;

/** What a shard remembers while it is being copied, or filled by a copy. Not thread-safe. */
final class MemoryCopying {
    private static final int CHANGES_AT_ONCE = 500;

    private record Key(String part, ByteBuffer key) {}

    // The oldest note comes first.
    private final Map<Key, ShardMoves.Change> changes = new LinkedHashMap<>();
    private final Map<String, Long> emptiedFor = new HashMap<>();
    private String token = "";
    private long round;

    void note(String part, byte[] key) {
        Key changed = new Key(part, ByteBuffer.wrap(key));
        changes.remove(changed);
        changes.put(changed, new ShardMoves.Change(part, key, round));
    }

    void noteWhole(String part) {
        note(part, new byte[0]);
    }

    /** A sealed shard no longer changes, so all who finish its copy share one last round. */
    ShardMoves.Round nextRound(String offered, boolean sealed, Object inherited) {
        token = token.isEmpty() ? offered : token;
        long number = sealed ? round + 1 : ++round;
        return new ShardMoves.Round(
                token,
                number,
                sealed,
                changes.values().stream().limit(CHANGES_AT_ONCE).toList(),
                changes.size(),
                inherited);
    }

    void clear(ShardMoves.Round done) {
        done.changes()
                .forEach(change -> changes.computeIfPresent(
                        new Key(change.part(), ByteBuffer.wrap(change.key())),
                        (key, last) -> last.round() < done.number() ? null : last));
    }

    /** Returns false if a child has seen a later round, so that this one's values may be old. */
    boolean enter(ShardMoves.Round loading) {
        round = Math.max(round, loading.number());
        return round == loading.number();
    }

    boolean mustEmpty(ShardMoves.Change whole) {
        boolean due = emptiedFor.getOrDefault(whole.part(), -1L) < whole.round();
        emptiedFor.merge(whole.part(), whole.round(), Math::max);
        return due;
    }
}
