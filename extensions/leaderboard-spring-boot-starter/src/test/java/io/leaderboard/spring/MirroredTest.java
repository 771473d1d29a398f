package io.leaderboard.spring;

import static java.time.ZoneOffset.UTC;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import io.leaderboard.Freshness;
import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.Reset;
import io.leaderboard.Submission;
import io.leaderboard.cache.BoardMirror;
import io.leaderboard.cache.SnapshotCache;
import io.leaderboard.ingest.Action;
import io.leaderboard.ingest.Pipeline;
import io.leaderboard.redis.RedisStore;
import io.leaderboard.testkit.Await;
import io.leaderboard.testkit.FaultProxy;
import io.leaderboard.testkit.MovableClock;
import io.leaderboard.testkit.RedisServer;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Duration;
import java.time.Instant;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.springframework.context.annotation.Bean;

class MirroredTest {
    private static final Duration PATIENCE = Duration.ofSeconds(60);
    private static final Instant NOON = Instant.parse("2025-02-05T12:00:00Z");

    static class User {
        @Bean
        MeterRegistry registry() {
            return new SimpleMeterRegistry();
        }

        @Bean
        BoardCustomizer clock() {
            return (board, builder) -> builder.clock(new MovableClock(NOON));
        }
    }

    @Test
    void aMirroredBoardCombinesWithTheCacheAndAPipelineAndIsClosedWithTheContext() {
        BoardMirror mirror;
        try (var context = App.inMemory("""
                boards:
                  hot:
                    resets: [{every: never}, {every: day, zone: UTC}, {every: month, zone: UTC}]
                    cached: true
                    mirrored: true
                    mirror: {max-memory: 16MB, views: [{every: day, zone: UTC}]}
                pipelines: {hot: {rules: hot = LIKE * 3}}
                """, App.Bare.class, User.class)) {
            Leaderboard hot = context.getBean(Leaderboard.class);
            SnapshotCache cache = context.getBean(SnapshotCache.class);
            mirror = context.getBean("hotMirror", BoardMirror.class);
            mirror.awaitLoaded(PATIENCE);
            assertThat(hot.top(5).entries()).isEmpty();

            context.getBean(Pipeline.class)
                    .submit(Action.of("LIKE", "post").actor("ann").at(NOON));
            mirror.awaitLoaded(PATIENCE);

            assertThat(hot.top(5).entries()).hasSize(1);
            assertThat(hot.view(Reset.daily(UTC)).top(5).entries()).hasSize(1);
            assertThat(cache.stats().rebuilds()).isZero();
            assertThat(hot.view(Reset.monthly(UTC)).top(5).entries()).hasSize(1);
            assertThat(cache.stats().rebuilds()).isOne();
            assertThat(context.getBean(MeterRegistry.class)
                            .get("leaderboard.mirror.members")
                            .tag("board", "hot")
                            .gauge()
                            .value())
                    .isEqualTo(2);
            assertThat(App.health(context))
                    .startsWith("UP")
                    .containsPattern("mirror of hot=loaded, \\d+ ms behind, 2 members");
        }
        assertThatIllegalStateException().isThrownBy(() -> mirror.awaitLoaded(PATIENCE));
    }

    @Test
    void oneSettingMirrorsEveryBoardThatDoesNotSayOtherwise() {
        try (var context =
                App.inMemory("mirrored: true\nboards: {a: {shards: 1}, b: {mirrored: false}}", App.Bare.class)) {
            assertThat(context.getBeansOfType(BoardMirror.class)).containsOnlyKeys("aMirror");
            assertThat(context.getBean("b", Leaderboard.class).top(1).freshness())
                    .isEqualTo(Freshness.LIVE);
        }
    }

    @Test
    void aMirrorThatDoesNotFitLeavesTheInstanceUpAndSaysWhy() {
        try (var context = App.inMemory("boards: {a: {mirrored: true, mirror.max-memory: 1B}}", App.Bare.class)) {
            Leaderboard board = context.getBean(Leaderboard.class);
            board.submit("ann", 1);
            Await.until("the mirror gives up", () -> App.health(context).contains("maxMemory"));

            assertThat(App.health(context)).startsWith("UP").contains("mirror of a=not loaded", "needs about");
            assertThat(board.top(1).entries()).hasSize(1);
        }
    }

    @Test
    @Tag("slow")
    void theStartDoesNotWaitForTheLoadAndAnOutageLeavesALoadedInstanceUp() {
        try (RedisServer server = RedisServer.start();
                FaultProxy proxy = FaultProxy.to(server);
                LeaderboardStore direct = RedisStore.builder().connect(server.uri())) {
            Leaderboard.builder("a")
                    .build(direct)
                    .submitAll(IntStream.range(0, 20_000)
                            .mapToObj(i -> Submission.of("m" + i, i))
                            .toList());
            // The load takes dozens of calls, and so is far from done when the start is.
            proxy.delayReplies(Duration.ofMillis(300));
            try (var context = App.start("""
                    spring.data.redis: {host: 127.0.0.1, port: %d}
                    leaderboard.boards.a: {mirrored: true, manual-housekeeping: true}
                    """.formatted(proxy.port()), App.Bare.class, App.bootRedis())) {
                Leaderboard board = context.getBean(Leaderboard.class);
                assertThat(App.health(context)).startsWith("UP").contains("mirror of a=loading");
                assertThat(board.top(1).freshness()).isEqualTo(Freshness.LIVE);
                proxy.heal();
                BoardMirror mirror = context.getBean(BoardMirror.class);
                mirror.awaitLoaded(PATIENCE);

                proxy.goDown();
                Await.until(
                        "the mirror meets the outage",
                        () -> mirror.stats().failure().isPresent());

                assertThat(App.health(context))
                        .startsWith("UP")
                        .doesNotContain("a=UP")
                        .containsPattern("mirror of a=loaded, \\d+ ms behind, 20000 members: \\w");
                assertThat(board.page(1, 5, "m0").ownEntry().orElseThrow().rank())
                        .isEqualTo(20_000);
                mirror.close();
                assertThat(App.health(context)).startsWith("DOWN");
                proxy.heal();
            }
        }
    }
}
