package io.leaderboard.spring;

import static org.assertj.core.api.Assertions.assertThat;

import io.leaderboard.Leaderboard;
import io.leaderboard.testkit.Await;
import io.leaderboard.testkit.RedisServer;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.lang.reflect.Method;
import org.junit.jupiter.api.Test;
import org.springframework.context.ApplicationContext;

class UnprotectedWritesTest {
    /** The health types differ between the versions of Boot. */
    private static String health(ApplicationContext context) throws ReflectiveOperationException {
        Object indicator = context.getBean("leaderboardHealthIndicator");
        Method health = indicator.getClass().getMethod("health");
        health.setAccessible(true);
        return health.invoke(indicator).toString();
    }

    @Test
    void theMetricAndTheHealthCheckShowThatTheOnlyReplicaHasDied() throws ReflectiveOperationException {
        try (RedisServer primary = RedisServer.start();
                RedisServer replica = primary.startReplica();
                var context = App.start(
                        "spring.data.redis: {host: %s, port: %d}\nleaderboard.boards.steps.shards: 1\n"
                                .formatted(primary.host(), primary.port()),
                        App.Bare.class,
                        App.bootRedis(),
                        SimpleMeterRegistry.class)) {
            Gauge unprotected = context.getBean(MeterRegistry.class)
                    .get("leaderboard.unprotected.primaries")
                    .gauge();
            assertThat(unprotected.value()).isZero();
            assertThat(health(context)).doesNotContain("unprotected");

            replica.kill();
            context.getBean(Leaderboard.class).submit("ann", 1);

            assertThat(health(context)).startsWith("UP").contains("unprotected", ":" + primary.port());
            Await.until("the metric has risen", () -> unprotected.value() == 1);
        }
    }
}
