package io.leaderboard.redis;

import io.leaderboard.testkit.RedisServer;
import java.util.List;

class StandaloneContractTest extends RedisContract {
    @Override
    List<RedisServer> nodes() {
        return List.of(RedisServer.shared());
    }
}
