package io.leaderboard.internal.model.period;

import io.leaderboard.internal.value.Limits;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** A window of the last few periods of another schedule, which are its steps. */
public record Rolling(Schedule steps, int count) implements Schedule {
    private static final int MAX_STEPS = 1_500;

    public Rolling {
        Limits.checkRange("the number of steps in a window", count, 2, MAX_STEPS);
    }

    public static Rolling of(Duration window, Duration step) {
        Limits.checkRange("step", step, Duration.ofSeconds(1), Duration.ofDays(31));
        Limits.checkRange("window", window, step.multipliedBy(2), step.multipliedBy(MAX_STEPS));
        long count = window.dividedBy(step);
        if (!step.equals(Duration.ofSeconds(step.toSeconds()))
                || !step.multipliedBy(count).equals(window)) {
            throw new IllegalArgumentException("a step must be whole seconds and a window whole steps, but window is "
                    + window + " and step is " + step);
        }
        return new Rolling(new FixedSteps(step.toSeconds()), (int) count);
    }

    @Override
    public String kind() {
        return "window";
    }

    /** Returns the window as it is at this time. */
    @Override
    public Span spanAt(Instant time) {
        Span newest = steps.spanAt(time);
        Instant start = newest.start();
        for (int step = 1; step < count; step++) {
            start = steps.spanAt(start.minusNanos(1)).start();
        }
        return new Span(kind(), start, newest.end());
    }

    @Override
    public Optional<Span> named(String id) {
        return Optional.empty();
    }

    @Override
    public String toString() {
        return steps + ".last(" + count + ")";
    }
}
