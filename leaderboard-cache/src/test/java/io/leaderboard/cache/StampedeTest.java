package io.leaderboard.cache;

import static org.assertj.core.api.Assertions.assertThat;

import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.redis.RedisStore;
import io.leaderboard.testkit.Await;
import io.leaderboard.testkit.RedisServer;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Rebuilds across processes, counted at the server, where only a rebuild reads the ranking. */
@Tag("slow")
@Timeout(180)
class StampedeTest {
    private final RedisServer server = RedisServer.start();
    private final List<Process> processes = new ArrayList<>();
    private final List<Instance> instances = new ArrayList<>();

    @BeforeEach
    void fillBoard() {
        try (LeaderboardStore store = RedisStore.connect(server.uri())) {
            Fixture.fill(Leaderboard.builder("steps").build(store), 200);
        }
    }

    @AfterEach
    void stop() {
        try (server) {
            processes.forEach(Process::destroyForcibly);
            instances.forEach(Instance::close);
        }
    }

    @Test
    void eightInstancesWith200ReadersMakeOneRebuildPerExpiry() throws IOException, InterruptedException {
        processes.add(Instance.spawn(server, 0));
        processes.add(Instance.spawn(server, 0));
        for (int i = 0; i < 6; i++) {
            instances.add(new Instance(server.uri(), members -> Map.of()));
        }
        for (Process process : processes) {
            Instance.awaitLine(process, "reading");
        }

        try (Monitor monitor = new Monitor(server)) {
            Await.until(
                    "five snapshots are published",
                    () -> monitor.timesOf("HSET", ":snapshot").size() >= 5);
            List<Double> rebuilds = monitor.timesOf("ZRANGE", ":ranks");
            double ttl = Instance.TTL.toMillis() / 1e3;
            assertThat(rebuilds).hasSizeBetween(4, 6);
            // A process that stalls takes a shared snapshot for older than it is, so one gap may be short, but not all.
            int gaps = rebuilds.size() - 1;
            assertThat((rebuilds.get(gaps) - rebuilds.get(0)) / gaps).isGreaterThan(0.6 * ttl);
            for (int i = 1; i <= gaps; i++) {
                assertThat(rebuilds.get(i) - rebuilds.get(i - 1)).isBetween(ttl / 5, 2 * ttl);
            }
        }
        for (Process process : processes) {
            process.getOutputStream().close();
            assertThat(process.waitFor())
                    .as("the exit code, which tells whether every read was right")
                    .isZero();
        }
    }

    @Test
    void killingTheLeaseHolderDelaysTheNextRebuildByTheLeaseAtMost() throws IOException {
        try (Monitor monitor = new Monitor(server)) {
            Process holder = Instance.spawn(server, 2);
            processes.add(holder);
            Instance.awaitLine(holder, "hanging");
            holder.destroyForcibly();
            instances.add(new Instance(server.uri(), members -> Map.of()));

            Await.until(
                    "a successor has published",
                    () -> monitor.timesOf("HSET", ":snapshot").size() >= 2);
            List<Double> leases = monitor.timesOf("SET", ":lease");
            double lease = Instance.LEASE.toMillis() / 1e3;
            // Half a second is for a reader to come by and be scheduled.
            assertThat(leases.get(2) - leases.get(1)).isBetween(lease - 0.05, lease + 0.5);
            assertThat(monitor.timesOf("ZRANGE", ":ranks").get(2)).isGreaterThan(leases.get(2));
        }
    }
}
