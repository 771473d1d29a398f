package io.leaderboard.internal.memory;

import io.leaderboard.internal.spi.ShardMoves.Change;
import io.leaderboard.internal.spi.ShardMoves.Round;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What a shard remembers while it is being copied, or filled by a copy. Not thread-safe. */
final class MemoryCopying {
    private static final int CHANGES_AT_ONCE = 500;

    private record Key(String part, ByteBuffer key) {}

    // The oldest note comes first.
    private final Map<Key, Change> changes = new LinkedHashMap<>();
    private final Map<String, Long> emptiedFor = new HashMap<>();
    private String token = "";
    private long round;

    void note(String part, byte[] key) {
        Key changed = new Key(part, ByteBuffer.wrap(key));
        changes.remove(changed);
        changes.put(changed, new Change(part, key, round));
    }

    void noteWhole(String part) {
        note(part, new byte[0]);
    }

    /** A sealed shard no longer changes, so all who finish its copy share one last round. */
    Round nextRound(String offered, boolean sealed, Object inherited) {
        token = token.isEmpty() ? offered : token;
        long number = sealed ? round + 1 : ++round;
        List<Change> oldest = changes.values().stream().limit(CHANGES_AT_ONCE).toList();
        return new Round(token, number, sealed, oldest, changes.size(), inherited);
    }

    void clear(Round done) {
        for (Change change : done.changes()) {
            Key changed = new Key(change.part(), ByteBuffer.wrap(change.key()));
            changes.computeIfPresent(changed, (key, last) -> last.round() < done.number() ? null : last);
        }
    }

    /** Returns false if a child has seen a later round, so that this one's values may be old. */
    boolean enter(Round loading) {
        round = Math.max(round, loading.number());
        return round == loading.number();
    }

    boolean mustEmpty(Change whole) {
        boolean due = emptiedFor.getOrDefault(whole.part(), -1L) < whole.round();
        emptiedFor.merge(whole.part(), whole.round(), Math::max);
        return due;
    }
}
