package io.leaderboard.micrometer;

import static java.time.ZoneOffset.UTC;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.leaderboard.InMemoryStore;
import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.Reset;
import io.leaderboard.ScoreEncoding;
import io.leaderboard.StoreException;
import io.leaderboard.Submission;
import io.leaderboard.cache.BoardMirror;
import io.leaderboard.cache.SnapshotCache;
import io.leaderboard.redis.RedisStore;
import io.leaderboard.testkit.Await;
import io.leaderboard.testkit.MovableClock;
import io.leaderboard.testkit.RedisServer;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MockClock;
import io.micrometer.core.instrument.simple.SimpleConfig;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class MetricsTest {
    private final MockClock scrapes = new MockClock();
    private final SimpleMeterRegistry registry = new SimpleMeterRegistry(SimpleConfig.DEFAULT, scrapes);
    private final MetricsListener listener = new MetricsListener(registry);
    private final MovableClock clock = new MovableClock(Instant.parse("2025-03-05T12:00:00Z"));

    @AutoClose
    private final LeaderboardStore store = InMemoryStore.create(clock);

    private double value(String name, String... tags) {
        return registry.get(name).tags(tags).meter().measure().iterator().next().getValue();
    }

    private double total(String name, String board) {
        return registry.get(name).tag("board", board).gauges().stream()
                .mapToDouble(Gauge::value)
                .sum();
    }

    private static List<Submission> members(int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> Submission.of("member-" + (100_000 + i), i))
                .toList();
    }

    @Test
    void countsWritesAndCallsWithoutNamingMembersOrPartitions() {
        Leaderboard board = Leaderboard.builder("steps").listener(listener).build(store);
        Leaderboard room = board.partition("room-42");
        room.submit(Submission.of("ann", 1).id("a"));
        room.submit(Submission.of("ann", 1).id("a"));
        board.submit("ann", 1);
        board.ban("bob");
        board.submit("bob", 1);
        store.close();
        assertThatThrownBy(() -> board.submit("ann", 1)).isInstanceOf(StoreException.class);

        assertThat(value("leaderboard.writes", "board", "steps", "outcome", "applied"))
                .isEqualTo(2);
        assertThat(value("leaderboard.writes", "outcome", "duplicate")).isEqualTo(1);
        assertThat(value("leaderboard.writes", "outcome", "rejected", "reason", "banned"))
                .isEqualTo(1);
        assertThat(value("leaderboard.writes", "outcome", "failed", "reason", "closed"))
                .isEqualTo(1);
        assertThat(value("leaderboard.calls", "operation", "submit", "outcome", "ok"))
                .isEqualTo(4);
        assertThat(value("leaderboard.calls", "operation", "submit", "outcome", "closed"))
                .isEqualTo(1);
        assertThat(registry.getMetersAsString()).doesNotContain("room-42", "'ann'", "'bob'");
        assertThatIllegalArgumentException().isThrownBy(() -> new BoardMetrics(room));
    }

    @Test
    void countsLossesOfDataByBoard() {
        listener.onDataLoss("steps", "");
        listener.onDataLoss("steps", "room-42");

        assertThat(value("leaderboard.data.losses", "board", "steps")).isEqualTo(2);
        assertThat(registry.getMetersAsString()).doesNotContain("room-42");
    }

    @Test
    void shardsAreSampledAndHousekeepingLagsUntilItRuns() {
        Leaderboard board = Leaderboard.builder("steps")
                .shards(3)
                .resets(Reset.daily(UTC))
                .closeAfter(Duration.ofHours(1))
                .retention(Duration.ofDays(1))
                .manualHousekeeping()
                .clock(clock)
                .build(store);
        new BoardMetrics(board).bindTo(registry);
        board.submitAll(members(90));
        assertThat(registry.get("leaderboard.shard.members").gauges())
                .hasSize(3)
                .allMatch(shard -> shard.value() > 0);
        double oneDay = total("leaderboard.shard.memory", "steps");

        clock.advance(Duration.ofHours(15));
        board.submitAll(members(45));
        assertThat(total("leaderboard.shard.members", "steps")).isEqualTo(90);
        scrapes.add(30, SECONDS);
        assertThat(total("leaderboard.shard.members", "steps")).isEqualTo(45);
        assertThat(total("leaderboard.shard.memory", "steps")).isEqualTo(1.5 * oneDay);
        assertThat(lagHours()).isEqualTo(2);

        board.housekeeping().run();
        assertThat(lagHours()).isZero();
        clock.advance(Duration.ofDays(1));
        assertThat(lagHours()).isEqualTo(3);
        board.housekeeping().run();
        assertThat(lagHours()).isZero();

        board.delete();
        assertThat(lagHours()).isNaN();
    }

    private double lagHours() {
        scrapes.add(30, SECONDS);
        return registry.get("leaderboard.housekeeping.lag").timeGauge().value(HOURS);
    }

    @Test
    void eachCacheLayerHasItsHitsAndMisses() {
        Leaderboard board = Leaderboard.builder("steps").build(store);
        board.submit("ann", 1);
        for (String name : List.of("builder", "borrower")) {
            SnapshotCache cache = SnapshotCache.hot(store)
                    .ttl(Duration.ofHours(1))
                    .ticker(scrapes::monotonicTime)
                    .build();
            Leaderboard cached = cache.wrap(board);
            new CacheMetrics(name, cache, cached).bindTo(registry);
            assertThat(value("leaderboard.cache.snapshot.age", "cache", name)).isNaN();
            IntStream.range(0, 10).forEach(i -> cached.top(10));
            assertThatIllegalArgumentException().isThrownBy(() -> new CacheMetrics(name, cache, board));
        }
        scrapes.add(7, SECONDS);

        String reads = "leaderboard.cache.reads";
        assertThat(value(reads, "cache", "builder", "layer", "local", "result", "hit"))
                .isEqualTo(9);
        assertThat(value(reads, "cache", "builder", "layer", "local", "result", "miss"))
                .isEqualTo(1);
        assertThat(value(reads, "cache", "builder", "layer", "shared", "result", "miss"))
                .isEqualTo(1);
        assertThat(value(reads, "cache", "borrower", "layer", "shared", "result", "hit"))
                .isEqualTo(1);
        assertThat(value("leaderboard.cache.rebuilds", "cache", "borrower")).isZero();
        assertThat(value("leaderboard.cache.snapshot.age", "cache", "builder")).isBetween(6.9, 7.1);
    }

    @Test
    void onRedisBatchesMemoryAndAnOutageShow() {
        try (RedisServer server = RedisServer.start();
                LeaderboardStore redis = RedisStore.builder()
                        .listener(listener)
                        .timeout(Duration.ofSeconds(3))
                        .connect(server.uri())) {
            for (ScoreEncoding encoding : ScoreEncoding.values()) {
                Leaderboard board =
                        Leaderboard.builder(encoding.name()).encoding(encoding).build(redis);
                new BoardMetrics(board).bindTo(registry);
                board.submitAll(members(3_000));
                double used = server.cli("keys", "*:" + encoding + ":*")
                        .lines()
                        .mapToDouble(key -> Double.parseDouble(server.cli("memory", "usage", key, "samples", "0")))
                        .sum();
                Await.until("the board is sampled", () -> total("leaderboard.shard.memory", encoding.name()) > 0);
                assertThat(total("leaderboard.shard.memory", encoding.name())).isCloseTo(used, withinPercentage(30));
            }
            var sizes = registry.get("leaderboard.batch.size").tag("board", "EXACT");
            Await.until("all batches are heard", () -> sizes.summary().totalAmount() == 3_000);
            assertThat(sizes.summary().mean()).isGreaterThan(10);

            SnapshotCache cache = SnapshotCache.builder()
                    .timeout(Duration.ofMillis(50))
                    .breaker(1, Duration.ofHours(1))
                    .build();
            Leaderboard cached = cache.wrap(Leaderboard.builder("EXACT").build(redis));
            new CacheMetrics("main", cache).bindTo(registry);
            assertThat(value("leaderboard.cache.breaker", "state", "closed")).isEqualTo(1);
            server.kill();
            assertThatThrownBy(cached::size).isInstanceOf(StoreException.class);
            assertThatThrownBy(() -> cached.top(1)).isInstanceOf(StoreException.class);
            assertThat(value("leaderboard.cache.breaker", "state", "open")).isEqualTo(1);
            assertThat(value("leaderboard.cache.degraded", "freshness", "unavailable"))
                    .isEqualTo(1);
            server.restart();
        }
    }

    @Test
    void showsAMirrorsLagSizeAndReloads() {
        Leaderboard board = Leaderboard.builder("power").build(store);
        board.submitAll(members(50));
        BoardMirror mirror = BoardMirror.builder(board).start();
        try (mirror) {
            new MirrorMetrics(mirror).bindTo(registry);
            mirror.awaitLoaded(Duration.ofSeconds(60));

            assertThat(value("leaderboard.mirror.loaded", "board", "power")).isOne();
            assertThat(value("leaderboard.mirror.lag")).isBetween(0.0, 60.0);
            assertThat(value("leaderboard.mirror.members")).isEqualTo(50);
            assertThat(value("leaderboard.mirror.memory")).isPositive().isEqualTo((double)
                    mirror.stats().memoryBytes());
            assertThat(value("leaderboard.mirror.reloads")).isZero();

            board.replaceWith(members(20).stream());
            mirror.awaitLoaded(Duration.ofSeconds(60));
            assertThat(value("leaderboard.mirror.members")).isEqualTo(20);
            assertThat(value("leaderboard.mirror.reloads")).isOne();
        }
        assertThat(value("leaderboard.mirror.loaded")).isZero();
        assertThat(value("leaderboard.mirror.lag")).isNaN();

        try (BoardMirror ofRoom = BoardMirror.builder(board.partition("room")).start()) {
            assertThatIllegalArgumentException().isThrownBy(() -> new MirrorMetrics(ofRoom));
        }
    }
}
