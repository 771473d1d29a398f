package io.leaderboard.redis;

import io.leaderboard.LeaderboardListener;
import java.time.Duration;

/**
 * What {@link RedisStoreBuilder} has collected.
 *
 * @param replicas how many must have a write before it is acknowledged
 */
record Settings(String keyPrefix, Duration timeout, int maxPending, int replicas, LeaderboardListener listener) {
    boolean isDurable() {
        return replicas > 0;
    }
}
