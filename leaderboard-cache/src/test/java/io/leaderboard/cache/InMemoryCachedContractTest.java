package io.leaderboard.cache;

import io.leaderboard.InMemoryStore;
import io.leaderboard.LeaderboardStore;
import org.junit.jupiter.api.Tag;

@Tag("slow")
class InMemoryCachedContractTest extends CachedContract {
    @Override
    LeaderboardStore plainStore() {
        return InMemoryStore.create();
    }

    @Override
    SnapshotCacheBuilder cacheOn(LeaderboardStore store) {
        return SnapshotCache.hot(InMemoryStore.create(cacheClock));
    }
}
