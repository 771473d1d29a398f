package io.leaderboard.examples;

import static org.assertj.core.api.Assertions.assertThat;

import io.leaderboard.testkit.RedisServer;
import org.junit.jupiter.api.Test;

class MirrorCommandTest {
    @Test
    void showsTheRateAndLeavesNothingOnRedis() {
        try (RedisServer server = RedisServer.start()) {
            Run run =
                    Run.of("mirror", "--members", "1200", "--seconds", "1", "--threads", "1", "--redis", server.uri());

            assertThat(run.exitCode()).as(run.err()).isZero();
            assertThat(run.out())
                    .contains("Filled 1,200 members on Redis", "The mirror loaded 1,200 members")
                    .containsPattern("\n +1 +[1-9][\\d,]* +[1-9][\\d,]* +\\d+\n")
                    .containsPattern("ranks player600 at ([\\d,]+)\\. The store alone says \\1, give or take 0");
            assertThat(server.cli("keys", "*")).isBlank();
        }
    }

    @Test
    void refusesABadNumberBeforeItFillsAnything() {
        Run run = Run.of("mirror", "--members", "0");

        assertThat(run.exitCode()).isOne();
        assertThat(run.err()).contains("--members must be from 1 to");
        assertThat(run.out()).isEmpty();
    }
}
