package io.leaderboard.redis;

import io.leaderboard.testkit.RedisCluster;
import io.leaderboard.testkit.RedisServer;
import java.util.List;

class ClusterContractTest extends RedisContract {
    @Override
    List<RedisServer> nodes() {
        return RedisCluster.shared().nodes();
    }

    /** The contract on one server, which is among the slow tests, tries every step. */
    @Override
    protected int crashStride() {
        return 7;
    }

    @Override
    protected boolean isSample() {
        return true;
    }
}
