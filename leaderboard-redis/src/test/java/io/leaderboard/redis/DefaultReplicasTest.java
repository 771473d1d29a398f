package io.leaderboard.redis;

import static io.leaderboard.redis.Fixtures.assertFails;
import static io.leaderboard.redis.Fixtures.events;
import static io.leaderboard.redis.Fixtures.score;
import static org.assertj.core.api.Assertions.assertThat;

import io.leaderboard.BoardChange;
import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardListener;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.StoreException;
import io.leaderboard.StoreException.Reason;
import io.leaderboard.testkit.Await;
import io.leaderboard.testkit.RedisCluster;
import io.leaderboard.testkit.RedisSentinel;
import io.leaderboard.testkit.RedisServer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** By default a store waits for the replicas that a primary has, and says so when it has to go on without one. */
@Timeout(120)
class DefaultReplicasTest {
    @AutoClose
    private final RedisServer primary = RedisServer.start();

    private static Leaderboard steps(LeaderboardStore store) {
        return Leaderboard.builder("steps").manualHousekeeping().build(store);
    }

    private String userWith(String rules) {
        primary.ok(("ACL SETUSER app on >secret ~lb:* " + rules).split(" ", -1));
        return primary.uri().replace("//", "//app:secret@");
    }

    private static long calls(RedisServer server, String command) {
        return server.cli("INFO", "commandstats")
                .lines()
                .filter(line -> line.startsWith("cmdstat_" + command + ":"))
                .mapToLong(line -> Long.parseLong(line.replaceAll(".*:calls=(\\d+),.*", "$1")))
                .sum();
    }

    private static LeaderboardListener noting(List<List<String>> heard) {
        return new LeaderboardListener() {
            @Override
            public void onUnprotected(List<String> primaries) {
                heard.add(primaries);
            }
        };
    }

    /** Counting the replicas can send a {@code WAIT} too, but only once a second. */
    private static boolean eachWriteWaits(Leaderboard board, RedisServer server) {
        long before = calls(server, "wait");
        events(20).forEach(board::submit);
        return calls(server, "wait") - before >= 20;
    }

    @Test
    void aServerWithoutReplicasGetsOneCallForAWriteAndItsFirstReplicaIsNoticed() {
        try (RedisStore store = RedisStore.connect(primary.uri())) {
            Leaderboard board = steps(store);
            board.submit("ann", 1);
            primary.ok("CONFIG", "RESETSTAT");
            events(200).forEach(board::submit);

            assertThat(Fixtures.scriptCalls(primary)).isEqualTo(200);
            assertThat(calls(primary, "wait")).isZero();
            assertThat(calls(primary, "info")).isLessThan(20);
            assertThat(store.unprotectedPrimaries()).isEmpty();
            try (RedisServer replica = primary.startReplica()) {
                Await.until("writes wait", () -> eachWriteWaits(board, primary));
                assertThat(Fixtures.dump(replica, "*:ranks").keySet()).hasSize(1);
            }
        }
    }

    /** The timeout is shorter than the delay, and the frozen replica stays connected. */
    private void freezeAndThawTheOnlyReplica(String rules) {
        List<List<String>> heard = new CopyOnWriteArrayList<>();
        RedisStoreBuilder builder =
                RedisStore.builder().timeout(Duration.ofMillis(1_900)).listener(noting(heard));
        try (RedisServer replica = primary.startReplica();
                RedisStore store = builder.connect(userWith(rules))) {
            Leaderboard board = steps(store);
            Await.until("writes wait", () -> eachWriteWaits(board, primary));
            replica.freeze();

            assertThat(board.submit("ann", 1).score().orElseThrow().longValue()).isOne();
            List<String> unprotected = List.of("Redis at " + primary.host() + ":" + primary.port());
            assertThat(store.unprotectedPrimaries()).isEqualTo(unprotected);
            long waits = calls(primary, "wait");
            Await.until("the replicas have been counted again", () -> {
                assertThat(eachWriteWaits(board, primary)).isFalse();
                return calls(primary, "wait") > waits + 1
                        || primary.cli("INFO", "replication").matches("(?s).*lag=([5-9]|\\d\\d).*");
            });
            assertThat(heard).containsExactly(unprotected);

            replica.thaw();
            Await.until("reads notice the replica", () -> score(board, "ann") == 1 && heard.size() == 2);
            assertThat(heard.get(1)).isEmpty();
            assertThat(eachWriteWaits(board, primary)).isTrue();
        }
    }

