package io.leaderboard.internal.calls;

import io.leaderboard.Progress;

/** The counts of a copy, an import or a change of settings. */
public record Tally(long done, long total, long skipped) implements Progress {
    public Tally plus(long moreDone, long moreSkipped) {
        return new Tally(done + moreDone, total, skipped + moreSkipped);
    }

    @Override
    public String toString() {
        return done + " of " + total + " members, " + skipped + " skipped";
    }
}
