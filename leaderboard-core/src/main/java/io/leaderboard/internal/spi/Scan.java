package io.leaderboard.internal.spi;

import io.leaderboard.internal.model.Position;
import java.util.List;

/**
 * One step of a scan over all members of a shard's table, in no order. A scan returns every member that is there from its
 * start to its end, and may return one twice.
 *
 * @param cursor where the next step begins, or {@link #START} after the last step
 */
public record Scan(List<Position> positions, String cursor) {
    public static final String START = "";
    public static final Scan EMPTY = new Scan(List.of(), START);

    public boolean isLast() {
        return cursor.equals(START);
    }
}
