package io.leaderboard;

import com.fasterxml.jackson.annotation.JsonValue;
import io.leaderboard.internal.model.period.AllTime;
import io.leaderboard.internal.model.period.Dates;
import io.leaderboard.internal.model.period.Hours;
import io.leaderboard.internal.model.period.Rolling;
import io.leaderboard.internal.model.period.Schedule;
import io.leaderboard.internal.model.period.Scheduled;
import io.leaderboard.internal.model.period.SeasonList;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneId;

/**
 * When a ranking starts afresh. Immutable; equal to another with the same rule.
 *
 * <p>A period includes its start and excludes its end. Calendar periods follow the zone's wall clock, so a day can have
 * 23 or 25 hours. Get one from the static methods; a board accepts no other implementation.
 */
public interface Reset {
    /** A reset that follows the calendar of a time zone. */
    interface Recurring extends Reset {
        /**
         * Returns a copy that resets at this time of day, in whole seconds, rather than at midnight. An hourly reset
         * takes the minutes and seconds, and the hour must be 0. A time that the zone skips moves on by the length of
         * the gap; of one that it repeats, a day, week or month takes the first.
         */
        Recurring at(LocalTime time);

        /**
         * Returns a rolling window of this many periods, from 2 to 1,500, the current one included: {@code
         * daily(zone).last(7)} is today and the six days before. See {@link Reset#rolling}.
         */
        Reset last(int periods);
    }

    /** Periods with the caller's own bounds. */
    interface Seasons extends Reset {
        /** Returns a copy with one more season, which must not overlap another or share its id. */
        Seasons then(String id, Instant start, Instant end);
    }

    /** Returns the reset of an all-time ranking. Its one period has the id {@code all}. */
    static Reset never() {
        return of(AllTime.INSTANCE);
    }

    /** Resets every hour. Ids look like {@code 2025-10-26T02:00+01:00}, so an hour that repeats is two periods. */
    static Recurring hourly(ZoneId zone) {
        return (Recurring) of(new Hours(zone, LocalTime.MIDNIGHT));
    }

    /** Resets every day. The id is the date on which the period starts: {@code 2024-12-31}. */
    static Recurring daily(ZoneId zone) {
        return (Recurring) of(new Dates(Dates.Unit.DAY, DayOfWeek.MONDAY, zone, LocalTime.MIDNIGHT));
    }

    /** Resets on Mondays. The id is the ISO week: {@code 2025-W01}. */
    static Recurring weekly(ZoneId zone) {
        return weekly(zone, DayOfWeek.MONDAY);
    }

    /** Resets on this day of the week. As with ISO weeks, a year's first week is the first with four days in it. */
    static Recurring weekly(ZoneId zone, DayOfWeek firstDay) {
        return (Recurring) of(new Dates(Dates.Unit.WEEK, firstDay, zone, LocalTime.MIDNIGHT));
    }

    /** Resets on the first of the month. Ids look like {@code 2025-01}. */
    static Recurring monthly(ZoneId zone) {
        return (Recurring) of(new Dates(Dates.Unit.MONTH, DayOfWeek.MONDAY, zone, LocalTime.MIDNIGHT));
    }

    /**
     * Returns the first of a series of seasons, each at least a second long. The store remembers them: a later {@code
     * build} may add seasons and leave old ones out, but cannot move their bounds.
     *
     * <p>A board can have up to 1,000 seasons. Writes reach a new season as soon as that build has returned. A handle that only reads
     * learns of it within 30 seconds.
     *
     * @param id 1 to 256 bytes of valid Unicode
     */
    static Seasons season(String id, Instant start, Instant end) {
        return (Seasons) of(SeasonList.NONE.then(id, start, end));
    }

    /**
     * Returns a window that moves on in steps, for a {@link Aggregation#SUM} board. It holds the current step and those
     * before it: {@code rolling(ofHours(24), ofHours(1))} at 14:20 counts from 15:00 yesterday. Steps count from the
     * epoch; for calendar days use {@link Recurring#last}.
     *
     * <p>An event whose time is more than the window's length ahead is rejected. If subtracting a step would put a total outside the
     * encoding's range, that step stays in the total until more steps expire. A Redis user that may not write cannot subtract a step.
     * Until another instance has done so, that user's pages are {@code STALE}, and its other reads fail.
     *
     * @param window 2 to 1,500 steps
     * @param step whole seconds, up to 31 days
     */
    static Reset rolling(Duration window, Duration step) {
        return of(Rolling.of(window, step));
    }

    // The implementations are local classes, because a member class of an interface is public.
    private static Reset of(Schedule rule) {
        class Plain extends Scheduled implements Reset {
            Plain(Schedule schedule) {
                super(schedule);
            }

            @Override
            public Scheduled with(Schedule other) {
                return (Scheduled) of(other);
            }
        }
        class OfCalendar extends Plain implements Recurring {
            OfCalendar(Schedule calendar) {
                super(calendar);
            }

            @Override
            public Recurring at(LocalTime time) {
                return new OfCalendar(
                        schedule() instanceof Dates dates ? dates.at(time) : ((Hours) schedule()).at(time));
            }

            @Override
            public Reset last(int periods) {
                return of(new Rolling(schedule(), periods));
            }
        }
        class OfSeasons extends Plain implements Seasons {
            OfSeasons(SeasonList seasons) {
                super(seasons);
            }

            @Override
            public Seasons then(String id, Instant start, Instant end) {
                return new OfSeasons(((SeasonList) schedule()).then(id, start, end));
            }
        }
        if (rule instanceof Dates || rule instanceof Hours) {
            return new OfCalendar(rule);
        }
        return rule instanceof SeasonList seasons ? new OfSeasons(seasons) : new Plain(rule);
    }

    @JsonValue
    private String json() {
        return toString();
    }
}
