package io.leaderboard.spring;

import io.leaderboard.Reset;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One view of a board: by the calendar, a rolling window, or seasons.
 *
 * @param every The length of a calendar period.
 * @param zone The calendar's time zone, such as Asia/Shanghai.
 * @param at The time of day of the reset, in quotes. Default: "00:00".
 * @param firstDay The first day of a week. Default: monday.
 * @param last Makes a rolling window of this many calendar periods.
 * @param window The length of a rolling window.
 * @param step How far a rolling window moves at a time.
 * @param seasons Periods with bounds of their own.
 */
record ResetProperties(
        @Nullable Every every,
        @Nullable ZoneId zone,
        @Nullable String at,
        @Nullable DayOfWeek firstDay,
        @Nullable Integer last,
        @Nullable Duration window,
        @Nullable Duration step,
        @Nullable List<Season> seasons) {
    enum Every {
        HOUR,
        DAY,
        WEEK,
        MONTH,
        NEVER
    }

    /**
     * One season.
     *
     * @param id Its name.
     * @param start Its first moment, with an offset: 2025-01-01T00:00:00+08:00.
     * @param end The first moment after it.
     */
    record Season(
            @Nullable String id,
            @Nullable String start,
            @Nullable String end) {}

    Reset reset(Setting here) {
        if (Stream.of(every, window, seasons).filter(Objects::nonNull).count() != 1) {
            throw here.bad("a reset needs exactly one of every, window and seasons");
        }
        boolean calendar = every != null && every != Every.NEVER;
        String byCalendar = "every: hour, day, week or month";
        here.child("zone").onlyWith(zone, calendar, byCalendar);
        here.child("at").onlyWith(at, calendar, byCalendar);
        here.child("last").onlyWith(last, calendar, byCalendar);
        here.child("first-day").onlyWith(firstDay, every == Every.WEEK, "every: week");
        here.child("step").onlyWith(step, window != null, "window");
        if (window != null) {
            return here.check(() -> Reset.rolling(window, here.child("step").require(step)));
        }
        if (seasons != null) {
            return series(seasons, here);
        }
        return every == null || every == Every.NEVER ? Reset.never() : calendar(every, here);
    }

    private Reset calendar(Every unit, Setting here) {
        ZoneId in = here.child("zone").require(zone);
        Reset.Recurring midnight = switch (unit) {
            case HOUR -> Reset.hourly(in);
            case DAY -> Reset.daily(in);
            case WEEK -> Reset.weekly(in, firstDay == null ? DayOfWeek.MONDAY : firstDay);
            default -> Reset.monthly(in);
        };
        Reset.Recurring reset = at == null ? midnight : here.child("at").check(() -> midnight.at(timeOfDay(at)));
        return last == null ? reset : here.child("last").check(() -> reset.last(last));
    }

    private static LocalTime timeOfDay(String text) {
        try {
            return LocalTime.parse(text, DateTimeFormatter.ofPattern("H:mm[:ss]", Locale.ROOT));
        } catch (DateTimeParseException e) {
            throw new IllegalArgumentException(
                    "expected a time of day in quotes, such as \"17:30\", which YAML would otherwise read as the number"
                            + " 1050, but found " + text,
                    e);
        }
    }

    private static Reset series(List<Season> seasons, Setting here) {
        Reset.Seasons series = null;
        for (int i = 0; i < seasons.size(); i++) {
            Setting at = here.child("seasons[" + i + "]");
            Season season = seasons.get(i);
            String id = at.child("id").require(season.id());
            OffsetDateTime start = moment(season.start(), at.child("start"));
            OffsetDateTime end = moment(season.end(), at.child("end"));
            Reset.Seasons before = series;
            series = at.check(() -> before == null
                    ? Reset.season(id, start.toInstant(), end.toInstant())
                    : before.then(id, start.toInstant(), end.toInstant()));
        }
        return here.child("seasons").require(series);
    }

    static OffsetDateTime moment(@Nullable String text, Setting at) {
        try {
            return OffsetDateTime.parse(at.require(text));
        } catch (DateTimeParseException e) {
            throw at.bad(
                    "expected a date and time with an offset, such as 2025-01-01T00:00:00+08:00, but found " + text);
        }
    }
}
