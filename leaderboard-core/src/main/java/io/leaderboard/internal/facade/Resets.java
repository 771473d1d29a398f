package io.leaderboard.internal.facade;

import static java.util.Objects.requireNonNull;

import io.leaderboard.Reset;
import io.leaderboard.internal.model.period.Schedule;
import io.leaderboard.internal.model.period.Scheduled;

/** Converts between a {@link Reset} and its {@link Schedule}. */
public final class Resets {
    private static final Scheduled ANY = (Scheduled) Reset.never();

    private Resets() {}

    static Reset of(Schedule schedule) {
        return (Reset) ANY.with(schedule);
    }

    public static Schedule scheduleOf(Reset reset) {
        if (requireNonNull(reset, "reset") instanceof Scheduled own) {
            return own.schedule();
        }
        throw new IllegalArgumentException("a reset must come from Reset's static methods, but is a "
                + reset.getClass().getName());
    }
}
