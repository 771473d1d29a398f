package io.leaderboard.cache.internal.snapshot;

import io.leaderboard.Freshness;
import io.leaderboard.RankEntry;
import io.leaderboard.RankPage;
import io.leaderboard.internal.engine.read.FixedSource;
import io.leaderboard.internal.engine.read.Landmarks;
import io.leaderboard.internal.engine.read.PageRequest;
import io.leaderboard.internal.model.Position;
import java.util.Comparator;
import java.util.Optional;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/**
 * A member's live position in a snapshot of the top. If the member has moved since the snapshot was taken, it is moved in
 * the snapshot's ranks too, so that its entry and the page agree. Each read gives null if only the store can answer.
 */
public final class Placement {
    private final Snapshot top;
    private final @Nullable Landmarks landmarks;
    private final long cap;
    private final Position live;
    private final boolean inRange;
    private final boolean moved;
    private final FixedSource ranks;

    /** The landmarks are needed unless the snapshot has the whole ranking. */
    public Placement(Snapshot top, @Nullable Landmarks landmarks, long cap, Position live) {
        this.top = top;
        this.landmarks = landmarks;
        this.cap = cap;
        this.live = live;
        Contents contents = top.contents();
        FixedSource held = contents.index();
        Comparator<Position> order = contents.format().codec();
        Position old = held.find(contents.format().codec().memberBytes(live));
        inRange = contents.isWhole() || (held.size() > 0 && order.compare(live, held.last()) <= 0);
        moved = old == null ? inRange : order.compare(old, live) != 0;
        ranks = moved ? held.replacing(old, inRange ? live : null) : held;
    }

    public @Nullable RankEntry entry() {
        if (!isKnown()) {
            return null;
        }
        if (inRange) {
            return top.contents().withDetails(ranks.entry(live));
        }
        return landmarks == null ? null : landmarks.entry(live, ranks, moved);
    }

    public @Nullable Double percentile() {
        if (!isKnown()) {
            return null;
        }
        OptionalDouble counted = inRange ? ranks.percentile(live, total()) : OptionalDouble.empty();
        if (counted.isPresent()) {
            return counted.getAsDouble();
        }
        return landmarks == null ? null : landmarks.percentile(live, ranks, cap);
    }

    public @Nullable RankPage page(PageRequest.Numbered request, Freshness freshness) {
        RankEntry own = entry();
        Contents contents = top.contents();
        if (own == null || (moved && !contents.isWhole() && request.end() >= ranks.size())) {
            return null;
        }
        if (!moved) {
            return ServedPage.of(top.slice(request.offset(), request.size(), freshness))
                    .withOwn(Optional.of(own));
        }
        PageRequest withoutMember = new PageRequest.Numbered(request.number(), request.size(), null);
        RankPage page = ranks.reads(top.asOf(), freshness).page(withoutMember).join();
        return ServedPage.of(page).withDetails(contents).withTotal(total()).withOwn(Optional.of(own));
    }

    /** On a board with a cap, the shards hold members that are not ranked, and a move changes who is. */
    private boolean isKnown() {
        return cap == Long.MAX_VALUE || (!moved && (inRange || (landmarks != null && landmarks.isWithin(cap, live))));
    }

    private long total() {
        return top.contents().isWhole() ? ranks.size() : Math.max(top.contents().total(), ranks.size() + 1L);
    }
}
