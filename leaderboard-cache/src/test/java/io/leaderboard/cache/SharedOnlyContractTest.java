package io.leaderboard.cache;

import io.leaderboard.LeaderboardStore;
import org.junit.jupiter.api.Tag;

/** With nothing held in the process, every hit has been through JSON. */
@Tag("slow")
class SharedOnlyContractTest extends InMemoryCachedContractTest {
    @Override
    SnapshotCacheBuilder cacheOn(LeaderboardStore store) {
        return super.cacheOn(store).maxMemory(0);
    }
}
