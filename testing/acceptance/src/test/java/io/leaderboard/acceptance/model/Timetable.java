package io.leaderboard.acceptance.model;

import static java.time.temporal.ChronoUnit.HOURS;

import io.leaderboard.Reset;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The resets that a run draws from, each with date arithmetic of its own. */
enum Timetable {
    ALL,
    HOUR,
    DAY,
    DAY_FROM_FIVE,
    WEEK,
    MONTH,
    SEASONS,
    LAST_24_HOURS,
    LAST_3_DAYS;

    /** A Friday. The clocks change on Sunday, and a week and a month end soon after. */
    static final Instant START = Instant.parse("2025-03-28T10:30:00Z");

    private static final ZoneId ZONE = ZoneId.of("Europe/Berlin");
    private static final LocalTime FIVE = LocalTime.of(5, 0);
    private static final Duration STEP = Duration.ofHours(6);
    private static final Span FIRST_SEASON = days(LocalDate.of(2025, 3, 20), 10, LocalTime.MIDNIGHT);
    private static final Span SECOND_SEASON = days(LocalDate.of(2025, 3, 31), 9, LocalTime.MIDNIGHT);

    /** The time of a period. All time and the windows have {@link #ENDLESS}. */
    record Span(Instant start, Instant end) {
        static final Span ENDLESS = new Span(Instant.MIN, Instant.MAX);

        boolean isOverFor(Optional<Duration> wait, Instant now) {
            return !equals(ENDLESS) && wait.isPresent() && !now.isBefore(end.plus(wait.get()));
        }
    }

    Reset reset() {
        return switch (this) {
            case ALL -> Reset.never();
            case HOUR -> Reset.hourly(ZONE);
            case DAY -> Reset.daily(ZONE);
            case DAY_FROM_FIVE -> Reset.daily(ZONE).at(FIVE);
            case WEEK -> Reset.weekly(ZONE);
            case MONTH -> Reset.monthly(ZONE);
            case SEASONS ->
                Reset.season("S1", FIRST_SEASON.start, FIRST_SEASON.end)
                        .then("S2", SECOND_SEASON.start, SECOND_SEASON.end);
            case LAST_24_HOURS -> Reset.rolling(Duration.ofHours(24), STEP);
            case LAST_3_DAYS -> Reset.daily(ZONE).last(3);
        };
    }

    boolean rolls() {
        return List.of(LAST_24_HOURS, LAST_3_DAYS).contains(this);
    }

    /** Returns nothing between seasons. */
    Optional<Span> spanAt(Instant time) {
        LocalDate date = LocalDate.ofInstant(time, ZONE);
        return switch (this) {
            case ALL, LAST_24_HOURS, LAST_3_DAYS -> Optional.of(Span.ENDLESS);
            case HOUR ->
                Optional.of(new Span(
                        time.truncatedTo(HOURS), time.truncatedTo(HOURS).plus(1, HOURS)));
            case DAY -> Optional.of(days(date, 1, LocalTime.MIDNIGHT));
            case DAY_FROM_FIVE ->
                Optional.of(days(LocalTime.ofInstant(time, ZONE).isBefore(FIVE) ? date.minusDays(1) : date, 1, FIVE));
            case WEEK -> Optional.of(days(date.with(DayOfWeek.MONDAY), 7, LocalTime.MIDNIGHT));
            case MONTH -> Optional.of(days(date.withDayOfMonth(1), date.lengthOfMonth(), LocalTime.MIDNIGHT));
            case SEASONS ->
                Stream.of(FIRST_SEASON, SECOND_SEASON)
                        .filter(season -> !time.isBefore(season.start) && time.isBefore(season.end))
                        .findAny();
        };
    }

    /** Returns the number of a window's step. */
    long stepAt(Instant time) {
        return this == LAST_3_DAYS
                ? LocalDate.ofInstant(time, ZONE).toEpochDay()
                : time.getEpochSecond() / STEP.toSeconds();
    }

    long oldestStep(Instant now) {
        return stepAt(now) - (this == LAST_3_DAYS ? 2 : 3);
    }

    private static Span days(LocalDate first, int days, LocalTime at) {
        return new Span(
                first.atTime(at).atZone(ZONE).toInstant(),
                first.plusDays(days).atTime(at).atZone(ZONE).toInstant());
    }
}
