package io.leaderboard.internal.engine;

import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.model.period.Period;
import io.leaderboard.internal.model.period.View;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Supplies the ranking of a view's current period. Within one period it returns one instance and allocates nothing. */
public final class CurrentRanking implements Supplier<PeriodRanking> {
    private final ShardSet shardSet;
    private final View view;
    private volatile @Nullable PeriodRanking current;

    public CurrentRanking(ShardSet shardSet, View view) {
        this.shardSet = shardSet;
        this.view = view;
    }

    @Override
    public PeriodRanking get() {
        Period period = view.current(shardSet.board().registration().options().clock());
        PeriodRanking known = current;
        if (known == null || !known.period().equals(period)) {
            known = new PeriodRanking(shardSet, period);
            current = known;
        }
        return known;
    }
}
