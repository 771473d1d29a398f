package io.leaderboard.internal.engine.read;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.model.Position;
import io.leaderboard.internal.spi.Edge;
import io.leaderboard.internal.spi.Query;
import io.leaderboard.internal.spi.Slice;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * Reads the entries around one anchor from every shard and merges them. Each shard is first asked for a little more
 * than its likely share. It is asked again, for the full amount, only if its slice ends inside the merged run.
 */
final class Merge {
    private final Source source;
    private final Format format;
    private final Query anchor;
    private final int before;
    private final int after;
    private final boolean[] askedInFull;

    private Merge(Source source, Format format, Query anchor, int before, int after) {
        this.source = source;
        this.format = format;
        this.anchor = anchor;
        this.before = before;
        this.after = after;
        askedInFull = new boolean[source.shards()];
    }

    /** With several shards, the anchor must mean the same on all of them, so it must be a position or index 0. */
    static CompletableFuture<Run> around(Source source, Format format, Query anchor, int before, int after) {
        Merge merge = new Merge(source, format, anchor, before, after);
        if (source.shards() == 1) {
            return source.read(0, anchor.taking(before, after, merge.countsTies()))
                    .thenApply(merge::only);
        }
        return source.readAll(merge.query(merge.share(before), merge.share(after)))
                .thenCompose(merge::complete);
    }

    /** Nobody is better than the first entry of all. */
    private boolean countsTies() {
        return format.sharesRanks() && (anchor.anchor() != Query.Anchor.INDEX || anchor.index() > 0);
    }

    private Run only(Slice slice) {
        Edge edge = slice.edge();
        if (edge == null) {
            return Run.of(slice, null);
        }
        boolean past =
                anchor.anchor() == Query.Anchor.MEMBER ? slice.anchor() >= edge.ahead() : isAnchorPast(edge.position());
        return past
                ? Run.past(edge.position(), slice.size())
                : Run.of(slice, slice.anchor() >= 0 && slice.anchor() + after > edge.ahead() ? edge.position() : null);
    }

    private boolean isAnchorPast(Position edge) {
        return anchor.anchor() != Query.Anchor.INDEX && format.codec().compare(new Position(anchor.bytes()), edge) >= 0;
    }

    private int share(int wanted) {
        double mean = (double) wanted / source.shards();
        return (int) Math.min(wanted, mean + 3 * Math.sqrt(mean) + 2);
    }

    /**
     * Asks for at least one entry on each side. That shows that the shard has nothing nearer, and lets ties be counted
     * without another read.
     */
    private Query query(int ahead, int behind) {
        return anchor.taking(Math.max(1, ahead), Math.max(1, behind), countsTies());
    }

    private CompletableFuture<Run> complete(List<Slice> slices) {
        List<Position> merged = new ArrayList<>();
        long anchorIndex = 0;
        long total = 0;
        int fetchedAhead = 0;
        for (Slice slice : slices) {
            merged.addAll(slice.entries());
            anchorIndex += slice.anchor();
            total += slice.size();
            fetchedAhead += (int) (slice.anchor() - slice.start());
        }
        Position edge = Edge.best(slices, format.codec());
        if (edge != null) {
            if (isAnchorPast(edge)) {
                return completedFuture(Run.past(edge, total));
            }
            merged.removeIf(position -> format.codec().compare(position, edge) >= 0);
        }
        merged.sort(format.codec());
        int from = fetchedAhead - before;
        int to = fetchedAhead + after;

        List<CompletableFuture<Slice>> next = new ArrayList<>();
        boolean again = false;
        for (int shard = 0; shard < slices.size(); shard++) {
            boolean tooShort = !askedInFull[shard] && endsInside(slices.get(shard), merged, from, to);
            askedInFull[shard] |= tooShort;
            again |= tooShort;
            next.add(tooShort ? source.read(shard, query(before, after)) : completedFuture(slices.get(shard)));
        }
        if (again) {
            return Futures.all(next).thenCompose(this::complete);
        }
        List<Position> run = merged.subList(Math.max(0, from), Math.min(merged.size(), to));
        long better = run.isEmpty() || !format.sharesRanks()
                ? 0
                : slices.stream()
                        .mapToLong(slice -> countBetter(slice, run.get(0)))
                        .sum();
        return completedFuture(new Run(
                run,
                anchorIndex - Math.min(before, fetchedAhead),
                anchorIndex,
                better,
                total,
                to > merged.size() ? edge : null));
    }

    private boolean endsInside(Slice slice, List<Position> merged, int from, int to) {
        List<Position> own = slice.entries();
        boolean moreAhead = before > 0 && slice.start() > 0;
        boolean moreBehind = after > 0 && slice.start() + own.size() < slice.ordered();
        return (moreAhead && (from < 0 || format.codec().compare(own.get(0), merged.get(from)) > 0))
                || (moreBehind
                        && (to > merged.size()
                                || format.codec().compare(own.get(own.size() - 1), merged.get(to - 1)) < 0));
    }

    private long countBetter(Slice slice, Position first) {
        List<Position> own = slice.entries();
        if (!own.isEmpty() && format.codec().compareScores(own.get(0), first) == 0) {
            return slice.better();
        }
        return slice.start()
                + own.stream()
                        .takeWhile(position -> format.codec().compareScores(position, first) < 0)
                        .count();
    }
}
