package io.leaderboard.redis;

import static org.assertj.core.api.Assertions.assertThat;

import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.testkit.RedisCluster;
import io.leaderboard.testkit.RedisServer;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Tag("slow")
@Timeout(180)
class ClusterOutageTest {
    @Test
    void writesRideOutTheCrashOfEachNodeAndCountOnce() {
        try (RedisCluster cluster = RedisCluster.start("--appendonly", "yes", "--appendfsync", "always");
                LeaderboardStore store =
                        RedisStore.builder().timeout(Duration.ofSeconds(60)).connect(cluster.uri())) {
            Leaderboard board = Leaderboard.builder("steps").shards(6).build(store);
            AtomicLong total = new AtomicLong();
            try (Load load = new Load(8, () -> board.submit("m" + total.incrementAndGet() % 50, 1))) {
                for (RedisServer node : cluster.nodes()) {
                    load.awaitMore(100);
                    node.restart();
                }
                load.awaitMore(100);
            }

            assertThat(board.stream()
                            .mapToLong(entry -> entry.score().longValue())
                            .sum())
                    .isEqualTo(total.get());
        }
    }
}
