package io.leaderboard.internal.facade;

import static java.util.Objects.requireNonNull;

import io.leaderboard.Reset;
import io.leaderboard.internal.model.period.Dates;
import io.leaderboard.internal.model.period.Hours;
import io.leaderboard.internal.model.period.Rolling;
import io.leaderboard.internal.model.period.Schedule;
import io.leaderboard.internal.model.period.SeasonList;
import java.time.Instant;
import java.time.LocalTime;
import org.jspecify.annotations.Nullable;

/** A {@link Schedule} as the API shows it. */
public sealed class ResetHandle implements Reset {
    final Schedule schedule;

    private ResetHandle(Schedule schedule) {
        this.schedule = schedule;
    }

    /** Returns a reset that is {@code Recurring} or {@code Seasons} if the schedule is of that kind. */
    public static Reset of(Schedule schedule) {
        if (schedule instanceof Dates || schedule instanceof Hours) {
            return new OfCalendar(schedule);
        }
        return schedule instanceof SeasonList seasons ? new OfSeasons(seasons) : new ResetHandle(schedule);
    }

    public static Schedule scheduleOf(Reset reset) {
        if (requireNonNull(reset, "reset") instanceof ResetHandle handle) {
            return handle.schedule;
        }
        throw new IllegalArgumentException("a reset must come from Reset's static methods, but is a "
                + reset.getClass().getName());
    }

    @Override
    public final boolean equals(@Nullable Object other) {
        return other instanceof ResetHandle handle && schedule.equals(handle.schedule);
    }

    @Override
    public final int hashCode() {
        return schedule.hashCode();
    }

    @Override
    public final String toString() {
        return schedule.toString();
    }

    private static final class OfCalendar extends ResetHandle implements Recurring {
        OfCalendar(Schedule calendar) {
            super(calendar);
        }

        @Override
        public Recurring at(LocalTime time) {
            return new OfCalendar(schedule instanceof Dates dates ? dates.at(time) : ((Hours) schedule).at(time));
        }

        @Override
        public Reset last(int periods) {
            return of(new Rolling(schedule, periods));
        }
    }

    private static final class OfSeasons extends ResetHandle implements Seasons {
        OfSeasons(SeasonList seasons) {
            super(seasons);
        }

        @Override
        public Seasons then(String id, Instant start, Instant end) {
            return new OfSeasons(((SeasonList) schedule).then(id, start, end));
        }
    }
}
