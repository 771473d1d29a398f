package io.leaderboard.internal.time;

import static java.util.Objects.requireNonNull;

import java.time.Instant;

/**
 * A stretch of time, from its start up to its end.
 *
 * @param ranked false for the time between seasons
 */
public record Span(String id, Instant start, Instant end, boolean ranked) {
    private static final Instant FIRST = Instant.parse("1678-01-01T00:00:00Z");
    private static final Instant END = Instant.parse("2262-01-01T00:00:00Z");

    Span(String id, Instant start, Instant end) {
        this(id, start, end, true);
    }

    public static Instant checkYears(String what, Instant time) {
        if (requireNonNull(time, what).isBefore(FIRST) || !time.isBefore(END)) {
            throw new IllegalArgumentException(what + " must be in the years 1678 to 2261, but is " + time);
        }
        return time;
    }

    public boolean contains(Instant time) {
        return !time.isBefore(start) && time.isBefore(end);
    }

    public boolean begins() {
        return !start.equals(Instant.MIN);
    }

    public long endMillis() {
        return ends() ? end.toEpochMilli() : Long.MAX_VALUE;
    }

    public boolean ends() {
        return !end.equals(Instant.MAX);
    }
}
