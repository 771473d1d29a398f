package io.leaderboard.internal.engine.read;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.model.Position;
import io.leaderboard.internal.spi.Edge;
import io.leaderboard.internal.spi.Query;
import io.leaderboard.internal.spi.Slice;
import io.leaderboard.internal.value.Limits;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;

/**
 * Finds the entries at an offset of a sharded ranking without fetching the entries ahead of it. It guesses an index on
 * each shard and takes the median of the entries there as a pivot. It then counts the entries ahead of the pivot, and
 * corrects the guesses until the pivot is near enough to read from.
 */
final class Seek {
    private static final int INTERPOLATED_ROUNDS = 3;
    private static final int MAX_ROUNDS = 48;

    private final Source source;
    private final Format format;
    private final long offset;
    private final int count;
    // The offset lies between these indexes on each shard.
    private final long[] low;
    private long[] high;
    private int round;

    private Seek(Source source, Format format, long offset, int count) {
        this.source = source;
        this.format = format;
        this.offset = offset;
        this.count = count;
        low = new long[source.shards()];
        high = new long[source.shards()];
    }

    /** Returns a run that holds the entries from the offset on, as far as there are any. */
    static CompletableFuture<Run> run(Source source, Format format, long offset, int count) {
        if (source.shards() == 1) {
            return Merge.around(source, format, Query.atIndex(offset), 0, count);
        }
        Seek seek = new Seek(source, format, offset, count);
        return offset <= seek.nearEnough()
                ? Merge.around(source, format, Query.atIndex(0), 0, (int) offset + count)
                : seek.probe();
    }

    /** Returns how near the pivot must be. Later rounds allow more, because writes keep moving the target. */
    private int nearEnough() {
        long base = 256 + 2L * source.shards();
        return (int) Math.min(Limits.MAX_PAGE, base << Math.min(8, Math.max(0, round - INTERPOLATED_ROUNDS)));
    }

    private CompletableFuture<Run> probe() {
        long lowSum = Arrays.stream(low).sum();
        long width = Arrays.stream(high).sum() - lowSum;
        // Interpolation is quick when shards are evenly filled. Halving limits the rounds when they are not.
        boolean halve = width <= 0 || (round >= INTERPOLATED_ROUNDS && round % 2 == 1);
        double fraction = halve ? 0.5 : (double) (offset - lowSum) / (double) width;
        return Futures.each(source.shards(), shard -> {
                    long guess = round == 0
                            ? offset / source.shards()
                            : low[shard] + (long) (fraction * (double) (high[shard] - low[shard]));
                    return source.read(shard, Query.atIndex(Math.max(0, guess)).taking(1, 1, false));
                })
                .thenCompose(this::countAtMedian);
    }

    private CompletableFuture<Run> countAtMedian(List<Slice> probes) {
        long total = probes.stream().mapToLong(Slice::size).sum();
        if (offset >= total) {
            return completedFuture(Run.empty(total));
        }
        if (round == 0) {
            high = probes.stream().mapToLong(Slice::size).toArray();
        }
        Position pivot = pivot(probes);
        return source.readAll(Query.from(pivot)).thenCompose(counts -> correct(pivot, counts));
    }

    /** A probe past its shard's edge finds no entry, and nothing past the best edge can be counted. */
    private Position pivot(List<Slice> probes) {
        Position edge = Edge.best(probes, format.codec());
        if (edge != null && probes.stream().allMatch(probe -> probe.entries().isEmpty())) {
            return edge;
        }
        Position median = weightedMedian(probes);
        return edge != null && format.codec().compare(edge, median) < 0 ? edge : median;
    }

    private Position weightedMedian(List<Slice> probes) {
        TreeMap<Position, Long> weights = new TreeMap<>(format.codec());
        for (int shard = 0; shard < probes.size(); shard++) {
            List<Position> entries = probes.get(shard).entries();
            if (!entries.isEmpty()) {
                weights.put(entries.get(entries.size() - 1), Math.max(0, high[shard] - low[shard]));
            }
        }
        long remaining = weights.values().stream().mapToLong(Long::longValue).sum() / 2;
        for (Map.Entry<Position, Long> candidate : weights.entrySet()) {
            remaining -= candidate.getValue();
            if (remaining < 0) {
                return candidate.getKey();
            }
        }
        return weights.lastKey();
    }

    private CompletableFuture<Run> correct(Position pivot, List<Slice> counts) {
        long[] ahead = counts.stream()
                .mapToLong(count -> Math.min(count.anchor(), count.ordered()))
                .toArray();
        long distance = offset - Arrays.stream(ahead).sum();
        int near = nearEnough();
        boolean last = ++round == MAX_ROUNDS;
        Position edge = Edge.best(counts, format.codec());
        if (edge != null && format.codec().compare(pivot, edge) >= 0) {
            // Such counts are only upper bounds, so the run cannot be numbered from them.
            if (distance >= 0 || last) {
                return completedFuture(
                        Run.past(edge, counts.stream().mapToLong(Slice::size).sum()));
            }
        } else if (Math.abs(distance) <= near || last) {
            int step = (int) Math.max(-near, Math.min(near, distance));
            return Merge.around(source, format, Query.from(pivot), Math.max(0, -step), Math.max(0, step + count))
                    .thenApply(run -> run.anchoredAt(offset - step));
        }
        long[] bound = distance > 0 ? low : high;
        long[] other = distance > 0 ? high : low;
        for (int shard = 0; shard < ahead.length; shard++) {
            bound[shard] = ahead[shard];
            // Only concurrent writes can carry one bound past the other.
            other[shard] = distance > 0 ? Math.max(other[shard], ahead[shard]) : Math.min(other[shard], ahead[shard]);
        }
        return probe();
    }
}
