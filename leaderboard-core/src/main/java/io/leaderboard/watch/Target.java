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
 * @param followed null for a ranking without write counters
 */
record Target(@Nullable Watchable followed, Supplier<CompletionStage<RankPage>> top, Executor threads) {
    private static final Executor WITHOUT_A_STORE = new WatchThreads();

    /** Two checks get equal versions only if the ranking did not change between them. */
    record Version(Object period, long writes) {}

    static Target of(Ranking ranking, int size) {
        // A proxy may change what it shows, so it is read through its own methods, unless a cache would hide writes.
        return ranking instanceof Watchable own && (ranking instanceof RankingHandle || own.isDecorated())
                ? new Target(
                        own,
                        () -> own.liveTop(size),
                        own.current().shardSet().board().backend().scheduler().watchThreads())
                : new Target(null, () -> ranking.async().top(size), WITHOUT_A_STORE);
    }

    CompletableFuture<Version> version() {
        if (followed == null) {
            return completedFuture(new Version(new Object(), 0));
        }
        Object local = followed.localVersion();
        if (local != null) {
            return completedFuture(new Version(local, 0));
        }
        PeriodRanking current = followed.current();
        if (current.shardSet().board().ranksTeams()) {
            // Teams become stale, and live again, without a write.
            return completedFuture(new Version(new Object(), 0));
        }
        return current.shardSet().version().thenApply(writes -> new Version(current.key(), writes));
    }

    Instant now() {
        return followed == null
                ? Instant.now()
                : followed.current().shardSet().board().now();
    }
}
