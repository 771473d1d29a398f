package io.leaderboard.internal.model.period;

import static java.util.Objects.requireNonNull;

import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.temporal.TemporalAdjusters;
import java.time.temporal.WeekFields;
import java.util.Locale;
import java.util.Optional;

/** Days, weeks or months of a zone's calendar. The first day matters only for weeks. */
public record Dates(Unit unit, DayOfWeek firstDay, ZoneId zone, LocalTime time) implements Schedule {
    private static final int DAYS_IN_FIRST_WEEK = 4;

    public enum Unit {
        DAY,
        WEEK,
        MONTH
    }

    public Dates {
        requireNonNull(firstDay, "firstDay");
        zone = requireNonNull(zone, "zone").normalized();
        if (!requireNonNull(time, "time").equals(time.withNano(0))) {
            throw new IllegalArgumentException("the time of a reset must be whole seconds, but is " + time);
        }
    }

    public Dates at(LocalTime other) {
        return new Dates(unit, firstDay, zone, other);
    }

    @Override
    public String kind() {
        return unit.name().toLowerCase(Locale.ROOT);
    }

    @Override
    public Span spanAt(Instant instant) {
        LocalDate today = LocalDate.ofInstant(instant, zone);
        LocalDate first = switch (unit) {
            case DAY -> today;
            case WEEK -> today.with(TemporalAdjusters.previousOrSame(firstDay));
            case MONTH -> today.withDayOfMonth(1);
        };
        // The loops compare instants, because local time can skip or repeat the time of the reset, or a whole date.
        while (startOf(first).isAfter(instant)) {
            first = plus(first, -1);
        }
        while (!startOf(plus(first, 1)).isAfter(instant)) {
            first = plus(first, 1);
        }
        return from(first);
    }

    @Override
    public Optional<Span> named(String id) {
        return Optional.of(from(
                switch (unit) {
                    case DAY -> LocalDate.parse(id);
                    case WEEK ->
                        LocalDate.of(Integer.parseInt(id.substring(0, 4)), 1, DAYS_IN_FIRST_WEEK)
                                .with(TemporalAdjusters.previousOrSame(firstDay))
                                .plusWeeks(Integer.parseInt(id.substring(6)) - 1L);
                    case MONTH -> YearMonth.parse(id).atDay(1);
                }));
    }

    private Span from(LocalDate first) {
        WeekFields weeks = WeekFields.of(firstDay, DAYS_IN_FIRST_WEEK);
        String id = switch (unit) {
            case DAY -> first.toString();
            case WEEK ->
                String.format(
                        Locale.ROOT,
                        "%d-W%02d",
                        first.get(weeks.weekBasedYear()),
                        first.get(weeks.weekOfWeekBasedYear()));
            case MONTH -> YearMonth.from(first).toString();
        };
        return new Span(id, startOf(first), startOf(plus(first, 1)));
    }

    private Instant startOf(LocalDate first) {
        return first.atTime(time).atZone(zone).toInstant();
    }

    private LocalDate plus(LocalDate first, int periods) {
        return switch (unit) {
            case DAY -> first.plusDays(periods);
            case WEEK -> first.plusWeeks(periods);
            case MONTH -> first.plusMonths(periods);
        };
    }

    @Override
    public String toString() {
        String rule = switch (unit) {
            case DAY -> "daily(";
            case WEEK -> "weekly(" + firstDay + " ";
            case MONTH -> "monthly(";
        };
        return rule + time + " " + zone + ")";
    }
}
