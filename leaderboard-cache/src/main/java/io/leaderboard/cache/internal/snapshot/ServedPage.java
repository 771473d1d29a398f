package io.leaderboard.cache.internal.snapshot;

import io.leaderboard.Cursor;
import io.leaderboard.Degradation;
import io.leaderboard.Freshness;
import io.leaderboard.RankEntry;
import io.leaderboard.RankPage;
import java.time.Instant;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A copy of a page with other entries, freshness or degradations.
 *
 * @param source the page that gives the time and the cursors, or null if nothing could be read
 */
public record ServedPage(
        @Nullable RankPage source,
        List<RankEntry> entries,
        long total,
        Optional<RankEntry> ownEntry,
        Freshness freshness,
        Set<Degradation> degradations)
        implements RankPage {
    public static final ServedPage UNAVAILABLE =
            new ServedPage(null, List.of(), 0, Optional.empty(), Freshness.UNAVAILABLE, Set.of());

    public static ServedPage of(RankPage page) {
        return new ServedPage(
                page, page.entries(), page.total(), page.ownEntry(), page.freshness(), page.degradations());
    }

    public ServedPage as(Freshness label) {
        return new ServedPage(source, entries, total, ownEntry, label, degradations);
    }

    public ServedPage withOwn(Optional<RankEntry> own) {
        return new ServedPage(source, entries, total, own, freshness, degradations);
    }

    ServedPage withTotal(long members) {
        return new ServedPage(source, entries, members, ownEntry, freshness, degradations);
    }

    public ServedPage withDetails(Contents known) {
        return withEach(known::withDetails);
    }

    public ServedPage withEach(UnaryOperator<RankEntry> change) {
        List<RankEntry> changed = entries.stream().map(change).toList();
        return new ServedPage(source, changed, total, ownEntry.map(change), freshness, degradations);
    }

    public ServedPage lacking(Degradation degradation, boolean applies) {
        if (!applies) {
            return this;
        }
        Set<Degradation> more = EnumSet.of(degradation);
        more.addAll(degradations);
        return new ServedPage(source, entries, total, ownEntry, freshness, Collections.unmodifiableSet(more));
    }

    @Override
    public Instant asOf() {
        return source == null ? Instant.EPOCH : source.asOf();
    }

    @Override
    public Optional<Cursor> next() {
        return source == null ? Optional.empty() : source.next();
    }

    @Override
    public Optional<Cursor> previous() {
        return source == null ? Optional.empty() : source.previous();
    }

    @Override
    public String toString() {
        return entries + " of " + total + ", " + freshness + (degradations.isEmpty() ? "" : " " + degradations);
    }
}
