package io.leaderboard.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.Score;
import io.leaderboard.StoreException;
import io.leaderboard.redis.RedisStore;
import io.leaderboard.testkit.Await;
import io.leaderboard.testkit.FaultProxy;
import io.leaderboard.testkit.RedisCluster;
import io.leaderboard.testkit.RedisSentinel;
import io.leaderboard.testkit.RedisServer;
import io.micrometer.core.instrument.MeterRegistry;
import java.lang.reflect.Method;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.beans.factory.DisposableBean;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Bean;

class RedisTest {
    private static final String BOARD = """
            leaderboard:
              redis: {key-prefix: game}
              boards:
                steps: {shards: 3, cached: true}
            """;

    static class WritesAsItStops {
        @Bean
        DisposableBean lastWords(Leaderboard steps) {
            return () -> {
                for (int i = 0; i < 500; i++) {
                    var unused = steps.async().submit("last", 1);
                }
            };
        }
    }

    /** By reflection, since each Boot has its own types. */
    private static String health(ApplicationContext context) {
        try {
            Object endpoint = context.getBean("healthEndpoint");
            Object health = endpoint.getClass()
                    .getMethod("healthForPath", String[].class)
                    .invoke(endpoint, (Object) new String[] {"leaderboard"});
            Method status = health.getClass().getMethod("getStatus");
            status.setAccessible(true);
            return status.invoke(health).toString();
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("the health endpoint has changed", e);
        }
    }

    private static void assertWorks(String yaml, String uri) {
        try (var context = App.start(yaml + BOARD, App.Whole.class);
                LeaderboardStore direct = RedisStore.builder().keyPrefix("game").connect(uri)) {
            context.getBean(Leaderboard.class).submit("ann", 7);
            assertThat(Leaderboard.builder("steps").shards(3).build(direct).entry("ann"))
                    .isPresent();
        }
    }

    @Test
    void waitingForReplicasReachesTheStore() {
        try (RedisServer alone = RedisServer.start()) {
            String yaml = """
                    spring.data.redis: {host: %s, port: %d}
                    leaderboard:
                      redis: {wait-for-replicas: 2, timeout: 2s}
                      boards:
                        steps: {shards: 1}
                    """.formatted(alone.host(), alone.port());

            assertThatThrownBy(() -> App.start(yaml, App.Whole.class).close())
                    .hasStackTraceContaining("waitForReplicas is 2");
        }
    }

    @Test
    @Tag("slow")
    void usesTheApplicationsRedisReportsOnItAndStopsInOrder() {
        try (RedisServer server = RedisServer.start()) {
            server.ok("acl", "setuser", "app", "on", ">s3cret", "~*", "+@all");
            String yaml = """
                    spring.data.redis: {host: %s, port: %d, database: 3, username: app, password: s3cret}
                    management.endpoints.web.exposure.include: health
                    spring.jmx.enabled: true
                    """.formatted(server.host(), server.port());
            Leaderboard steps;
            try (var context = App.start(yaml + BOARD, App.Whole.class, WritesAsItStops.class)) {
                steps = context.getBean(Leaderboard.class);
                steps.submit("ann", 7);
                steps.top(10);
                assertThat(server.cli("client", "list")).containsPattern("db=3 .* user=app");

                MeterRegistry meters = context.getBean(MeterRegistry.class);
                assertThat(meters.get("leaderboard.writes").counter().count()).isEqualTo(1);
                assertThat(meters.get("leaderboard.shard.members").gauges()).hasSize(3);
                assertThat(meters.get("leaderboard.cache.rebuilds")
                                .functionTimer()
                                .count())
                        .isEqualTo(1);
                Await.until(
                        "the batch is heard",
                        () -> meters.find("leaderboard.batch.size").summary() != null);

                assertThat(health(context)).isEqualTo("UP");
                server.freeze();
                try {
                    assertThat(health(context)).isEqualTo("DOWN");
                } finally {
                    server.thaw();
                }
                assertThat(health(context)).isEqualTo("UP");
            }
            assertThatThrownBy(steps::size).isInstanceOf(StoreException.class).hasMessageContaining("closed");
            Await.until(
                    "its connections are gone",
                    () -> !server.cli("client", "list").contains("user=app"));
            try (LeaderboardStore direct =
                    RedisStore.builder().keyPrefix("game").connect(server.uri() + "/3")) {
                Leaderboard stored = Leaderboard.builder("steps").shards(3).build(direct);
                assertThat(stored.entry("last").orElseThrow().score().longValue())
                        .isEqualTo(500);
            }

            assertThatThrownBy(() -> App.start(yaml + BOARD.replace("3", "4"), App.Whole.class))
                    .hasStackTraceContaining("leaderboard.boards.steps: board 'steps' exists with another definition");
            assertThatThrownBy(() -> App.start(yaml.replace("s3cret", "wrong") + BOARD, App.Whole.class))
                    .hasStackTraceContaining("spring.data.redis: ");
        }
    }

