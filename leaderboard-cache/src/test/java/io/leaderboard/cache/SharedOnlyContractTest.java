package io.leaderboard.cache;

import io.leaderboard.LeaderboardStore;

/** With nothing held in the process, every hit has been through JSON. */
class SharedOnlyContractTest extends InMemoryCachedContractTest {
    @Override
    SnapshotCacheBuilder cacheOn(LeaderboardStore store) {
        return super.cacheOn(store).maxMemory(0);
    }
}
