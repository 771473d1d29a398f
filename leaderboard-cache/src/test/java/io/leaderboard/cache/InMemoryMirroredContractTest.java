package io.leaderboard.cache;

import io.leaderboard.InMemoryStore;
import io.leaderboard.LeaderboardStore;
import org.junit.jupiter.api.Tag;

@Tag("slow")
class InMemoryMirroredContractTest extends MirroredContract {
    @Override
    LeaderboardStore plainStore() {
        return InMemoryStore.create();
    }
}