    @Test
    void whenTheOnlyReplicaHangsWritesAreDelayedOnceAndReportedAsUnprotected() {
        freezeAndThawTheOnlyReplica("+@all");
    }

    @Test
    @Tag("slow")
    void aUserWithoutInfoIsProtectedAlike() {
        freezeAndThawTheOnlyReplica("+@all -@dangerous");
    }

    @Test
    @Tag("slow")
    void theOtherReplicaIsStillWaitedFor() {
        try (RedisServer dying = primary.startReplica();
                RedisServer other = primary.startReplica();
                RedisStore store = RedisStore.connect(primary.uri())) {
            Leaderboard board = steps(store);
            dying.kill();

            board.submit("ann", 1);
            assertThat(Fixtures.keys(other, "*:ranks")).hasSize(1);
            assertThat(eachWriteWaits(board, primary)).isTrue();
            assertThat(store.unprotectedPrimaries()).isEmpty();
        }
    }

    @Test
    @Tag("slow")
    void underSentinelWritesGoOnUnprotectedOnlyIfSentinelAgrees() {
        try (RedisSentinel servers = RedisSentinel.start();
                RedisStore store =
                        RedisStore.builder().timeout(Duration.ofSeconds(2)).connect(servers.uri())) {
            Leaderboard board = steps(store);
            servers.replica().kill();
            servers.sentinel().freeze();

            assertThat(assertFails(Reason.UNAVAILABLE, () -> board.submit("ann", 1)))
                    .hasMessageContaining("0 of 1 Sentinels");
            servers.sentinel().thaw();
            Await.until(
                    "a write succeeds",
                    () -> board.submitAll(events(1)).get(0).failure().isEmpty());
            assertThat(store.unprotectedPrimaries()).containsExactly("the Redis master 'boards'");
            try (RedisStore later = RedisStore.connect(servers.uri())) {
                steps(later).submit("bob", 1);
                assertThat(later.unprotectedPrimaries()).hasSize(1);
            }
        }
    }

    /** Sentinel lists such a replica as healthy for a while, and for a minute if only the primary cannot reach it. */
    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    @Tag("slow")
    void underSentinelAReplicaThatWasGivenUpIsNotCountedAgain(boolean hangs) {
        List<List<String>> heard = new CopyOnWriteArrayList<>();
        try (RedisSentinel servers = RedisSentinel.start();
                RedisStore store = RedisStore.builder().listener(noting(heard)).connect(servers.uri())) {
            Leaderboard board = steps(store);
            Await.until("writes wait", () -> eachWriteWaits(board, servers.primary()));
            // Sentinel pings each second, so the replica fails just after it has answered.
            Await.until("Sentinel has just heard from the replica", () -> {
                board.submit("ann", 1);
                return servers.sentinel()
                        .cli("SENTINEL", "REPLICAS", "boards")
                        .matches("(?s).*last-ok-ping-reply\\s+[12]?\\d?\\d\\s.*");
            });
            if (hangs) {
                servers.replica().freeze();
            } else {
                servers.replica().kill();
            }

            events(20).forEach(board::submit);

            Await.until("the listener has heard", () -> !heard.isEmpty());
            assertThat(heard).containsExactly(List.of("the Redis master 'boards'"));
        }
    }

