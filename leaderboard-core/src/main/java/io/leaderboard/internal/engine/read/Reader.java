package io.leaderboard.internal.engine.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.CompletableFuture.completedFuture;

import io.leaderboard.Freshness;
import io.leaderboard.RankEntry;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.model.Position;
import io.leaderboard.internal.spi.Edge;
import io.leaderboard.internal.spi.Query;
import io.leaderboard.internal.spi.Slice;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Carries out a read of one ranking. {@link Reads} has already checked the arguments.
 *
 * @param fetched how fresh the source's entries were when it got them
 */
public record Reader(Source source, Format format, Instant asOf, Freshness fetched) {
    private static final int LOOK_UPS_PER_CALL = 1_000;

    public Reader(Source source, Format format, Instant asOf) {
        this(source, format, asOf, Freshness.LIVE);
    }

    public CompletableFuture<Page> page(long offset, int size) {
        return Seek.run(source, format, Math.min(offset, source.cap()), size)
                .thenApply(run -> cut(run, offset, offset + size));
    }

    public CompletableFuture<Page> page(long offset, int size, byte[] member) {
        String id = new String(member, UTF_8);
        return page(offset, size)
                .thenCombine(
                        entry(member),
                        (page, live) -> page.withOwn(page.entries().stream()
                                .filter(entry -> entry.member().equals(id))
                                .findAny()
                                .or(() -> live)
                                .orElse(null)));
    }

    public CompletableFuture<Page> page(Bookmark bookmark, int size) {
        Query anchor = bookmark.forward() ? Query.behind(bookmark.position()) : Query.from(bookmark.position());
        return beside(anchor, bookmark.forward() ? 0 : size, bookmark.forward() ? size : 0, bookmark.range());
    }

    public CompletableFuture<Page> range(ScoreRange range, int limit) {
        return beside(Query.from(range.start(format)), 0, limit, range);
    }

    public CompletableFuture<Page> around(byte[] member, int above, int below) {
        // Near the top or the bottom one side is short, so the other side must be able to fill the page.
        int others = above + below;
        CompletableFuture<Run> neighbours = source.shards() == 1
                ? Merge.around(source, format, Query.atMember(member), others, others + 1)
                : source.atHomes(List.of(member), source::lookUp)
                        .thenCompose(found -> found.isEmpty()
                                ? size().thenApply(Run::empty)
                                : Merge.around(source, format, Query.from(found.get(0)), others + 1, others + 2)
                                        .thenApply(run -> run.holding(found.get(0), format)));
        return neighbours.thenApply(run -> {
            long total = shown(run.total());
            if (run.anchor() < 0 || run.anchor() >= total) {
                return cut(run.edge() == null ? Run.empty(total) : run, 0, others + 1);
            }
            long from = Math.max(0, Math.min(run.anchor() - above, total - others - 1));
            return cut(run, from, from + others + 1);
        });
    }

    public CompletableFuture<Optional<RankEntry>> entry(byte[] member) {
        return Standing.of(source, format, List.of(member), false)
                .thenApply(found -> found.isEmpty()
                        ? Optional.empty()
                        : Optional.of(found.get(0).entry(format)));
    }

    public CompletableFuture<List<RankEntry>> entries(List<byte[]> members) {
        return Standing.of(source, format, members, false)
                .thenApply(found -> found.stream()
                        .sorted(Comparator.comparing(Standing::position, format.codec()))
                        .<RankEntry>map(standing -> standing.entry(format))
                        .toList());
    }

    public CompletableFuture<OptionalDouble> percentile(byte[] member) {
        return Standing.of(source, format, List.of(member), true)
                .thenApply(found -> found.stream()
                        .mapToDouble(own -> Standing.percentile(own.counted().value(), shown(own.total())))
                        .findAny());
    }

    /** Returns the positions of those members that are ranked, best first. */
    public CompletableFuture<List<Position>> among(List<byte[]> members) {
        return source.atHomes(members, this::lookUp).thenCombine(firstBeyondCap(), (found, beyond) -> {
            List<Position> sorted = new ArrayList<>(found);
            beyond.ifPresent(first -> sorted.removeIf(position -> format.codec().compare(position, first) >= 0));
            sorted.sort(format.codec());
            return sorted;
        });
    }

