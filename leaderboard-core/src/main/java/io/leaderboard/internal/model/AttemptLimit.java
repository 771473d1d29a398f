package io.leaderboard.internal.model;

import io.leaderboard.internal.model.period.Schedule;
import io.leaderboard.internal.value.Names;

/** How many submissions a member may make in each period of a schedule. */
public record AttemptLimit(int attempts, Schedule schedule) {
    /** How the names of all tables of counts begin. */
    public static final String TABLES = "attempts-";

    /** Returns the name of the view whose tables hold the counts. Another schedule has other tables. */
    public String view() {
        return TABLES + Names.checksum(schedule.toString());
    }

    @Override
    public String toString() {
        return attempts + " in " + schedule;
    }
}
