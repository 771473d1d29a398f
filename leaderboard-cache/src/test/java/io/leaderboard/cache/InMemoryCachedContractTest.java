package io.leaderboard.cache;

import io.leaderboard.InMemoryStore;
import io.leaderboard.LeaderboardStore;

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
