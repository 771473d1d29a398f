package io.leaderboard.redis;

import static org.assertj.core.api.Assertions.assertThat;

import io.leaderboard.ScoreEncoding;
import io.leaderboard.redis.WriteHistory.Verdict;
import io.leaderboard.testkit.Await;
import io.leaderboard.testkit.RedisCluster;
import io.leaderboard.testkit.RedisSentinel;
import io.leaderboard.testkit.RedisServer;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** A {@link Workload} while its data changes servers. It prints how many acknowledged writes each run loses. */
@Timeout(180)
class FailoverHistoryTest {
    private static final long LAG_MILLIS = 500;

    enum Waiting {
        OFF,
        DEFAULT,
        STRICT
    }

    /** How the primary goes. */
    enum End {
        KILLED,
        /** It stays frozen, with its connections open, so writes go on only if the store leaves it. */
        HUNG,
        /** Its replica gets nothing for the last half second. */
        KILLED_AHEAD_OF_ITS_REPLICA,
        /** Sentinel replaces it while it is up. */
        REPLACED
    }

    @Test
    void aFailoverLosesNothingByDefault() throws InterruptedException {
        underSentinel(End.KILLED_AHEAD_OF_ITS_REPLICA, Waiting.DEFAULT);
    }

    @ParameterizedTest
    @CsvSource({
        "KILLED, OFF",
        "KILLED, DEFAULT",
        "HUNG, OFF",
        "HUNG, DEFAULT",
        "KILLED_AHEAD_OF_ITS_REPLICA, OFF",
        "KILLED_AHEAD_OF_ITS_REPLICA, STRICT",
        "REPLACED, STRICT",
        "REPLACED, OFF",
        "REPLACED, DEFAULT"
    })
    @Tag("slow")
    void underSentinel(End end, Waiting waiting) throws InterruptedException {
        try (RedisSentinel servers = RedisSentinel.start();
                Workload load = start(servers.uri(), waiting)) {
            if (end == End.REPLACED) {
                servers.beginSwitchOver();
            } else {
                cause(end, servers.primary(), servers.replica());
            }
            servers.awaitPromotion();
            RedisServer promoted = servers.replica();
            try (RedisServer spare = promoted.startReplica()) {
                Await.until(
                        "the stores have moved",
                        () -> promoted.cli("INFO", "commandstats").contains("cmdstat_evalsha"));
                if (end == End.REPLACED) {
                    Await.until(
                            "the stores have left",
                            () -> !servers.primary().cli("CLIENT", "LIST").contains("cmd=eval"));
                    assertThat(servers.primary().cli("ROLE"))
                            .as("left before its demotion")
                            .startsWith("master");
                }
                load.awaitProgress();
                judge("Sentinel", end, waiting, load.finish(List.of(promoted), spare, servers.sentinel()));
            }
        }
    }

    @ParameterizedTest
    @CsvSource({
        "KILLED, OFF",
        "KILLED, DEFAULT",
        "HUNG, OFF",
        "HUNG, DEFAULT",
        "KILLED_AHEAD_OF_ITS_REPLICA, OFF",
        "KILLED_AHEAD_OF_ITS_REPLICA, DEFAULT",
        "KILLED_AHEAD_OF_ITS_REPLICA, STRICT"
    })
    @Tag("slow")
    void inACluster(End end, Waiting waiting) throws InterruptedException {
        try (RedisCluster cluster =
                RedisCluster.start("--cluster-node-timeout", "1500", "--cluster-allow-replica-migration", "no")) {
            List<RedisServer> nodes = cluster.nodes();
            RedisServer heir = nodes.stream()
                    .limit(waiting == Waiting.OFF ? 1 : 3)
                    .map(cluster::addReplica)
                    .toList()
                    .get(0);
            cluster.awaitKnown(heir);
            try (Workload load = start(cluster.uri(), waiting)) {
                cause(end, nodes.get(0), heir);
                Await.until("the replica is promoted", () -> heir.cli("ROLE").startsWith("master"));
                if (waiting != Waiting.OFF) {
                    cluster.addReplica(heir);
                }
                load.awaitProgress();
                load.stop();
                nodes.get(0).kill();
                judge("Cluster", end, waiting, load.finish(List.of(heir, nodes.get(1), nodes.get(2))));
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    @Tag("slow")
    void whileSlotsMoveRoundTheCluster(Waiting waiting) {
        try (RedisCluster cluster = RedisCluster.start("--cluster-allow-replica-migration", "no")) {
            if (waiting != Waiting.OFF) {
                cluster.nodes().forEach(cluster::addReplica);
            }
            try (Workload load = start(cluster.uri(), waiting)) {
                for (int round = 0; round < cluster.nodes().size(); round++) {
                    Fixtures.moveEverySlot(cluster, Workload.PREFIX);
                    load.awaitProgress();
                }
                Workload.assertSoundAndComplete("Moving slots, waiting " + waiting, load.finish(cluster.nodes()));
            }
        }
    }

    private static Workload start(String uri, Waiting waiting) {
        RedisStoreBuilder stores = RedisStore.builder().timeout(Duration.ofSeconds(2));
        if (waiting != Waiting.DEFAULT) {
            stores.waitForReplicas(waiting == Waiting.STRICT ? 1 : 0);
        }
        Workload load = new Workload(stores, uri, ScoreEncoding.EXACT);
        for (int i = 0; i < 5; i++) {
            load.awaitProgress();
        }
        return load;
    }

    private static void cause(End end, RedisServer primary, RedisServer replica) throws InterruptedException {
        if (end == End.HUNG) {
            primary.freeze();
        } else if (end == End.KILLED) {
            primary.kill();
        } else {
            primary.cutOff(replica);
            TimeUnit.MILLISECONDS.sleep(LAG_MILLIS);
            primary.kill();
            replica.thaw();
        }
    }

    private static void judge(String kind, End end, Waiting waiting, Verdict verdict) {
        Workload.assertSound(kind + ", primary " + end + ", waiting " + waiting, verdict);
        if (waiting != Waiting.OFF) {
            assertThat(verdict.lost()).as("acknowledged writes that are lost").isZero();
            // A replaced primary answers reads until the store has left it.
            if (end != End.REPLACED) {
                assertThat(verdict.unseen()).as("reads that missed a write").isZero();
            }
        } else if (end == End.KILLED_AHEAD_OF_ITS_REPLICA) {
            assertThat(verdict.lost())
                    .as("what waiting for replicas is there to prevent")
                    .isPositive();
        }
    }
}
