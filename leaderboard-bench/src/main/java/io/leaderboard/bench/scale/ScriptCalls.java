package io.leaderboard.bench.scale;

import io.leaderboard.bench.report.Probe;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The script calls of one phase, by the server's own clock.
 *
 * @param overGoal how many took {@value #GOAL_MILLIS} ms or more
 * @param longestMillis none if all were quicker than {@value #LOGGED_MILLIS} ms
 */
record ScriptCalls(
        String phase,
        long count,
        double meanMillis,
        long overGoal,
        @Nullable Double longestMillis) {
    static final int GOAL_MILLIS = 5;

    /** Logging every call would slow the server down. */
    static final int LOGGED_MILLIS = 1;

    static ScriptCalls during(String phase, Probe probe, Runnable work) {
        probe.watchScripts(LOGGED_MILLIS * 1_000L);
        work.run();
        return of(phase, probe.takeScripts());
    }

    static ScriptCalls of(String phase, Probe.Scripts scripts) {
        long[] slow = scripts.slowMicros();
        return new ScriptCalls(
                phase,
                scripts.calls(),
                scripts.totalMicros() / 1e3 / scripts.calls(),
                Arrays.stream(slow)
                        .filter(micros -> micros >= GOAL_MILLIS * 1_000L)
                        .count(),
                slow.length == 0 ? null : Arrays.stream(slow).max().orElseThrow() / 1e3);
    }
}
