package io.leaderboard.internal.spi;

import io.leaderboard.internal.model.Position;
import io.leaderboard.internal.model.ScoreCodec;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where the order of a shard's table ends. A table in which every member is in order has no edge.
 *
 * @param position every member ahead of this is in order
 * @param ahead how many members that is
 */
public record Edge(Position position, long ahead) {
    /** Returns the best edge of some shards. A ranking is exact only ahead of that. */
    public static @Nullable Position best(List<Slice> slices, ScoreCodec codec) {
        Position best = null;
        for (Slice slice : slices) {
            Edge edge = slice.edge();
            if (edge != null && (best == null || codec.compare(edge.position, best) < 0)) {
                best = edge.position;
            }
        }
        return best;
    }
}
