package io.leaderboard.internal.mirror;

import static java.util.Objects.requireNonNull;

import io.leaderboard.Freshness;
import io.leaderboard.RankStyle;
import io.leaderboard.internal.engine.read.Entry;
import io.leaderboard.internal.engine.read.Format;
import io.leaderboard.internal.engine.read.IndexSource;
import io.leaderboard.internal.engine.read.Page;
import io.leaderboard.internal.index.RankIndex;
import io.leaderboard.internal.model.Position;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.locks.StampedLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One period's members, from all shards. One thread changes it. Readers write to nothing shared, unless they meet a change. */
final class MirroredTable {
    /** Pages down to this place share their entries. */
    static final int SHARED_ENTRIES = 1_000;

    /** The first entries. There are fewer than were asked for if the ranking ends. */
    private record Top(List<Entry> entries, int asked) {
        static final Top NONE = new Top(List.of(), 0);
    }

    /** Only the changing thread may use it without {@link #read}. */
    final RankIndex index;

    final IndexSource source;
    private final StampedLock lock = new StampedLock();
    private volatile Top top = Top.NONE;
    private volatile long changes;

    MirroredTable(Format format, long cap) {
        index = new RankIndex(format.codec(), format.style() == RankStyle.DENSE);
        source = new IndexSource(index, format, cap);
    }

    /** Returns a number that rises with each change. */
    long changes() {
        return changes;
    }

    /** Makes all changes at once, and returns by how many members the table has grown. */
    int apply(List<Position> ranked, List<byte[]> unranked) {
        if (ranked.isEmpty() && unranked.isEmpty()) {
            return 0;
        }
        long stamp = lock.writeLock();
        try {
            int before = index.size();
            int first = RankIndex.UNCHANGED;
            for (byte[] member : unranked) {
                first = Math.min(first, index.remove(member));
            }
            for (Position position : ranked) {
                first = Math.min(first, index.put(position));
            }
            if (first < top.asked) {
                top = Top.NONE;
            }
            changes = first == RankIndex.UNCHANGED ? changes : changes + 1;
            return index.size() - before;
        } finally {
            lock.unlockWrite(stamp);
        }
    }

    void reserve(int members) {
        long stamp = lock.writeLock();
        try {
            index.reserve(members);
        } finally {
            lock.unlockWrite(stamp);
        }
    }

    /** Runs a read on one state of the table. It may run twice. */
    <T extends @Nullable Object> T read(Supplier<T> read) {
        long stamp = lock.tryOptimisticRead();
        if (stamp != 0) {
            try {
                T answer = read.get();
                if (lock.validate(stamp)) {
                    return answer;
                }
            } catch (RuntimeException e) {
                if (lock.validate(stamp)) {
                    throw e;
                }
            }
        }
        return locked(read);
    }

    /** Returns a page within the shared entries. The scores must not decay. */
    Page page(int offset, int size, byte @Nullable [] member, Instant asOf, Freshness freshness) {
        Page page = read(() -> pageOf(top, offset, size, member, asOf, freshness));
        return page != null
                ? page
                : locked(() -> {
                    Top fresh = new Top(source.top(offset + size), offset + size);
                    top = fresh.asked > top.asked ? fresh : top;
                    return requireNonNull(pageOf(fresh, offset, size, member, asOf, freshness));
                });
    }

    private @Nullable Page pageOf(
            Top known, int offset, int size, byte @Nullable [] member, Instant asOf, Freshness freshness) {
        if (offset + size > known.asked) {
            return null;
        }
        int end = Math.min(offset + size, known.entries.size());
        List<Entry> rows = known.entries.subList(Math.min(offset, end), end);
        long total = source.total();
        Entry own = member == null ? null : source.entry(member);
        return new Page(
                source.format(), rows, total, offset > 0, offset + size < total, false, null, own, asOf, freshness);
    }

    private <T extends @Nullable Object> T locked(Supplier<T> read) {
        long stamp = lock.readLock();
        try {
            return read.get();
        } finally {
            lock.unlockRead(stamp);
        }
    }
}
