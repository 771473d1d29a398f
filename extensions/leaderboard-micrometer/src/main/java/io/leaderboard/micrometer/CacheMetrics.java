package io.leaderboard.micrometer;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.leaderboard.Leaderboard;
import io.leaderboard.cache.CacheStats;
import io.leaderboard.cache.SnapshotCache;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.FunctionTimer;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.TimeGauge;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.util.List;
import java.util.Locale;
import java.util.function.ToLongFunction;

/** The hits, rebuilds, ages and breaker of a snapshot cache. Reading them does no I/O. */
public final class CacheMetrics implements MeterBinder {
    private final SnapshotCache cache;
    private final Tags tags;
    private final List<Leaderboard> boards;

    /**
     * Makes the meters of one cache.
     *
     * @param name the value of the tag {@code cache}
     * @param boards boards that this cache has wrapped, to report the age of their snapshots
     */
    public CacheMetrics(String name, SnapshotCache cache, Leaderboard... boards) {
        this.cache = requireNonNull(cache, "cache");
        this.tags = Tags.of("cache", name);
        this.boards = List.of(boards);
        for (Leaderboard board : boards) {
            BoardMetrics.refusePartition(board);
            // Refuses a board of another cache now, rather than at each scrape.
            var unused = cache.age(board);
        }
    }

    @Override
    public void bindTo(MeterRegistry registry) {
        counters(registry);
        FunctionTimer.builder(
                        "leaderboard.cache.rebuilds",
                        cache,
                        it -> it.stats().rebuilds(),
                        it -> (double) it.stats().rebuildTime().toNanos(),
                        NANOSECONDS)
                .description("Snapshots read off their boards")
                .tags(tags)
                .register(registry);
        Gauge.builder("leaderboard.cache.memory", () -> cache.stats().memoryBytes())
                .description("The estimated size of the snapshots in this process")
                .baseUnit("bytes")
                .tags(tags)
                .register(registry);
        Gauge.builder("leaderboard.cache.overloaded", () -> cache.isOverloaded() ? 1 : 0)
                .description("1 while the overload switch is on")
                .tags(tags)
                .register(registry);
        for (CacheStats.BreakerState state : CacheStats.BreakerState.values()) {
            Gauge.builder("leaderboard.cache.breaker", () -> cache.stats().breakerState() == state ? 1 : 0)
                    .description("1 for the state that the circuit breaker is in")
                    .tags(tags.and("state", state.name().toLowerCase(Locale.ROOT)))
                    .register(registry);
        }
        for (Leaderboard board : boards) {
            TimeGauge.builder("leaderboard.cache.snapshot.age", () -> ageMillis(board), MILLISECONDS)
                    .description("The age of the board's snapshot in this process; it grows while nobody reads")
                    .tags(tags.and("board", board.name()))
                    .register(registry);
        }
    }

    private void counters(MeterRegistry registry) {
        String reads = "leaderboard.cache.reads";
        String about = "What each layer could and could not answer";
        count(registry, reads, about, CacheStats::localHits, "layer", "local", "result", "hit");
        count(registry, reads, about, CacheStats::misses, "layer", "local", "result", "miss");
        count(registry, reads, about, CacheStats::sharedHits, "layer", "shared", "result", "hit");
        count(registry, reads, about, CacheStats::rebuilds, "layer", "shared", "result", "miss");
        count(registry, reads, about, CacheStats::absentHits, "layer", "absent", "result", "hit");

        String degraded = "leaderboard.cache.degraded";
        about = "Reads that got neither a live nor a fresh page";
        count(registry, degraded, about, CacheStats::staleReads, "freshness", "stale");
        count(registry, degraded, about, CacheStats::fallbacks, "freshness", "fallback");
        count(registry, degraded, about, CacheStats::unavailableReads, "freshness", "unavailable");

        String failures = "leaderboard.cache.failures";
        about = "What went wrong in refreshing snapshots";
        count(registry, failures, about, CacheStats::failedRefreshes, "cause", "refresh");
        count(registry, failures, about, CacheStats::failedDetails, "cause", "details");
        count(registry, failures, about, CacheStats::damagedSnapshots, "cause", "damaged");
    }

    private void count(
            MeterRegistry registry, String name, String about, ToLongFunction<CacheStats> count, String... more) {
        FunctionCounter.builder(name, cache, it -> (double) count.applyAsLong(it.stats()))
                .description(about)
                .tags(tags.and(more))
                .register(registry);
    }

    private double ageMillis(Leaderboard board) {
        return cache.age(board).map(age -> (double) age.toMillis()).orElse(Double.NaN);
    }
}
