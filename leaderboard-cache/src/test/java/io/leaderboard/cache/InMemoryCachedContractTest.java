package io.leaderboard.cache;

import io.leaderboard.InMemoryStore;
import io.leaderboard.LeaderboardStore;

class InMemoryCachedContractTest extends CachedContract {
    @Override
    LeaderboardStore plainStore() {
        return InMemoryStore.create();
    }

    /** Shared only, so that every cached page has been through JSON or was just built. */
    @Override
    SnapshotCacheBuilder cacheOn(LeaderboardStore store) {
        return SnapshotCache.hot(InMemoryStore.create(cacheClock)).maxMemory(0);
    }
}
