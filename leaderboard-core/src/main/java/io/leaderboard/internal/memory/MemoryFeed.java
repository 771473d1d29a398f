package io.leaderboard.internal.memory;

import io.leaderboard.internal.model.Position;
import io.leaderboard.internal.spi.ChangeFeed.Place;
import io.leaderboard.internal.spi.ChangeFeed.Step;
import io.leaderboard.internal.spi.Scan;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** One shard's feed of changes. Not thread-safe. */
final class MemoryFeed {
    private static final long LEASE_MILLIS = Duration.ofSeconds(30).toMillis();
    private static final int MAX_BYTES = 4 << 20;
    private static final int BYTES_BESIDE_ID = 96;
    private static final int READ_AT_ONCE = 1_500;
    /** Each feed has numbers of its own, so that a place in that of a dropped shard is a gap in its successor's. */
    private static final AtomicLong STARTS = new AtomicLong();

    /** It names a member, or else a table that has changed as a whole. */
    @SuppressWarnings("ArrayRecordComponent") // Notes are never compared.
    private record Note(byte[] member, String table) {}

    private final NavigableMap<Long, Note> notes = new TreeMap<>();
    private long next;
    private long bytes;
    private long endsAtMillis;

    void note(byte[] member) {
        add(member, "");
    }

    void noteWhole(String table) {
        add(new byte[0], table);
    }

    Step follow(
            String name,
            @Nullable MemoryTable table,
            Place from,
            List<byte[]> others,
            @Nullable String scan,
            long nowMillis) {
        next = next == 0 ? STARTS.addAndGet(1L << 40) : next;
        endsAtMillis = nowMillis + LEASE_MILLIS;
        boolean gap = from.read() < next - notes.size() || from.read() > next;
        long read = gap ? next : from.read();
        List<byte[]> members = new ArrayList<>(others);
        for (Note note : notes.subMap(read, read + READ_AT_ONCE).values()) {
            gap |= note.table.equals(name);
            if (note.table.isEmpty()) {
                members.add(note.member);
            }
            read++;
        }
        String cursor = gap ? Scan.START : scan;
        Scan scanned = table == null || cursor == null ? Scan.EMPTY : table.scan(cursor);
        List<Position> ranked = new ArrayList<>(scanned.positions());
        List<byte[]> unranked = new ArrayList<>();
        for (byte[] member : members) {
            Position found = table == null ? null : table.find(member);
            if (found == null) {
                unranked.add(member);
            } else {
                ranked.add(found);
            }
        }
        Place place = new Place(gap ? next : read, next, 0);
        return new Step(place, gap, table == null ? 0 : table.size(), ranked, unranked, scanned.cursor());
    }

    long end() {
        return next;
    }

    void forget(long before) {
        while (!notes.isEmpty() && notes.firstKey() < before) {
            bytes -= BYTES_BESIDE_ID + notes.pollFirstEntry().getValue().member.length;
        }
    }

    /** Ends a feed that nobody follows any more. */
    void expire(long nowMillis) {
        if (next != 0 && nowMillis > endsAtMillis) {
            forget(next);
            next = 0;
        }
    }

    private void add(byte[] member, String table) {
        if (next != 0) {
            notes.put(next++, new Note(member, table));
            bytes += BYTES_BESIDE_ID + member.length;
            while (bytes > MAX_BYTES) {
                forget(notes.firstKey() + 1);
            }
        }
    }
}
