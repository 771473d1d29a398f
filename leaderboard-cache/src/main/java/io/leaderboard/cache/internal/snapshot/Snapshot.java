package io.leaderboard.cache.internal.snapshot;

import io.leaderboard.Degradation;
import io.leaderboard.Freshness;
import io.leaderboard.RankEntry;
import io.leaderboard.RankPage;
import io.leaderboard.cache.internal.Timeline;
import io.leaderboard.internal.engine.read.Excerpt;
import io.leaderboard.internal.engine.read.PageRequest;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Contents with their age. Times are on the cache's {@link Timeline}.
 *
 * @param token tells this snapshot from any other in the store
 * @param version the ranking's counter before it was read, in version mode
 * @param built when the contents were read off the board, or slightly earlier
 * @param born when they were last known to be current; later than {@code built} only in version mode
 * @param stamp the moment of {@code born} as a stamp, to compare with {@link Changes}
 */
public record Snapshot(
        Contents contents,
        String token,
        long version,
        long built,
        long born,
        long stamp,
        Instant asOf,
        long lifetime,
        boolean isOfEmptyBoard) {
    /** The version of a snapshot that was built without reading the counter. */
    static final long NO_VERSION = -1;

    public long age(long now) {
        return Math.max(0, now - born);
    }

    /** A refresh starts in the last fifth of the lifetime, so that it is done before a reader would have to wait. */
    boolean isDue(long now, int stretch) {
        return age(now) >= (lifetime - lifetime / 5) * stretch;
    }

    boolean isExpired(long now, int stretch) {
        return age(now) >= lifetime * stretch;
    }

    Snapshot confirmed(long now, long nowStamp, Instant instant) {
        return new Snapshot(contents, token, version, built, now, nowStamp, instant, lifetime, isOfEmptyBoard);
    }

    public RankPage slice(long offset, int size, Freshness freshness) {
        int held = contents.size();
        boolean capped = offset + size > held && Math.max(offset, held) < contents.total();
        return new SnapshotPage(
                this, (int) Math.min(offset, held), (int) Math.min(offset + size, held), capped, freshness);
    }

    /** Returns the entry of a member that has been placed in these contents, or null if only the store can tell. */
    public @Nullable RankEntry entryOf(Excerpt.Placement member) {
        RankEntry entry = member.entry();
        return entry != null && member.isAmongBest() ? contents.withDetails(entry) : entry;
    }

    /** As {@link #entryOf}, for a page with that entry. */
    public @Nullable RankPage pageWith(Excerpt.Placement member, PageRequest.Numbered request, Freshness freshness) {
        RankEntry own = entryOf(member);
        if (own == null) {
            return null;
        }
        if (!member.hasMoved()) {
            RankPage held = slice(request.offset(), request.size(), freshness);
            return new ServedPage(held, held.entries(), held.total(), Optional.of(own), freshness, held.degradations());
        }
        RankPage page = member.page(request, asOf, freshness);
        return page == null
                ? null
                : ServedPage.of(page)
                        .withDetails(contents)
                        .withTotal(member.total())
                        .withOwn(Optional.of(own));
    }

    /** Answers a request from the contents alone, and marks the page if the contents end before it does. */
    public ServedPage answer(PageRequest request, Freshness freshness) {
        if (request instanceof PageRequest.Numbered numbered) {
            String member = numbered.member();
            return ServedPage.of(slice(numbered.offset(), numbered.size(), freshness))
                    .withOwn(member == null ? Optional.empty() : contents.find(member))
                    .lacking(Degradation.DEPTH_CAPPED, !contents.isWhole() && numbered.end() > contents.size());
        }
        // Paging back from a cursor beyond the contents would wrongly show their last entries as its neighbours.
        if (request instanceof PageRequest.AtCursor atCursor && contents.ranks().endsBefore(atCursor.cursor())) {
            return ServedPage.of(slice(0, 0, freshness)).lacking(Degradation.DEPTH_CAPPED, true);
        }
        RankPage page = contents.ranks().reads(asOf, freshness).page(request).join();
        List<RankEntry> rows = page.entries();
        boolean atEnd = rows.isEmpty()
                || rows.get(rows.size() - 1)
                        .member()
                        .equals(contents.entry(contents.size() - 1).member());
        return ServedPage.of(page)
                .withDetails(contents)
                .withTotal(contents.total())
                .lacking(Degradation.DEPTH_CAPPED, atEnd && !contents.isWhole());
    }
}
