package io.leaderboard.redis;

import io.leaderboard.testkit.RedisCluster;
import io.leaderboard.testkit.RedisServer;
import java.util.List;

class ClusterContractTest extends RedisContract {
    @Override
    List<RedisServer> nodes() {
        return RedisCluster.shared().nodes();
    }
}
