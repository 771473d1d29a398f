package io.leaderboard.redis;

import static io.leaderboard.redis.Fixtures.newPrefix;
import static org.assertj.core.api.Assertions.assertThat;

import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.RankEntry;
import io.leaderboard.ScoreEncoding;
import io.leaderboard.testkit.RedisCluster;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Slots move between nodes, one key at a time, while boards are written and read. */
@Timeout(180)
class SlotMigrationTest {
    // The shared cluster would keep the moved slots.
    @AutoClose
    private static RedisCluster cluster;

    @BeforeAll
    static void startCluster() {
        cluster = RedisCluster.start();
    }

    @ParameterizedTest
    @EnumSource(ScoreEncoding.class)
    void totalsStayExactThroughRedirectsAndTryagain(ScoreEncoding encoding) {
        String prefix = newPrefix();
        cluster.nodes().forEach(node -> node.ok("CONFIG", "RESETSTAT"));
        try (LeaderboardStore store = RedisStore.builder()
                .keyPrefix(prefix)
                .timeout(Duration.ofSeconds(60))
                .connect(cluster.uri())) {
            // With two members, a shard's sorted set has a last member to lose.
            Leaderboard board =
                    Leaderboard.builder("gifts").encoding(encoding).shards(2).build(store);
            Map<String, Long> expected = new ConcurrentHashMap<>();
            AtomicInteger turn = new AtomicInteger();
            try (Load load = new Load(4, () -> {
                String member = "m" + turn.incrementAndGet() % 2;
                board.submit(member, 1);
                expected.merge(member, 1L, Long::sum);
                assertThat(board.entry(member)).isPresent();
            })) {
                for (int round = 0; round < 2; round++) {
                    load.awaitMore(20);
                    Fixtures.moveEverySlot(cluster, prefix);
                }
                load.awaitMore(20);
            }

            assertThat(board.stream()
                            .collect(Collectors.toMap(
                                    RankEntry::member, entry -> entry.score().longValue())))
                    .isEqualTo(expected);
            assertThat(cluster.nodes().stream()
                            .map(node -> node.cli("INFO", "errorstats"))
                            .collect(Collectors.joining()))
                    .contains("errorstat_MOVED", "errorstat_TRYAGAIN");
        }
    }
}
