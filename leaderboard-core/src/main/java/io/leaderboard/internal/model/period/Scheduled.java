package io.leaderboard.internal.model.period;

import org.jspecify.annotations.Nullable;

/** The base class of every reset. Through it the library reaches the schedule, which the API does not show. */
public abstract class Scheduled {
    private final Schedule schedule;

    protected Scheduled(Schedule schedule) {
        this.schedule = schedule;
    }

    public final Schedule schedule() {
        return schedule;
    }

    /** Returns the reset of another schedule, which may be of another kind. */
    public abstract Scheduled with(Schedule other);

    @Override
    public final boolean equals(@Nullable Object other) {
        return other instanceof Scheduled that && schedule.equals(that.schedule);
    }

    @Override
    public final int hashCode() {
        return schedule.hashCode();
    }

    @Override
    public final String toString() {
        return schedule.toString();
    }
}
