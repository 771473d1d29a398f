package io.leaderboard.internal.model;

import io.leaderboard.LeaderboardListener;
import java.time.Clock;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.Executor;

/** The settings of one handle. They are not stored, and may differ between processes. */
public record Options(
        Clock clock,
        Duration eventIdRetention,
        Duration futureTolerance,
        LeaderboardListener listener,
        Executor executor,
        MaintenanceSettings maintenance) {
    /** Returns the settings of a handle that only moves a board's data. */
    public static Options plain(Clock clock) {
        return new Options(
                clock,
                Duration.ZERO,
                Duration.ZERO,
                new LeaderboardListener() {},
                Runnable::run,
                new MaintenanceSettings(null, null, null, Map.of(), Tiers.NONE, null, Duration.ofSeconds(30)));
    }
}
