package io.leaderboard.cache;

import io.leaderboard.LeaderboardStore;
import org.junit.jupiter.api.Tag;

/** At this margin the landmarks have every member of a small board, so the contract's ranks must come out exact. */
@Tag("slow")
class EstimatingContractTest extends InMemoryCachedContractTest {
    @Override
    SnapshotCacheBuilder cacheOn(LeaderboardStore store) {
        return super.cacheOn(store).estimateRanks(0.001);
    }
}
