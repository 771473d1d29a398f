package io.leaderboard.internal.handle;

import io.leaderboard.RankPage;
import java.util.concurrent.CompletionStage;

/** A ranking whose own reads may be old, and that can show a watch what is in the store. */
public interface Watchable {
    /** Returns the period that is read now. */
    PeriodHandle watchedPeriod();

    CompletionStage<RankPage> liveTop(int count);
}
