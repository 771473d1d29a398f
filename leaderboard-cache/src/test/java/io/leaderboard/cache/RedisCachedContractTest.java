package io.leaderboard.cache;

import static java.time.Duration.ofMillis;

import io.leaderboard.LeaderboardStore;
import io.leaderboard.testkit.RedisServer;
import java.time.Duration;
import org.junit.jupiter.api.Tag;

@Tag("slow")
class RedisCachedContractTest extends CachedContract {
    @Override
    LeaderboardStore plainStore() {
        return Fixture.redis().connect(RedisServer.shared().uri());
    }

    /** The server's clock cannot be moved, so the TTL is one that a shared snapshot has always outlived. */
    @Override
    SnapshotCacheBuilder cacheOn(LeaderboardStore store) {
        return SnapshotCache.hot(store).ttl(ofMillis(1)).jitter(Duration.ZERO);
    }
}
