package io.leaderboard.bench.scale;

import org.HdrHistogram.AtomicHistogram;
import org.HdrHistogram.Histogram;

/** A histogram's summary, in milliseconds. */
record Latency(long count, double p50, double p99, double p999, double max) {
    /** Longer times are recorded as this, and so is a failure: a quick refusal must not improve a percentile. */
    static final long WORST_NANOS = 10_000_000_000L;

    /** Returns a thread-safe histogram of nanoseconds, precise to 1%. */
    static Histogram histogram() {
        return new AtomicHistogram(WORST_NANOS, 2);
    }

    static Latency of(Histogram nanos) {
        return new Latency(
                nanos.getTotalCount(),
                nanos.getValueAtPercentile(50) / 1e6,
                nanos.getValueAtPercentile(99) / 1e6,
                nanos.getValueAtPercentile(99.9) / 1e6,
                nanos.getMaxValue() / 1e6);
    }
}
