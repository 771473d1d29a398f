package io.leaderboard.redis;

import static org.assertj.core.api.Assertions.assertThat;

import io.lettuce.core.RedisClient;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** A run under the profile {@code built-jar} tests what it claims to. */
@EnabledIfSystemProperty(named = "expected.lettuce", matches = ".+")
class BuiltJarTest {
    @Test
    void theStoreComesFromItsJarAndRunsOnTheLettuceThatWasAskedFor() {
        assertThat(origin(RedisStore.class)).endsWith(".jar");
        assertThat(origin(RedisClient.class))
                .endsWith("lettuce-core-" + System.getProperty("expected.lettuce") + ".jar");
    }

    private static String origin(Class<?> type) {
        return type.getProtectionDomain().getCodeSource().getLocation().getPath();
    }
}