    CompletableFuture<List<Position>> lookUp(int shard, List<byte[]> members) {
        return Futures.inPieces(members, LOOK_UPS_PER_CALL, piece -> source.lookUp(shard, piece));
    }

    /** Returns the positions of those members that any shard has, also past a cap, in the members' order. */
    public CompletableFuture<List<Position>> lookUpInOrder(List<byte[]> members) {
        return source.atHomes(members, this::lookUp).thenApply(found -> {
            Map<ByteBuffer, Position> byId = new HashMap<>();
            found.forEach(position -> byId.put(ByteBuffer.wrap(format.codec().memberBytes(position)), position));
            return members.stream()
                    .map(member -> byId.get(ByteBuffer.wrap(member)))
                    .filter(Objects::nonNull)
                    .toList();
        });
    }

    /** Returns whether every member is in order. */
    public CompletableFuture<Boolean> isOrdered() {
        return source.readAll(Query.atIndex(0)).thenApply(slices -> Edge.best(slices, format.codec()) == null);
    }

    public CompletableFuture<Long> count(ScoreRange range) {
        List<Query> bounds = List.of(Query.from(range.start(format)), Query.from(range.end(format)));
        return Futures.each(source.shards(), shard -> source.read(shard, bounds))
                .thenApply(answers -> {
                    long start = 0;
                    long end = 0;
                    for (List<Slice> slices : answers) {
                        Edge edge = slices.get(0).edge();
                        if (edge != null && range.reaches(edge.position(), format)) {
                            throw Page.pastTheEdge("countByScore");
                        }
                        start += slices.get(0).anchor();
                        end += slices.get(1).anchor();
                    }
                    return Math.max(0, shown(end) - shown(start));
                });
    }

    public CompletableFuture<Long> size() {
        return source.readAll(Query.atIndex(0))
                .thenApply(
                        slices -> shown(slices.stream().mapToLong(Slice::size).sum()));
    }

    /** Returns the first position past the cap. Each shard applies the cap alone, so together they hold more. */
    private CompletableFuture<Optional<Position>> firstBeyondCap() {
        long cap = source.cap();
        if (source.shards() == 1 || cap == Long.MAX_VALUE) {
            return completedFuture(Optional.empty());
        }
        return Seek.run(source, format, cap, 1)
                .thenApply(run -> run.start() <= cap && cap < run.end() ? Optional.of(run.at(cap)) : Optional.empty());
    }

    /** Reads one extra entry on each side, to learn whether there is a previous or a next page. */
    private CompletableFuture<Page> beside(Query anchor, int before, int after, @Nullable ScoreRange range) {
        return Merge.around(source, format, anchor, before + 1, after + 1).thenApply(run -> {
            long first = run.start();
            long end = Math.min(run.end(), source.cap());
            while (range != null && first < end && !range.contains(format, run.at(first))) {
                first++;
            }
            while (range != null && first < end && !range.contains(format, run.at(end - 1))) {
                end--;
            }
            long from = Math.max(first, run.anchor() - before);
            long to = Math.min(end, run.anchor() + after);
            List<Entry> rows = run.entries(format, from, to);
            Position edge = run.edge();
            boolean goesOn = edge != null && (range == null || range.reaches(edge, format));
            boolean capped = goesOn && (run.anchor() < 0 || rows.size() < after);
            boolean hasNext = to < end || (goesOn && !capped);
            return new Page(
                    format, rows, shown(run.total()), from > first, hasNext, capped, range, null, asOf, freshness());
        });
    }

    private Page cut(Run run, long from, long to) {
        long total = shown(run.total());
        List<Entry> rows = run.entries(format, from, Math.min(to, total));
        boolean capped = run.edge() != null && rows.size() < Math.min(to, total) - from;
        return new Page(format, rows, total, from > 0, to < total && !capped, capped, null, null, asOf, freshness());
    }

    Freshness freshness() {
        return source.wasBehind() ? Freshness.STALE : fetched;
    }

    private long shown(long count) {
        return Math.min(count, source.cap());
    }
}
