package io.leaderboard.examples;

import static org.assertj.core.api.Assertions.assertThat;

import io.leaderboard.testkit.RedisServer;
import org.junit.jupiter.api.Test;

class SeasonTest {
    @Test
    void quartzPaysEachRewardOnceThoughTheHandlerFails() {
        Run run = Run.of("season", "--redis", RedisServer.shared().uri());

        assertThat(run.exitCode()).as(run.err()).isZero();
        assertThat(run.out()).containsSubsequence("PERIOD_CLOSED", "the handler fails", "has been paid already");
        assertThat(run.out().lines().filter(line -> line.endsWith("coins")))
                .hasSize(9)
                .doesNotHaveDuplicates();
    }
}
