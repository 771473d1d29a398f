package io.leaderboard.redis;

import static io.leaderboard.redis.Fixtures.events;
import static io.leaderboard.redis.Fixtures.score;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.StoreException;
import io.leaderboard.StoreException.Reason;
import io.leaderboard.Submission;
import io.leaderboard.testkit.Await;
import io.leaderboard.testkit.FaultProxy;
import io.leaderboard.testkit.RedisCluster;
import io.leaderboard.testkit.RedisSentinel;
import io.leaderboard.testkit.RedisServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Connections that stay open and carry nothing. */
@Timeout(180)
class SilenceTest {
    @Test
    void aClusterConnectionIsReplaced() {
        try (RedisCluster cluster = RedisCluster.start()) {
            assertSilenceEnds(cluster, RedisStore.builder());
        }
    }

    @Test
    @Tag("slow")
    void aClusterConnectionIsReplacedInDurableMode() {
        try (RedisCluster cluster = RedisCluster.start()) {
            cluster.nodes().forEach(cluster::addReplica);
            assertSilenceEnds(cluster, RedisStore.builder().waitForReplicas(1));
        }
    }

    private static void assertSilenceEnds(RedisCluster cluster, RedisStoreBuilder builder) {
        assumeFalse(
                cluster.nodes().get(0).cli("INFO", "server").contains("redis_version:6."),
                "a running Redis 6 node cannot change the port that it gives for itself");
        Leftovers leftovers = new Leftovers();
        List<FaultProxy> proxies = cluster.announceProxies();
        try (LeaderboardStore store =
                builder.timeout(Duration.ofSeconds(2)).connect(proxies.get(0).uri())) {
            Leaderboard board = Leaderboard.builder("steps").shards(6).build(store);
            board.submitAll(events(50));
            for (int round = 1; round <= 2; round++) {
                Submission order = Submission.of("ann", 1).id("order-" + round);
                board.size();
                proxies.forEach(FaultProxy::silenceOpenConnections);
                // Replicas follow the announced port too, and would notice the silence only after a minute.
                cluster.nodes().forEach(node -> node.cli("CLIENT", "KILL", "TYPE", "replica"));

                // Only a new connection can carry these. The first try may have one already, if a probe met the
                // silence.
                assertSucceedsSoon(() -> board.submit(order));
                assertSucceedsSoon(board::size);
                assertThat(score(board, "ann")).isEqualTo(round);
            }
        }
        leftovers.awaitNone(cluster.nodes());
    }

    private static void assertSucceedsSoon(Runnable call) {
        List<StoreException> failures = new ArrayList<>();
        while (failures.size() < 4) {
            try {
                call.run();
                return;
            } catch (StoreException e) {
                assertThat(e.reason()).isEqualTo(Reason.UNAVAILABLE);
                failures.add(e);
            }
        }
        throw new AssertionError("still failing: " + failures);
    }

    @Test
    @Tag("slow")
    @Timeout(50)
    void aHungSentinelDoesNotTakeTheStoresWholeTimeout() {
        try (RedisSentinel sentinel = RedisSentinel.start();
                RedisServer hung = RedisServer.start()) {
            hung.freeze();
            String uri = sentinel.uri().replace("//", "//" + hung.host() + ":" + hung.port() + ",");

            // With this timeout, waiting for the first Sentinel would outlast the test.
            try (LeaderboardStore store =
                    RedisStore.builder().timeout(Duration.ofMinutes(1)).connect(uri)) {
                assertThat(Leaderboard.builder("steps").build(store).size()).isZero();
            }
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    @EnabledOnOs(OS.LINUX)
    @Tag("slow")
    void theSystemProbesAnIdleConnectionWithinSeconds(boolean clustered) {
        RedisServer server = clustered ? RedisCluster.shared().nodes().get(0) : RedisServer.shared();
        try (LeaderboardStore store =
                RedisStore.builder().keyPrefix(Fixtures.newPrefix()).connect(server.uri())) {
            Leaderboard.builder("steps").shards(6).build(store);
            Await.until(
                    "a connection is idle", () -> !secondsToNextProbe(server).isEmpty());

            assertThat(secondsToNextProbe(server)).allMatch(seconds -> seconds <= 15);
        }
    }

    /** Reads the kernel's table of sockets, in which timer 02 is keep-alive and counts hundredths of a second. */
    private static List<Long> secondsToNextProbe(RedisServer server) {
        String port = ":%04X".formatted(server.port());
        return Stream.of(Path.of("/proc/net/tcp"), Path.of("/proc/net/tcp6"))
                .filter(Files::exists)
                .flatMap(SilenceTest::lines)
                .map(line -> line.trim().split(" +", -1))
                .filter(columns -> columns[2].endsWith(port) && columns[5].startsWith("02:"))
                .map(columns -> Long.parseLong(columns[5].substring(3), 16) / 100)
                .toList();
    }

    private static Stream<String> lines(Path file) {
        try {
            return Files.readAllLines(file).stream();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
