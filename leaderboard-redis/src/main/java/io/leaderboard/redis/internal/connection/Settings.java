package io.leaderboard.redis.internal.connection;

import io.leaderboard.LeaderboardListener;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * What the store's builder has collected.
 *
 * @param replicas how many must have a write before it is acknowledged, or null for those that its primary has
 */
public record Settings(
        String keyPrefix,
        Duration timeout,
        int maxPending,
        @Nullable Integer replicas,
        LeaderboardListener listener) {
    boolean mayWaitForReplicas() {
        return replicas == null || replicas > 0;
    }
}