    @Test
    void followsHostAndPort() {
        try (RedisServer server = RedisServer.start()) {
            assertWorks(
                    "spring.data.redis: {host: %s, port: %d}\n".formatted(server.host(), server.port()), server.uri());
        }
    }

    @Test
    @Tag("slow")
    void aSlowReplyHasTheStoresWholeTimeout() {
        try (RedisServer server = RedisServer.start();
                FaultProxy proxy = FaultProxy.to(server);
                var context = App.start("""
                        spring.data.redis: {host: 127.0.0.1, port: %d, timeout: 1s}
                        leaderboard:
                          redis: {timeout: 20s}
                          boards:
                            steps: {manual-housekeeping: true}
                        """.formatted(proxy.port()), App.Whole.class)) {
            Leaderboard steps = context.getBean(Leaderboard.class);
            steps.submit("ann", 1);
            proxy.delayReplies(Duration.ofSeconds(6));

            assertThat(steps.submit("ann", 1).score()).contains(Score.of(2));
            proxy.heal();
        }
    }

    @Test
    @Tag("slow")
    @Timeout(50) // Below Boot's default timeout.
    void passesOverASentinelThatHangs() {
        try (RedisSentinel sentinel = RedisSentinel.start();
                RedisServer hung = RedisServer.start()) {
            hung.freeze();
            String[] parts = sentinel.uri().split("//|#|\\?sentinelMasterId=", -1);
            assertWorks(
                    "spring.data.redis.sentinel: {master: %s, nodes: '%s:%d,%s'}\n"
                            .formatted(parts[2], hung.host(), hung.port(), parts[1]),
                    sentinel.uri());
        }
    }

    @Test
    void neverFallsBackToMemory() {
        assertThatThrownBy(() -> App.start(BOARD, App.Bare.class))
                .hasStackTraceContaining("leaderboard.store: redis needs one LettuceConnectionFactory");
    }

    @Test
    @Tag("slow")
    void followsClusterSettings() {
        try (RedisCluster cluster = RedisCluster.start()) {
            assertWorks(
                    "spring.data.redis.cluster.nodes: "
                            + URI.create(cluster.uri()).getAuthority() + "\n",
                    cluster.uri());
        }
    }

    @Test
    @Tag("slow")
    void followsSentinelSettings() {
        try (RedisSentinel sentinel = RedisSentinel.start()) {
            String[] parts = sentinel.uri().split("//|#|\\?sentinelMasterId=", -1);
            assertWorks(
                    "spring.data.redis.sentinel: {master: %s, nodes: '%s'}\n".formatted(parts[2], parts[1]),
                    sentinel.uri());
        }
    }

    @Test
    @Tag("slow")
    void followsAUrlAndAnSslBundle(@TempDir Path folder) {
        Path certificate = folder.resolve("server.pem");
        try (RedisServer server = RedisServer.startTls(certificate)) {
            assertWorks("""
                    spring.data.redis: {url: 'rediss://%s:%d', ssl.bundle: redis}
                    spring.ssl.bundle.pem.redis.truststore.certificate: file:%s
                    """.formatted(server.host(), server.tlsPort(), certificate), server.uri());
        }
    }
}
