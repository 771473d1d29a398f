package io.leaderboard.watch;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.leaderboard.RankPage;
import io.leaderboard.Ranking;
import io.leaderboard.internal.handle.PeriodHandle;
import io.leaderboard.internal.handle.ViewHandle;
import io.leaderboard.internal.handle.Watchable;
import io.leaderboard.internal.time.View;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What a watch looks at.
 *
 * @param period gives the period that is read now; null for a ranking without write counters
 */
record Target(@Nullable Supplier<PeriodHandle> period, Supplier<CompletionStage<RankPage>> top) {
    /** Equal for two checks only if the ranking did not change between them. */
    record Version(Object period, long writes) {}

    static Target of(Ranking ranking, int size) {
        if (ranking instanceof Watchable cached) {
            return new Target(cached::watchedPeriod, () -> cached.liveTop(size));
        }
        Supplier<CompletionStage<RankPage>> top = () -> ranking.async().top(size);
        if (ranking instanceof ViewHandle view) {
            return new Target(view::current, top);
        }
        return new Target(ranking instanceof PeriodHandle period ? () -> following(period) : null, top);
    }

    CompletableFuture<Version> version() {
        if (period == null) {
            return completedFuture(new Version(new Object(), 0));
        }
        PeriodHandle current = period.get();
        return current.version().thenApply(writes -> new Version(current.cacheKey(), writes));
    }

    Instant now() {
        return period == null ? Instant.now() : period.get().scope().board().now();
    }

    /** Any period of a rolling window reads the window as it is now. */
    private static PeriodHandle following(PeriodHandle period) {
        View view = period.period().view();
        return view.rolls()
                ? new PeriodHandle(
                        period.scope(), view.current(period.scope().board().now()))
                : period;
    }
}
