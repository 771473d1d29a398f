package io.leaderboard.cache.internal.snapshot;

import io.leaderboard.Degradation;
import io.leaderboard.Freshness;
import io.leaderboard.RankPage;
import io.leaderboard.cache.internal.Timeline;
import io.leaderboard.internal.engine.read.Bookmark;
import io.leaderboard.internal.engine.read.Page;
import io.leaderboard.internal.engine.read.PageRequest;
import io.leaderboard.internal.model.Position;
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

    /** Returns the page beyond a cursor without a range, or null if some of it may lie beyond the contents. */
    public @Nullable RankPage slice(Bookmark bookmark, int size, Freshness freshness) {
        int anchor = contents.countAhead(bookmark.position(), bookmark.forward());
        int from = bookmark.forward() ? anchor : Math.max(0, anchor - size);
        boolean inside = bookmark.forward() ? anchor + size <= contents.size() : anchor < contents.size();
        return inside || contents.isWhole() ? slice(from, bookmark.forward() ? size : anchor - from, freshness) : null;
    }

    /** Answers a request from the contents alone, and marks the page if the contents end before it does. */
    public ServedPage answer(PageRequest request, Freshness freshness) {
        if (request instanceof PageRequest.Numbered numbered) {
            String member = numbered.member();
            return ServedPage.of(slice(numbered.offset(), numbered.size(), freshness))
                    .withOwn(member == null ? Optional.empty() : contents.find(member))
                    .lacking(Degradation.DEPTH_CAPPED, !contents.isWhole() && numbered.end() > contents.size());
        }
        if (request instanceof PageRequest.AtCursor atCursor && liesBeyond(atCursor)) {
            return ServedPage.of(slice(0, 0, freshness)).lacking(Degradation.DEPTH_CAPPED, true);
        }
        Page page = contents.reads(asOf, freshness).page(request).join();
        List<Position> rows = page.positions();
        boolean atEnd = rows.isEmpty() || contents.countAhead(rows.get(rows.size() - 1), true) == contents.size();
        return ServedPage.of(page)
                .withDetails(contents)
                .withTotal(contents.total())
                .lacking(Degradation.DEPTH_CAPPED, atEnd && !contents.isWhole());
    }

    /** Paging back from a cursor beyond the contents would wrongly show their last entries as its neighbours. */
    private boolean liesBeyond(PageRequest.AtCursor request) {
        Bookmark bookmark = Bookmark.of(request.cursor(), contents.format());
        return !contents.isWhole() && contents.countAhead(bookmark.position(), false) == contents.size();
    }
}
