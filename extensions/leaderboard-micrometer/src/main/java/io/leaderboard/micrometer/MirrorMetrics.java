package io.leaderboard.micrometer;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.leaderboard.cache.BoardMirror;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.TimeGauge;
import io.micrometer.core.instrument.binder.MeterBinder;

/** The lag, members, memory and reloads of a board's mirror. Reading them does no I/O. */
public final class MirrorMetrics implements MeterBinder {
    private final BoardMirror mirror;
    private final Tags tags;

    /**
     * Makes the meters of one mirror, which are tagged with its board's name.
     *
     * @throws IllegalArgumentException if it mirrors a partition
     */
    public MirrorMetrics(BoardMirror mirror) {
        this.mirror = requireNonNull(mirror, "mirror");
        BoardMetrics.refusePartition(mirror.board());
        this.tags = Tags.of("board", mirror.board().name());
    }

    @Override
    public void bindTo(MeterRegistry registry) {
        Gauge.builder("leaderboard.mirror.loaded", () -> mirror.stats().isLoaded() ? 1 : 0)
                .description("1 while the mirror holds the current period of all its views")
                .tags(tags)
                .register(registry);
        TimeGauge.builder("leaderboard.mirror.lag", this::lagNanos, NANOSECONDS)
                .description("How far the mirror is behind the store at most; NaN while it is not loaded")
                .tags(tags)
                .register(registry);
        Gauge.builder("leaderboard.mirror.members", () -> mirror.stats().members())
                .description("Members in the mirror, each counted once for each view")
                .tags(tags)
                .register(registry);
        Gauge.builder("leaderboard.mirror.memory", () -> mirror.stats().memoryBytes())
                .description("The estimated heap that the mirror takes")
                .baseUnit("bytes")
                .tags(tags)
                .register(registry);
        FunctionCounter.builder("leaderboard.mirror.reloads", mirror, it ->
                        (double) it.stats().reloads())
                .description("Shards or whole views that the mirror had to load again")
                .tags(tags)
                .register(registry);
    }

    private double lagNanos() {
        return mirror.stats().lag().map(lag -> (double) lag.toNanos()).orElse(Double.NaN);
    }
}
