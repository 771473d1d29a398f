package io.leaderboard.cache;

import io.leaderboard.LeaderboardStore;
import io.leaderboard.internal.spi.Write;
import org.junit.jupiter.api.Tag;

/** At this margin the landmarks have every member of a small board, so the contract's ranks must come out exact. */
@Tag("slow")
class EstimatingContractTest extends InMemoryCachedContractTest {
    @Override
    SnapshotCacheBuilder cacheOn(LeaderboardStore store) {
        return super.cacheOn(store).estimateRanks(0.001);
    }

    @Override
    boolean mayBeHidden(Write write) {
        return true;
    }

    /** From rank 1,000 on, the margin allows an error. */
    @Override
    protected int deepBoardSize() {
        return 999;
    }
}
