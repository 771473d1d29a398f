package io.leaderboard.redis;

import io.leaderboard.testkit.RedisServer;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;

@Tag("slow")
class DurableContractTest extends RedisContract {
    @AutoClose
    private static RedisServer primary;

    @AutoClose
    @SuppressWarnings("UnusedVariable") // Held to be closed.
    private static RedisServer replica;

    @BeforeAll
    static void startServers() {
        primary = RedisServer.start();
        replica = primary.startReplica();
    }

    @Override
    List<RedisServer> nodes() {
        return List.of(primary);
    }

    @Override
    int replicas() {
        return 1;
    }
}
