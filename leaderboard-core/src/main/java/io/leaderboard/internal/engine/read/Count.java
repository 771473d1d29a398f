package io.leaderboard.internal.engine.read;

import io.leaderboard.internal.model.Position;
import io.leaderboard.internal.model.ScoreCodec;
import io.leaderboard.internal.spi.Edge;
import io.leaderboard.internal.spi.Slice;
import io.leaderboard.internal.value.MemberHash;

/**
 * How many members are ahead of a position, on one shard or summed over several.
 *
 * @param estimated the part of the value that comes from samples
 * @param exact whether the position is ahead of every edge
 */
record Count(long value, long estimated, boolean exact) {
    private static final int DEVIATIONS = 4;

    /** Takes a count from a slice, which counted up to this position. */
    static Count of(Slice slice, long value, Position upTo, ScoreCodec codec) {
        Edge edge = slice.edge();
        return edge == null || codec.compare(upTo, edge.position()) < 0
                ? new Count(value, 0, true)
                : new Count(value, value - edge.ahead(), false);
    }

    /**
     * Returns four standard deviations of an estimate from samples. For k members the deviation is 8 × √k. Only the
     * estimate of k is known, so this takes the largest k that the estimate is within four deviations of.
     */
    static long marginOf(long estimated) {
        double squared = DEVIATIONS * DEVIATIONS * MemberHash.MEMBERS_PER_SAMPLED;
        return (long) Math.ceil(squared / 2 + Math.sqrt(squared * (double) estimated + squared * squared / 4));
    }

    Count plus(Count other) {
        return new Count(value + other.value, estimated + other.estimated, exact && other.exact);
    }

    /** Returns the entry that has this many members ahead of it, in a ranking of {@code total} members. */
    Entry entry(Format format, Position position, long total) {
        if (exact) {
            return new Entry(format, position, value + 1);
        }
        long rank = Math.min(value + 1, total);
        long possible = Math.max(rank - 1 - (value - estimated), total - rank);
        return new Entry(format, position, rank, Math.max(1, Math.min(possible, marginOf(estimated))));
    }
}
