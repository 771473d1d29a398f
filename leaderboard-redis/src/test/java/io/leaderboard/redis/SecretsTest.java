package io.leaderboard.redis;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.StoreException;
import io.leaderboard.testkit.RedisServer;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.time.Duration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.slf4j.LoggerFactory;

/** No password reaches a log, a message or a cause. */
@Timeout(120)
class SecretsTest {
    private static final String SECRET = "Xyzzy42";

    private final PrintStream standardError = System.err;
    private final ByteArrayOutputStream output = new ByteArrayOutputStream();

    @BeforeEach
    void captureTheLog() {
        System.setErr(new PrintStream(output, true, UTF_8));
    }

    @AfterEach
    void checkTheLog() {
        System.setErr(standardError);
        assertThat(output.toString(UTF_8)).isNotEmpty().doesNotContain(SECRET);
    }

    private void logFailure(Class<? extends Throwable> expected, Runnable call) {
        Throwable failure = catchThrowable(call::run);
        assertThat(failure).isInstanceOf(expected);
        LoggerFactory.getLogger(getClass()).error("as an application would log it", failure);
    }

    @Test
    void notWhenItIsWrongOrTheServerIsDown() {
        try (RedisServer server = RedisServer.start("--requirepass", "another")) {
            String uri = server.uri().replace("//", "//default:" + SECRET + "@");
            logFailure(StoreException.class, () -> RedisStore.connect(uri));
            logFailure(StoreException.class, () -> RedisStore.builder().connectCluster(uri));
            server.kill();
            logFailure(StoreException.class, () -> RedisStore.connect(uri));
            logFailure(StoreException.class, () -> RedisStore.builder().connectCluster(uri));
            logFailure(
                    StoreException.class,
                    () -> RedisStore.connect(uri.replace("redis:", "redis-sentinel:") + "?sentinelMasterId=boards"));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"redis://:%s x@", "redis://:%s%%@", "redis://:%s^@", "ftp://:%s@", "%s@"})
    void notWhenTheUriIsMalformed(String start) {
        String uri = RedisServer.shared().uri().replace("redis://", start.formatted(SECRET));

        logFailure(IllegalArgumentException.class, () -> RedisStore.connect(uri));
        logFailure(IllegalArgumentException.class, () -> RedisStore.builder().connectCluster(uri));
    }

    @Test
    void notWhenTheConnectionIsLostOrThePasswordChanges() {
        try (RedisServer server = RedisServer.start("--requirepass", SECRET);
                LeaderboardStore store = RedisStore.builder()
                        .timeout(Duration.ofSeconds(1))
                        .connect(server.uri().replace("//", "//:" + SECRET + "@"))) {
            Leaderboard board = Leaderboard.builder("steps").build(store);
            LoggerFactory.getLogger(getClass()).error("{} {}", store, board);
            server.ok("CONFIG", "SET", "requirepass", "another");
            assertThat(server.cli("-a", "another", "CLIENT", "KILL", "TYPE", "normal"))
                    .isEqualTo("1");

            logFailure(StoreException.class, () -> board.submit("ann", 1));
        }
    }
}
