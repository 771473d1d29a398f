package io.leaderboard.internal.spi;

import io.leaderboard.internal.model.Position;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A shard's answer to a {@link Query}.
 *
 * <p>If the table has an edge, a count that reaches past it is an estimate: the members ahead of the edge, and 64 for each
 * sampled member from there on. The entries stop at the edge, unless the query takes only the member that it names.
 *
 * @param size the members in the shard's table
 * @param anchor how many are ahead of the anchor, or -1 for a member that is not ranked
 * @param start how many are ahead of the first entry
 * @param better how many have a better score than the first entry; on a dense board, how many distinct scores
 * @param notWorse how many have the first entry's score or a better one
 */
public record Slice(
        long size,
        long anchor,
        long start,
        List<Position> entries,
        long better,
        long notWorse,
        @Nullable Edge edge) {
    /** Returns the answer of a table that holds nothing. */
    public static Slice ofEmptyTable(Query query) {
        return new Slice(0, query.anchor() == Query.Anchor.MEMBER ? -1 : 0, 0, List.of(), 0, 0, null);
    }

    /** Returns how many members are in order. */
    public long ordered() {
        return edge == null ? size : edge.ahead();
    }
}
