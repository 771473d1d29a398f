package io.leaderboard.spring;

import io.leaderboard.Aggregation;
import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardBuilder;
import io.leaderboard.RankStyle;
import io.leaderboard.Reset;
import io.leaderboard.ScoreEncoding;
import io.leaderboard.SortOrder;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.springframework.util.unit.DataSize;

/**
 * One board.
 *
 * @param aggregation How a submission combines with the member's score. Default: sum.
 * @param order The direction of each column, up to five. Default: highest-first.
 * @param rankStyle How equal scores are ranked. Default: ordinal.
 * @param encoding How scores are stored. Default: exact.
 * @param decimals The digits kept after the point. Default: 0.
 * @param shards About one for each million members. Default: 1.
 * @param keepBest How many members are kept. Default: all.
 * @param exactTop How many members are kept in order; the others get estimated ranks. Default: all.
 * @param resets The board's views; it reads the first. Default: one that never resets.
 * @param totals Views that sum the first view's scores. Default: none.
 * @param keepMetadata Whether entries keep their submissions' metadata.
 * @param keepSubmissions How long each member's log keeps its submissions. Default: there is no log.
 * @param maxAttempts How many submissions a member may make. Default: any number.
 * @param halfLife The time in which points lose half their worth. Default: they keep it.
 * @param closeAfter How long after its end a period closes. Default: never.
 * @param retention How long after its end a period is purged. Default: never.
 * @param dropIdlePartitionsAfter How long a partition is kept after its last write. Default: for ever.
 * @param housekeepingEvery The pause between runs of housekeeping. Default: 1m.
 * @param manualHousekeeping Whether the application runs housekeeping itself.
 * @param lease How long a dead instance can hold up housekeeping. Default: 30s.
 * @param eventIdRetention How long an event id is remembered. Default: 10m.
 * @param futureTolerance How far ahead of the clock a submission's time may be. Default: 1d.
 * @param archive The tiers that finished periods move through. Default: none.
 * @param cached Whether top pages come from snapshots. Default: leaderboard.cached.
 * @param mirrored Whether the whole ranking is kept in this process, and read from there. Default: leaderboard.mirrored.
 * @param mirror The settings of that mirror.
 * @param details The name of the board's own DetailsSource bean, or none. Default: the common one, if it is cached or mirrored.
 */
record BoardProperties(
        @Nullable Aggregation aggregation,
        @Nullable List<SortOrder> order,
        @Nullable RankStyle rankStyle,
        @Nullable ScoreEncoding encoding,
        @Nullable Integer decimals,
        @Nullable Integer shards,
        @Nullable Integer keepBest,
        @Nullable Integer exactTop,
        @Nullable List<ResetProperties> resets,
        @Nullable List<ResetProperties> totals,
        boolean keepMetadata,
        @Nullable Duration keepSubmissions,
        @Nullable Attempts maxAttempts,
        @Nullable Duration halfLife,
        @Nullable Duration closeAfter,
        @Nullable Duration retention,
        @Nullable Duration dropIdlePartitionsAfter,
        @Nullable Duration housekeepingEvery,
        boolean manualHousekeeping,
        @Nullable Duration lease,
        @Nullable Duration eventIdRetention,
        @Nullable Duration futureTolerance,
        @Nullable List<TierProperties> archive,
        @Nullable Boolean cached,
        @Nullable Boolean mirrored,
        @Nullable Mirror mirror,
        @Nullable String details) {
    /**
     * A board's mirror.
     *
     * @param maxMemory How much heap it may take. Default: all mirrors share a quarter of the heap.
     * @param views The views that are mirrored besides the first. Default: none.
     */
    record Mirror(@Nullable DataSize maxMemory, @Nullable List<ResetProperties> views) {}

    /**
     * A limit on attempts.
     *
     * @param count How many a member has in a period.
     * @param reset The periods.
     */
    record Attempts(@Nullable Integer count, @Nullable ResetProperties reset) {}

    LeaderboardBuilder builder(String name, Setting at) {
        LeaderboardBuilder builder = at.check(() -> Leaderboard.builder(name));
        at.apply("aggregation", aggregation, builder::aggregation);
        at.apply("order", order, columns -> builder.order(columns.toArray(SortOrder[]::new)));
        at.apply("rank-style", rankStyle, builder::rankStyle);
        at.apply("encoding", encoding, builder::encoding);
        at.apply("decimals", decimals, builder::decimals);
        at.apply("shards", shards, builder::shards);
        at.apply("keep-best", keepBest, builder::keepBest);
        at.apply("exact-top", exactTop, builder::exactTop);
        at.apply("resets", resets, list -> builder.resets(resets(list, at, "resets")));
        at.apply("totals", totals, list -> builder.totals(resets(list, at, "totals")));
        at.apply("keep-submissions", keepSubmissions, builder::keepSubmissions);
        at.apply("half-life", halfLife, builder::halfLife);
        Setting limit = at.child("max-attempts");
        at.apply(
                "max-attempts",
                maxAttempts,
                attempts -> builder.maxAttempts(
                        limit.child("count").require(attempts.count()),
                        limit.child("reset").require(attempts.reset()).reset(limit.child("reset"))));
        if (keepMetadata) {
            builder.keepMetadata();
        }
        at.apply("close-after", closeAfter, builder::closeAfter);
        at.apply("retention", retention, builder::retention);
        at.apply("drop-idle-partitions-after", dropIdlePartitionsAfter, builder::dropIdlePartitionsAfter);
        at.apply("housekeeping-every", housekeepingEvery, builder::housekeepingEvery);
        at.apply("lease", lease, builder::lease);
        at.apply("event-id-retention", eventIdRetention, builder::eventIdRetention);
        at.apply("future-tolerance", futureTolerance, builder::futureTolerance);
        return manualHousekeeping ? builder.manualHousekeeping() : builder;
    }

    static Reset[] resets(List<ResetProperties> list, Setting at, String property) {
        return IntStream.range(0, list.size())
                .mapToObj(i -> list.get(i).reset(at.child(property + "[" + i + "]")))
                .toArray(Reset[]::new);
    }
}
