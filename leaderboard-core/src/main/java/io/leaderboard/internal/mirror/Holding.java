package io.leaderboard.internal.mirror;

import io.leaderboard.internal.model.period.Table;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A period that a mirror has loaded.
 *
 * @param edition that of the stored table, or a negative number if it is not known
 * @param confirmed the table has the state of this moment, or a later one
 * @param following false while a shard is loaded again, or the store does not answer
 * @param frozenAt when the board was closed, if its scores decay
 */
record Holding(
        String name,
        long edition,
        MirroredTable table,
        Moment confirmed,
        boolean following,
        @Nullable Instant frozenAt) {
    boolean isOf(Table period) {
        return name.equals(period.name());
    }

    Holding interrupted() {
        return new Holding(name, edition, table, confirmed, false, frozenAt);
    }
}
