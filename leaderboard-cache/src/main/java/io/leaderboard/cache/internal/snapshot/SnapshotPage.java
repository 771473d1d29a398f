package io.leaderboard.cache.internal.snapshot;

import io.leaderboard.Cursor;
import io.leaderboard.Degradation;
import io.leaderboard.Freshness;
import io.leaderboard.RankEntry;
import io.leaderboard.RankPage;
import java.time.Instant;
import java.util.AbstractList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.RandomAccess;
import java.util.Set;

/** A range of a snapshot's entries. It copies nothing, and is the only object that a hit allocates.
 *
 * @param capped whether the ranking has entries for this page that the snapshot lacks
 */
record SnapshotPage(Snapshot snapshot, int from, int to, boolean capped, Freshness freshness) implements RankPage {
    private final class Entries extends AbstractList<RankEntry> implements RandomAccess {
        @Override
        public RankEntry get(int index) {
            return snapshot.contents().entry(from + Objects.checkIndex(index, to - from));
        }

        @Override
        public int size() {
            return to - from;
        }
    }

    @Override
    public List<RankEntry> entries() {
        return new Entries();
    }

    @Override
    public long total() {
        return snapshot.contents().total();
    }

    @Override
    public Optional<RankEntry> ownEntry() {
        return Optional.empty();
    }

    @Override
    public Instant asOf() {
        return snapshot.asOf();
    }

    @Override
    public Set<Degradation> degradations() {
        return capped ? Set.of(Degradation.DEPTH_CAPPED) : Set.of();
    }

    @Override
    public Optional<Cursor> next() {
        return from < to && to < total() && !capped ? cursor(to - 1, true) : Optional.empty();
    }

    @Override
    public Optional<Cursor> previous() {
        return from < to && from > 0 ? cursor(from, false) : Optional.empty();
    }

    @Override
    public String toString() {
        return entries() + " of " + total() + ", " + freshness + (capped ? " " + degradations() : "");
    }

    private Optional<Cursor> cursor(int at, boolean forward) {
        return Optional.of(snapshot.contents().ranks().cursorAt(at, forward));
    }
}
