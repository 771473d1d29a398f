package io.leaderboard.internal.engine.write;

import io.leaderboard.internal.model.period.Period;
import io.leaderboard.internal.model.period.Table;
import org.jspecify.annotations.Nullable;

/** Where a write goes: to one staged table, to one period and its totals, or without either to every view. */
record Scope(@Nullable Table table, @Nullable Period period) {
    static final Scope ALL_VIEWS = new Scope(null, null);

    static Scope of(Table table) {
        return new Scope(table, null);
    }

    static Scope of(Period period) {
        return new Scope(null, period);
    }
}
