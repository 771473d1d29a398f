package io.leaderboard.cache.internal.snapshot;

import io.leaderboard.Freshness;
import io.leaderboard.cache.internal.Lifetime;
import io.leaderboard.cache.internal.Settings;
import io.leaderboard.cache.internal.outage.Breakers;
import io.leaderboard.internal.engine.PeriodRanking;
import io.leaderboard.internal.engine.read.Landmarks;
import io.leaderboard.internal.engine.read.Page;
import io.leaderboard.internal.engine.read.Reads;
import io.leaderboard.internal.model.Position;
import java.math.BigDecimal;
import java.util.List;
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
        Supplier<CompletableFuture<Ranks>> read,
        @Nullable Supplier<CompletableFuture<Long>> version,
        RecentLookUp recentLookUp) {
    public enum Kind {
        TOP,
        LANDMARKS,
        FRIENDS
    }

    /**
     * The best positions of a ranking that has {@code total} members.
     *
     * @param behind whether the positions may include scores that have left a rolling window
     * @param landmarks set for a snapshot of landmarks, which has no positions
     * @param scoredAt on a board that decays, the time whose scores the positions are shown with
     */
    public record Ranks(
            List<Position> positions,
            long total,
            boolean behind,
            @Nullable Landmarks landmarks,
            long scoredAt) {
        /** Takes the total and the time from the first page of the positions. */
        public static Ranks of(List<Position> positions, Page first) {
            boolean behind = first.freshness() == Freshness.STALE;
            return new Ranks(
                    positions, first.total(), behind, null, first.format().nanos());
        }
    }

    public static Subject top(PeriodRanking ranking, Settings settings, Breakers breakers) {
        Origin origin = Origin.of(ranking);
        // A page can say that it is stale, but a rank that is estimated from it cannot.
        Reads reads =
                settings.rankMargin() > 0 ? ranking.reads() : ranking.reads().hurried();
        return new Subject(
                settings.snapshotName("top" + settings.topSize(), origin.board().name(), ranking.key()),
                origin,
                Kind.TOP,
                settings.lifetime(),
                new int[] {origin.boardTopic(), origin.shardSetTopic(), origin.periodTopic()},
                () -> breakers.of(ranking)
                        .callPatiently(() -> reads.top(settings.topSize()))
                        .thenApply(page -> Ranks.of(page.positions(), page)),
                settings.versioned() ? () -> breakers.of(ranking).callPatiently(ranking.shardSet()::version) : null,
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
                () -> breakers.of(ranking)
                        .callPatiently(() -> ranking.reads().landmarks(settings.rankMargin(), threads))
                        .thenApply(landmarks -> new Ranks(List.of(), 0, false, landmarks, 0)),
                version,
                new RecentLookUp());
    }
}
