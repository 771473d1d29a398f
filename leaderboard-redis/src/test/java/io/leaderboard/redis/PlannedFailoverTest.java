package io.leaderboard.redis;

import static io.leaderboard.redis.Fixtures.score;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.testkit.Await;
import io.leaderboard.testkit.RedisCluster;
import io.leaderboard.testkit.RedisSentinel;
import io.leaderboard.testkit.RedisServer;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** On default settings, a failover while the old primary is up fails no write, and loses none. */
@Timeout(120)
class PlannedFailoverTest {
    private static Leaderboard steps(LeaderboardStore store) {
        return Leaderboard.builder("steps").manualHousekeeping().build(store);
    }

    /** The failover returns the new primary. */
    private static void assertEveryWriteSurvives(String uri, Supplier<RedisServer> failover) {
        AtomicLong acknowledged = new AtomicLong();
        AtomicBoolean stop = new AtomicBoolean();
        try (LeaderboardStore store = RedisStore.connect(uri)) {
            Leaderboard board = steps(store);
            CompletableFuture<Void> writer = CompletableFuture.runAsync(() -> {
                while (!stop.get()) {
                    board.submit("ann", 1);
                    acknowledged.incrementAndGet();
                }
            });
            Await.until("writes arrive", () -> writer.isDone() || acknowledged.get() > 100);
            RedisServer promoted = failover.get();
            Await.until(
                    "the store has moved",
                    () -> writer.isDone()
                            || promoted.cli("INFO", "commandstats").contains("cmdstat_eval"));
            long before = acknowledged.get();
            Await.until("writes go on", () -> writer.isDone() || acknowledged.get() > before + 100);
            stop.set(true);
            writer.join();

            assertThat(score(board, "ann")).isEqualTo(acknowledged.get());
        }
    }

    private static void switchUnderWrites(int replicas) {
        try (RedisSentinel servers = RedisSentinel.start(replicas)) {
            assertEveryWriteSurvives(servers.uri(), () -> {
                servers.beginSwitchOver();
                servers.awaitPromotion();
                return servers.namedPrimary();
            });
        }
    }

    @Test
    void underSentinel() {
        switchUnderWrites(1);
    }

    @Test
    @Tag("slow")
    void underSentinelWithTwoReplicas() {
        switchUnderWrites(2);
    }

    /** The old primary has no replica left, and looks like a server that never had one. */
    @Test
    @Tag("slow")
    void aStoreThatStartsDuringTheFailoverDoesNotTrustTheOldPrimary() {
        try (RedisSentinel servers = RedisSentinel.start()) {
            servers.beginSwitchOver();
            Await.until(
                    "the replica has left", () -> servers.replica().cli("ROLE").startsWith("master"));
            try (LeaderboardStore store = RedisStore.connect(servers.uri())) {
                steps(store).submit("ann", 1);
            }

            try (LeaderboardStore promoted =
                    RedisStore.connect(servers.replica().uri())) {
                assertThat(score(steps(promoted), "ann")).isOne();
            }
        }
    }

    /** The old primary is still one, and answers for about ten more seconds. */
    @Test
    @Tag("slow")
    void aStoreThatWasIdleReadsFromTheNewPrimary() {
        try (RedisSentinel servers = RedisSentinel.start();
                LeaderboardStore idle = RedisStore.connect(servers.uri())) {
            Leaderboard board = steps(idle);
            board.submit("ann", 1);
            servers.beginSwitchOver();
            servers.awaitPromotion();
            // A store trusts Sentinel's last answer for a second, and a failover can be quicker than that.
            long promoted = System.nanoTime();
            Await.until("that answer is old", () -> System.nanoTime() - promoted > SECONDS.toNanos(1));
            try (LeaderboardStore other = RedisStore.connect(servers.replica().uri())) {
                steps(other).submit("ann", 500);
            }

            assertThat(score(board, "ann")).isEqualTo(501);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"FAILOVER", "FAILOVER FORCE", "FAILOVER TAKEOVER"})
    @Tag("slow")
    void inACluster(String command) {
        try (RedisCluster cluster = RedisCluster.start("--cluster-allow-replica-migration", "no")) {
            List<RedisServer> replicas =
                    cluster.nodes().stream().map(cluster::addReplica).toList();
            replicas.forEach(cluster::awaitKnown);
            assertEveryWriteSurvives(cluster.uri(), () -> {
                RedisServer heir = replicas.stream()
                        .filter(replica -> !Fixtures.keys(replica, "*:ranks").isEmpty())
                        .findAny()
                        .orElseThrow();
                heir.ok(("CLUSTER " + command).split(" ", -1));
                Await.until("the replica is promoted", () -> heir.cli("ROLE").startsWith("master"));
                return heir;
            });
        }
    }
}
