package io.leaderboard.internal.teams;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.leaderboard.internal.model.Position;
import io.leaderboard.internal.model.ScoreCodec;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The ranked members, best first, of the teams that a follower has worked out lately. The feed keeps them current, so the next change
 * of such a team need not read it again. Not thread-safe.
 */
final class RankedMembers {
    private static final int BYTES_BESIDE_POSITION = 56;
    private static final int BYTES_OF_A_TEAM = 200;

    private record Key(String table, String team) {}

    private final ScoreCodec codec;
    private final long maxBytes;
    // The team that has gone unused for longest comes first.
    private final Map<Key, List<Position>> teams = new LinkedHashMap<>(16, 0.75f, true);
    private long bytes;

    RankedMembers(ScoreCodec codec, long maxBytes) {
        this.codec = codec;
        this.maxBytes = maxBytes;
    }

    @Nullable
    List<Position> get(String table, String team) {
        return teams.get(new Key(table, team));
    }

    void put(String table, String team, List<Position> bestFirst) {
        forget(table, team);
        List<Position> own = new ArrayList<>(bestFirst);
        own.replaceAll(position -> position.withMetadata(""));
        teams.put(new Key(table, team), own);
        bytes += bytesOf(own);
        trim();
    }

    /** Takes a member's present position, or its absence, if its team is here. */
    void update(String table, String team, String member, Optional<Position> present) {
        List<Position> own = get(table, team);
        if (own == null) {
            return;
        }
        byte[] id = member.getBytes(UTF_8);
        IntStream.range(0, own.size())
                .filter(index -> codec.isOf(own.get(index), id))
                .findFirst()
                .ifPresent(index -> bytes -= bytesOf(own.remove(index)));
        present.ifPresent(position -> {
            own.add(-1 - Collections.binarySearch(own, position, codec), position.withMetadata(""));
            bytes += bytesOf(position);
        });
        trim();
    }

    void forget(String table, String team) {
        List<Position> old = teams.remove(new Key(table, team));
        bytes -= old == null ? 0 : bytesOf(old);
    }

    void forgetTables(Predicate<String> tables) {
        teams.keySet().stream()
                .filter(key -> tables.test(key.table))
                .toList()
                .forEach(key -> forget(key.table, key.team));
    }

    private void trim() {
        while (bytes > maxBytes) {
            Key eldest = teams.keySet().iterator().next();
            forget(eldest.table, eldest.team);
        }
    }

    private static long bytesOf(List<Position> team) {
        return BYTES_OF_A_TEAM + team.stream().mapToLong(RankedMembers::bytesOf).sum();
    }

    private static long bytesOf(Position position) {
        return BYTES_BESIDE_POSITION + (long) position.bytes().length;
    }
}
