package io.leaderboard.internal.facade;

import io.leaderboard.RankPage;
import io.leaderboard.internal.engine.PeriodRanking;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/** Lets a watch read a ranking directly from the store. It is an interface so that it also works through a proxy. */
public interface Watchable {
    /** Returns the period that is read now. */
    PeriodRanking current();

    boolean isDecorated();

    /** Returns a value that changes whenever the top does, or null if only the store can tell. */
    @Nullable
    Object localVersion();

    CompletionStage<RankPage> liveTop(int count);
}
