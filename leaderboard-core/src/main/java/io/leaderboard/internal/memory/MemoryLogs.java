package io.leaderboard.internal.memory;

import io.leaderboard.internal.spi.LogEntry;
import io.leaderboard.internal.spi.MemberLog;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;

/** One shard's logs of submissions. Not thread-safe. */
final class MemoryLogs {
    /** Immutable, so that a new shard can take it over. */
    record Stored(List<LogEntry> entries, int sealed, long bytes, long stamp) {}

    private static final Stored NONE = new Stored(List.of(), 0, 0, 0);

    final Map<ByteBuffer, Stored> byMember = new HashMap<>();

    MemberLog of(byte[] member) {
        Stored log = stored(member);
        byte[] stamp = log.entries.isEmpty()
                ? new byte[0]
                : ByteBuffer.allocate(Long.BYTES).putLong(log.stamp).array();
        return new MemberLog(member, log.entries, log.sealed, stamp);
    }

    /** See {@link ShardStore#logs}. */
    List<MemberLog> of(List<byte[]> members) {
        List<MemberLog> logs = new ArrayList<>();
        long entries = 0;
        long bytes = 0;
        while (logs.size() < members.size() && entries < MemberLog.MAX_ENTRIES && bytes < MemberLog.MAX_BYTES) {
            MemberLog log = of(members.get(logs.size()));
            logs.add(log);
            entries += log.entries().size();
            bytes += stored(log.member()).bytes;
        }
        return logs;
    }

    void append(byte[] member, LogEntry entry) {
        Stored log = stored(member);
        List<LogEntry> entries = new ArrayList<>(log.entries.size() + 1);
        entries.addAll(log.entries);
        entries.add(entry);
        store(member, entries, log.sealed, log.bytes + entry.bytes(), 0);
    }

    void seal(byte[] member) {
        Stored log = stored(member);
        store(member, log.entries, log.entries.size(), log.bytes, 0);
    }

    void replace(MemberLog log) {
        store(
                log.member(),
                log.entries(),
                log.sealed(),
                log.entries().stream().mapToLong(LogEntry::bytes).sum(),
                0);
    }

    /** Returns the members whose logs have lost entries. */
    List<byte[]> prune(long beforeMillis) {
        List<byte[]> due = byMember.entrySet().stream()
                .filter(log -> log.getValue().entries.get(0).receivedMillis() < beforeMillis)
                .map(log -> MemoryShard.bytes(log.getKey()))
                .toList();
        for (byte[] member : due) {
            Stored log = stored(member);
            store(member, log.entries, log.sealed, log.bytes, of(member).countOlder(beforeMillis));
        }
        return due;
    }

    private Stored stored(byte[] member) {
        return byMember.getOrDefault(ByteBuffer.wrap(member), NONE);
    }

    private void store(byte[] member, List<LogEntry> entries, int sealed, long bytes, int expired) {
        int first = 0;
        long rest = bytes;
        while (first < expired
                || entries.size() - first > MemberLog.MAX_ENTRIES
                || (rest > MemberLog.MAX_BYTES && entries.size() - first > 1)) {
            rest -= entries.get(first++).bytes();
        }
        if (first == entries.size()) {
            byMember.remove(ByteBuffer.wrap(member));
        } else {
            List<LogEntry> kept = first == 0 ? entries : List.copyOf(entries.subList(first, entries.size()));
            long stamp = ThreadLocalRandom.current().nextLong();
            byMember.put(ByteBuffer.wrap(member), new Stored(kept, Math.max(0, sealed - first), rest, stamp));
        }
    }
}
