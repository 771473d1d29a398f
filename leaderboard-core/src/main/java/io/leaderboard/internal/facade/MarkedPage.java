package io.leaderboard.internal.facade;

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

/** A page with one more degradation. */
record MarkedPage(RankPage page, Degradation mark) implements RankPage {
    @Override
    public Set<Degradation> degradations() {
        Set<Degradation> all = EnumSet.of(mark);
        all.addAll(page.degradations());
        return Collections.unmodifiableSet(all);
    }

    @Override
    public List<RankEntry> entries() {
        return page.entries();
    }

    @Override
    public long total() {
        return page.total();
    }

    @Override
    public Optional<RankEntry> ownEntry() {
        return page.ownEntry();
    }

    @Override
    public Instant asOf() {
        return page.asOf();
    }

    @Override
    public Freshness freshness() {
        return page.freshness();
    }

    @Override
    public Optional<Cursor> next() {
        return page.next();
    }

    @Override
    public Optional<Cursor> previous() {
        return page.previous();
    }

    @Override
    public String toString() {
        return page + " " + List.of(mark);
    }
}
