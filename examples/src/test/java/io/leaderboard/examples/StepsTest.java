package io.leaderboard.examples;

import static org.assertj.core.api.Assertions.assertThat;

import io.leaderboard.testkit.RedisServer;
import org.junit.jupiter.api.Test;

class StepsTest {
    @Test
    void showsFriendsAndAWeekOfHistory() {
        Run run = Run.of("steps", "--redis", RedisServer.shared().uri());

        assertThat(run.exitCode()).as(run.err()).isZero();
        assertThat(run.out()).containsSubsequence("friends", "walker-861", "last seven days", "winner", "best rank");
        assertThat(run.out().lines().filter(line -> line.matches("\\d{4}-\\d\\d-\\d\\d +\\d+ +\\d+ +[1-5]")))
                .hasSize(7);
        assertThat(run.out().lines().filter(line -> line.matches("\\d{4}-\\d\\d-\\d\\d +walker-\\d+ +21\\d{3}")))
                .hasSize(7);
    }
}
