package io.leaderboard.internal.model;

import io.leaderboard.Settlement;
import java.time.Duration;
import java.util.Map;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * The settings of a handle's housekeeping. A null duration means never.
 *
 * @param grace how long after its end a period closes
 * @param retention how long after its end a period is purged
 * @param idle how long after its last write a partition is dropped
 * @param interval the pause between runs of the built-in schedule
 */
public record MaintenanceSettings(
        @Nullable Duration grace,
        @Nullable Duration retention,
        @Nullable Duration idle,
        Map<String, Settlement.Handler> handlers,
        Tiers tiers,
        @Nullable Duration interval,
        Duration lease) {

    public static final Duration DEFAULT_GRACE = Duration.ofMinutes(1);

    /** Returns how long after its end a period of attempts closes. It always does, so that its counts can go. */
    public Duration graceOfAttempts() {
        return grace == null ? DEFAULT_GRACE : grace;
    }

    /** Returns a hash that is equal for handles whose housekeeping does the same work. */
    public String signature() {
        return Integer.toHexString(
                (grace + " " + retention + " " + idle + " " + new TreeSet<>(handlers.keySet()) + tiers).hashCode());
    }
}
