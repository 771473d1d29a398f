package io.leaderboard.watch;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.leaderboard.RankPage;
import io.leaderboard.Ranking;
import io.leaderboard.internal.concurrent.WatchThreads;
import io.leaderboard.internal.engine.PeriodRanking;
import io.leaderboard.internal.facade.RankingHandle;
import io.leaderboard.internal.facade.Watchable;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The ranking that a watch follows.
 *
 * @param period gives the period that is read now; null for a ranking without write counters
 */
record Target(@Nullable Supplier<PeriodRanking> period, Supplier<CompletionStage<RankPage>> top, Executor threads) {
    private static final Executor WITHOUT_A_STORE = new WatchThreads();

    /** Two checks get equal versions only if the ranking did not change between them. */
    record Version(Object period, long writes) {}

    static Target of(Ranking ranking, int size) {
        // A proxy may change what it shows, so it is read through its own methods, unless a cache would hide writes.
        return ranking instanceof Watchable own && (ranking instanceof RankingHandle || own.isDecorated())
                ? new Target(
                        own::current,
                        () -> own.liveTop(size),
                        own.current().shardSet().board().backend().scheduler().watchThreads())
                : new Target(null, () -> ranking.async().top(size), WITHOUT_A_STORE);
    }

    CompletableFuture<Version> version() {
        if (period == null) {
            return completedFuture(new Version(new Object(), 0));
        }
        PeriodRanking current = period.get();
        return current.shardSet().version().thenApply(writes -> new Version(current.key(), writes));
    }

    Instant now() {
        return period == null ? Instant.now() : period.get().shardSet().board().now();
    }
}
