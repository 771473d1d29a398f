package io.leaderboard.cache;

import io.leaderboard.LeaderboardStore;
import io.leaderboard.testkit.RedisServer;
import org.junit.jupiter.api.Tag;

@Tag("slow")
class RedisMirroredContractTest extends MirroredContract {
    @Override
    LeaderboardStore plainStore() {
        return Fixture.redis().connect(RedisServer.shared().uri());
    }
}