    @Test
    @Tag("slow")
    void inAClusterOnlyTheNodeWithoutItsReplicaIsUnprotected() {
        try (RedisCluster cluster = RedisCluster.start("--cluster-allow-replica-migration", "no")) {
            List<RedisServer> replicas =
                    cluster.nodes().stream().map(cluster::addReplica).toList();
            try (RedisStore store = RedisStore.connect(cluster.uri())) {
                Leaderboard board = Leaderboard.builder("steps").shards(6).build(store);
                events(30).forEach(board::submit);
                replicas.get(1).kill();

                events(30).forEach(board::submit);
                assertThat(score(board, "m7")).isEqualTo(14);
                assertThat(store.unprotectedPrimaries())
                        .singleElement()
                        .asString()
                        .endsWith(":" + cluster.nodes().get(1).port());
            }
        }
    }

    @Test
    @Tag("slow")
    void aNodeThatIsCutOffFromItsClusterAcknowledgesNothing() {
        try (RedisCluster cluster = RedisCluster.start("--cluster-node-timeout", "60000")) {
            List<RedisServer> nodes = cluster.nodes();
            List<RedisServer> replicas = nodes.stream().map(cluster::addReplica).toList();
            try (RedisStore store =
                    RedisStore.builder().timeout(Duration.ofSeconds(2)).connect(cluster.uri())) {
                Leaderboard board = steps(store);
                board.submit("ann", 1);
                Stream.concat(
                                nodes.stream()
                                        .filter(node ->
                                                Fixtures.keys(node, "*:ranks").isEmpty()),
                                replicas.stream())
                        .forEach(RedisServer::freeze);

                assertThat(assertFails(Reason.UNAVAILABLE, () -> board.submit("ann", 1)))
                        .hasMessageContaining("1 of 3 primaries");
                assertThat(store.unprotectedPrimaries()).isEmpty();
            }
        }
    }

    @Test
    void aChangeOfSettingsWaitsForTheReplicaBeforeItCommits() {
        try (RedisServer replica = primary.startReplica();
                RedisStore store = RedisStore.connect(primary.uri())) {
            Leaderboard board = steps(store);
            board.submitAll(events(2_000));
            List<Boolean> waitedOut = new ArrayList<>();

            BoardChange.of(board)
                    .shards(2)
                    .onProgress(progress -> {
                        waitedOut.add(!store.unprotectedPrimaries().isEmpty());
                        replica.freeze();
                    })
                    .run();

            assertThat(waitedOut).startsWith(false).endsWith(true);
            assertThat(board.size()).isEqualTo(2_000);
        }
    }

    @Test
    void zeroNeverWaits() {
        try (RedisServer replica = primary.startReplica();
                RedisStore store = RedisStore.builder().waitForReplicas(0).connect(userWith("+@all -wait -info"))) {
            replica.freeze();

            steps(store).submit("ann", 1);
            assertThat(store.unprotectedPrimaries()).isEmpty();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"+@all -wait", "+@all -wait -info"})
    void aUserWithoutWaitIsRefusedIfThereMayBeReplicas(String rules) {
        try (RedisServer replica = primary.startReplica();
                RedisStore admin = RedisStore.connect(primary.uri());
                RedisStore store = RedisStore.connect(userWith(rules))) {
            steps(admin).submit("ann", 1);
            Leaderboard board = Leaderboard.open(store, "steps");
            assertThat(board.periods()).hasSize(1);

            StoreException refusal = assertFails(Reason.REFUSED, () -> board.submit("ann", 1));
            assertThat(refusal).hasMessageContainingAll("+wait", "waitForReplicas(0)");
            assertThat(refusal.mayHaveApplied()).isFalse();
            assertThat(score(board, "ann")).isOne();
            assertThat(Fixtures.keys(replica, "*:ranks")).hasSize(1);
        }
    }

    @Test
    void aUserWithoutWaitCanUseAServerWithoutReplicas() {
        try (RedisStore store = RedisStore.connect(userWith("+@all -wait"))) {
            Leaderboard board = steps(store);
            board.submit("ann", 1);

            assertThat(score(board, "ann")).isOne();
        }
    }
}
