package io.leaderboard.internal.engine.read;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.leaderboard.RankStyle;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.engine.read.LandmarkTable.Landmark;
import io.leaderboard.internal.model.Position;
import io.leaderboard.internal.spi.Edge;
import io.leaderboard.internal.spi.Query;
import io.leaderboard.internal.spi.Slice;
import io.leaderboard.internal.value.MemberHash;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Reads each shard's positions at indexes that grow geometrically. */
record LandmarkReader(Source source, Format format, double share) {
    /**
     * A rank is given as the middle of a gap, so a gap may be twice the share wide. The steps take three quarters of that,
     * and leave the rest for dropping landmarks when the shards' are merged.
     */
    private static final double STEP_PER_SHARE = 1.5;

    // These keep a server busy for only a millisecond or two at a time.
    private static final int LANDMARKS_PER_CALL = 128;
    private static final int SHARDS_AT_ONCE = 4;

    /** The executor does the merging, which takes too long for an I/O thread. */
    CompletableFuture<Landmarks> read(Executor executor) {
        return source.readAll(Query.atIndex(0)).thenCompose(heads -> {
            List<Long> sizes = heads.stream().map(Slice::size).toList();
            long total = sizes.stream().mapToLong(Long::longValue).sum();
            List<Integer> shards = IntStream.range(0, sizes.size()).boxed().toList();
            return Futures.inPieces(
                            shards,
                            SHARDS_AT_ONCE,
                            piece -> Futures.each(
                                    piece.size(),
                                    i -> entries(
                                            piece.get(i), Query.Anchor.LANDMARK, indexes(sizes.get(piece.get(i))))))
                    .thenCombineAsync(
                            distinctScores(total, executor),
                            (slices, scores) -> new Landmarks(
                                    format,
                                    LandmarkTable.merge(
                                            slices.stream()
                                                    .map(LandmarkReader::landmarks)
                                                    .toList(),
                                            sizes,
                                            share,
                                            format.codec()),
                                    scores.orElse(null),
                                    total,
                                    Edge.best(
                                            slices.stream()
                                                    .flatMap(List::stream)
                                                    .toList(),
                                            format.codec())),
                            executor);
        });
    }

    /** A dense rank counts scores, so it needs landmarks at indexes among those. Such a board has one shard. */
    private CompletableFuture<Optional<LandmarkTable>> distinctScores(long total, Executor executor) {
        if (format.style() != RankStyle.DENSE) {
            return completedFuture(Optional.empty());
        }
        return source.read(0, Query.atIndex(total).taking(1, 0, true)).thenCompose(last -> {
            List<Long> indexes = indexes(last.better() + 1);
            return entries(0, Query.Anchor.SCORE, indexes)
                    .thenApplyAsync(
                            slices -> {
                                List<Landmark> landmarks = new ArrayList<>();
                                for (int i = 0; i < slices.size(); i++) {
                                    for (Position position : slices.get(i).entries()) {
                                        landmarks.add(new Landmark(position, indexes.get(i), 1));
                                    }
                                }
                                return Optional.of(LandmarkTable.merge(
                                        List.of(landmarks), List.of(last.better() + 1), share, format.codec()));
                            },
                            executor);
        });
    }

    private List<Long> indexes(long size) {
        return LongStream.iterate(
                        0,
                        index -> index < size,
                        index -> index + Math.max(1, (long) (STEP_PER_SHARE * share * (double) index)))
                .boxed()
                .toList();
    }

    private CompletableFuture<List<Slice>> entries(int shard, Query.Anchor anchor, List<Long> indexes) {
        return Futures.inPieces(
                indexes,
                LANDMARKS_PER_CALL,
                piece -> source.read(
                        shard,
                        piece.stream()
                                .map(index -> Query.entryAt(anchor, index))
                                .toList()));
    }

    /** Past an edge, several indexes find the same sampled member. The edge itself bounds the last exact gap. */
    private static List<Landmark> landmarks(List<Slice> slices) {
        List<Landmark> landmarks = new ArrayList<>();
        Edge edge = null;
        long previous = -1;
        for (Slice slice : slices) {
            boolean sampled = slice.anchor() >= slice.ordered();
            edge = edge == null && sampled ? slice.edge() : edge;
            if (!slice.entries().isEmpty() && slice.anchor() > previous) {
                landmarks.add(new Landmark(
                        slice.entries().get(0), slice.anchor(), sampled ? MemberHash.MEMBERS_PER_SAMPLED : 1));
                previous = slice.anchor();
            }
        }
        if (edge != null) {
            landmarks.add(new Landmark(edge.position(), edge.ahead(), 0));
        }
        return landmarks;
    }
}
