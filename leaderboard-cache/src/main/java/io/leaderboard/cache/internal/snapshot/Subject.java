package io.leaderboard.cache.internal.snapshot;

import io.leaderboard.cache.internal.Lifetime;
import io.leaderboard.cache.internal.Settings;
import io.leaderboard.cache.internal.outage.Breakers;
import io.leaderboard.internal.engine.PeriodRanking;
import io.leaderboard.internal.engine.read.Excerpt;
import java.math.BigDecimal;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What a snapshot is taken of: the top of a ranking, its landmarks, or the ranking among one user's friends.
 *
 * @param topics the {@link Changes} that outdate it
 * @param version reads the ranking's counter, in version mode
 */
public record Subject(
        String name,
        Origin origin,
        Kind kind,
        Lifetime lifetime,
        int[] topics,
        Supplier<CompletableFuture<Excerpt>> read,
        @Nullable Supplier<CompletableFuture<Long>> version,
        RecentLookUp recentLookUp) {
    public enum Kind {
        TOP,
        LANDMARKS,
        FRIENDS
    }

    public static Subject top(PeriodRanking ranking, Settings settings, Breakers breakers) {
        Origin origin = Origin.of(ranking);
        // A page can say that it is stale, but a rank that is estimated from it cannot.
        boolean inHurry = settings.rankMargin() == 0;
        return new Subject(
                settings.snapshotName("top" + settings.topSize(), origin.board().name(), ranking.key()),
                origin,
                Kind.TOP,
                settings.lifetime(),
                new int[] {origin.boardTopic(), origin.shardSetTopic(), origin.periodTopic()},
                () -> breakers.of(ranking).callPatiently(() -> ranking.top(settings.topSize(), inHurry)),
                // Teams become stale without a write.
                settings.versioned() && !origin.board().ranksTeams()
                        ? () -> breakers.of(ranking).callPatiently(ranking.shardSet()::version)
                        : null,
                new RecentLookUp());
    }

    /** Returns the landmarks of the ranking that this is the top of. */
    public Subject landmarks(Settings settings, Breakers breakers, Executor threads) {
        PeriodRanking ranking = origin.ranking();
        return new Subject(
                "landmarks" + BigDecimal.valueOf(settings.rankMargin()).toPlainString() + ":" + ranking.key(),
                origin,
                Kind.LANDMARKS,
                lifetime,
                new int[] {origin.boardTopic(), Origin.allMembersTopic(ranking.shardSet()), origin.periodTopic()},
                () -> breakers.of(ranking).callPatiently(() -> ranking.landmarks(settings.rankMargin(), threads)),
                version,
                new RecentLookUp());
    }
}
