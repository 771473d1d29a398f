package io.leaderboard.bench.scale;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.BiPredicate;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/** Latencies by kind and by the tenth of a second in which they were due. Times count from the start. Thread-safe. */
final class Timeline {
    private static final long SLICE_NANOS = 100_000_000;
    private static final List<Kind> KINDS = List.of(Kind.values());

    private final List<List<Histogram>> slices = new ArrayList<>();
    private final LongAdder failures = new LongAdder();
    private volatile @Nullable Object firstCause;

    Timeline(Duration length) {
        for (long start = 0; start < length.toNanos(); start += SLICE_NANOS) {
            slices.add(Stream.generate(Latency::histogram).limit(KINDS.size()).toList());
        }
    }

    @SuppressWarnings("EnumOrdinal") // Cheaper than a map, on every request.
    void answered(Kind kind, long due, long ended) {
        slices.get((int) (due / SLICE_NANOS))
                .get(kind.ordinal())
                .recordValue(Math.min(ended - due, Latency.WORST_NANOS));
    }

    void failed(Kind kind, long due, Object cause) {
        if (firstCause == null) {
            firstCause = cause;
        }
        failures.increment();
        answered(kind, due, due + Latency.WORST_NANOS);
    }

    long failures() {
        return failures.sum();
    }

    /** Returns why one of the first failures happened. */
    Optional<Object> firstCause() {
        return Optional.ofNullable(firstCause);
    }

    long count() {
        return slices.stream()
                .flatMap(List::stream)
                .mapToLong(Histogram::getTotalCount)
                .sum();
    }

    /** Adds the requests of a timeline of the same length, on which nothing is recorded any more. */
    void add(Timeline other) {
        failures.add(other.failures());
        for (int slice = 0; slice < slices.size(); slice++) {
            for (int kind = 0; kind < KINDS.size(); kind++) {
                slices.get(slice).get(kind).add(other.slices.get(slice).get(kind));
            }
        }
    }

    Latency all() {
        return select((slice, kind) -> true);
    }

    Latency of(Kind wanted) {
        return select((slice, kind) -> kind == wanted);
    }

    /** Returns the pages that were due in the slice of one of these moments, or in a slice next to it. */
    Latency pagesNear(List<Long> moments) {
        return select((slice, kind) -> kind == Kind.PAGE && isNear(slice, moments));
    }

    Latency pagesAwayFrom(List<Long> moments) {
        return select((slice, kind) -> kind == Kind.PAGE && !isNear(slice, moments));
    }

    private static boolean isNear(int slice, List<Long> moments) {
        return moments.stream().anyMatch(moment -> Math.abs(moment / SLICE_NANOS - slice) <= 1);
    }

    private Latency select(BiPredicate<Integer, Kind> wanted) {
        Histogram sum = Latency.histogram();
        for (int slice = 0; slice < slices.size(); slice++) {
            for (int kind = 0; kind < KINDS.size(); kind++) {
                if (wanted.test(slice, KINDS.get(kind))) {
                    sum.add(slices.get(slice).get(kind));
                }
            }
        }
        return Latency.of(sum);
    }
}
