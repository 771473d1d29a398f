package io.leaderboard.cache.internal.read;

import io.leaderboard.Degradation;
import io.leaderboard.Freshness;
import io.leaderboard.RankPage;
import io.leaderboard.StoreException;
import io.leaderboard.cache.internal.snapshot.ServedPage;
import io.leaderboard.cache.internal.snapshot.Snapshot;
import io.leaderboard.cache.internal.snapshot.Subject;
import io.leaderboard.internal.engine.read.PageRequest;

/** Decides what one board still shows while the overload switch is on. */
record Shedding(Parts parts, String board) {

    boolean applies() {
        return parts.overloaded().get()
                && !parts.settings().overload().coreBoards().contains(board);
    }

    StoreException refusal() {
        return new StoreException(
                StoreException.Reason.OVERLOADED,
                "board '" + board + "' is not core, and shows only its first pages while the overload switch is on");
    }

    RankPage page(Subject top, Snapshot snapshot, PageRequest request) {
        Freshness freshness = parts.local().served(top, snapshot);
        ServedPage page = snapshot.answer(request, freshness);
        if (isTooDeep(snapshot, request)) {
            page = ServedPage.of(snapshot.slice(0, 0, freshness))
                    .withOwn(page.ownEntry())
                    .lacking(Degradation.DEPTH_CAPPED, true);
        }
        return page.lacking(Degradation.LONGER_TTL, parts.settings().overload().ttlFactor() > 1)
                .lacking(Degradation.OWN_ENTRY_DROPPED, request.member() != null);
    }

    private boolean isTooDeep(Snapshot snapshot, PageRequest request) {
        long pages = parts.settings().overload().pages();
        if (request instanceof PageRequest.AtCursor atCursor) {
            return snapshot.contents().ranks().startAt(atCursor.cursor(), atCursor.size()) >= pages * atCursor.size();
        }
        return request instanceof PageRequest.Numbered numbered && numbered.number() > pages;
    }
}
