package io.leaderboard.internal.model;

import io.leaderboard.internal.model.period.Schedule;

/** How many submissions a member may make in each period of a schedule. */
public record AttemptLimit(int attempts, Schedule schedule) {
    /** The name of the view whose tables hold the counts. */
    public static final String VIEW = "attempts";

    @Override
    public String toString() {
        return attempts + " in " + schedule;
    }
}
