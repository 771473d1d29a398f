package io.leaderboard.internal.engine.read;

import io.leaderboard.Cursor;
import io.leaderboard.Degradation;
import io.leaderboard.Freshness;
import io.leaderboard.LeaderboardException;
import io.leaderboard.RankEntry;
import io.leaderboard.RankPage;
import io.leaderboard.internal.model.Position;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A page of a ranking.
 *
 * @param range the scores that the page's cursors stay within, if any
 * @param capped whether the page stops short at the edge of the ranking's order
 */
public record Page(
        Format format,
        List<Entry> rows,
        long total,
        boolean hasPrevious,
        boolean hasNext,
        boolean capped,
        @Nullable ScoreRange range,
        @Nullable RankEntry own,
        Instant asOf,
        Freshness freshness)
        implements RankPage {
    static LeaderboardException pastTheEdge(String read) {
        return new LeaderboardException(read + " reaches past the members that the board keeps in order."
                + " With exactTop, those are only the best, until the period has closed and housekeeping has run");
    }

    /** Returns the next cursor for a reader that needs every entry, and so must not stop at an edge. */
    public Optional<Cursor> nextOfAll() {
        return nextOfAll(this);
    }

    public static Optional<Cursor> nextOfAll(RankPage page) {
        if (page.degradations().contains(Degradation.DEPTH_CAPPED)) {
            throw pastTheEdge("the stream");
        }
        return page.next();
    }

    Page withOwn(@Nullable RankEntry entry) {
        return new Page(format, rows, total, hasPrevious, hasNext, capped, range, entry, asOf, freshness);
    }

    @Override
    public List<RankEntry> entries() {
        return Collections.unmodifiableList(rows);
    }

    @Override
    public Optional<RankEntry> ownEntry() {
        return Optional.ofNullable(own);
    }

    @Override
    public Set<Degradation> degradations() {
        return capped ? Set.of(Degradation.DEPTH_CAPPED) : Set.of();
    }

    @Override
    public Optional<Cursor> next() {
        return hasNext && !rows.isEmpty()
                ? Optional.of(new Bookmark(rows.get(rows.size() - 1).position(), true, range).toCursor(format))
                : Optional.empty();
    }

    @Override
    public Optional<Cursor> previous() {
        return hasPrevious && !rows.isEmpty()
                ? Optional.of(new Bookmark(rows.get(0).position(), false, range).toCursor(format))
                : Optional.empty();
    }

    @Override
    public String toString() {
        return rows + " of " + total + (capped ? " " + degradations() : "");
    }

    public List<Position> positions() {
        return rows.stream().map(Entry::position).toList();
    }
}
