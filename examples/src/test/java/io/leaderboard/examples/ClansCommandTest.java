package io.leaderboard.examples;

import static org.assertj.core.api.Assertions.assertThat;

import io.leaderboard.testkit.RedisServer;
import org.junit.jupiter.api.Test;

class ClansCommandTest {
    @Test
    void theCheatAndTheRefundLeaveNoTraceInTheClansOnEitherStore() {
        try (RedisServer server = RedisServer.start()) {
            Run run = Run.of("clans", "--redis", server.uri());

            assertThat(run.exitCode()).as(run.err()).isZero();
            assertThat(standings(run, "After the refund")).isEqualTo(standings(run, "After the games"));
            assertThat(standings(run, "With the purchase and a forged score")).startsWith("[#1 blue 8");
            assertThat(standings(run, "With the forged score revoked")).startsWith("[#1 green");
            assertThat(run.out())
                    .containsSubsequence("match-666 [77777]", "DUPLICATE", "Paid for S1: #1", "Paid for S1: #3")
                    .isEqualTo(Run.of("clans").out());
            assertThat(server.cli("DBSIZE")).isEqualTo("0");
        }
    }

    private static String standings(Run run, String when) {
        return run.out()
                .lines()
                .filter(line -> line.startsWith(when + ": "))
                .map(line -> line.substring(when.length() + 2))
                .findFirst()
                .orElseThrow();
    }
}
