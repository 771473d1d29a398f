package io.leaderboard.examples;

import static org.assertj.core.api.Assertions.assertThat;

import io.leaderboard.testkit.RedisServer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class LeagueCommandTest {
    @Test
    @Tag("slow")
    void playersMoveBetweenTiersAlikeOnBothStoresAndNoKeyIsLeft() {
        try (RedisServer server = RedisServer.start()) {
            Run run = Run.of("league", "--redis", server.uri());

            assertThat(run.exitCode()).as(run.err()).isZero();
            assertThat(run.out())
                    .containsSubsequence("2025-W23/bronze", "PROMOTED", "DEMOTED", "2025-W28/gold/")
                    .isEqualTo(Run.of("league").out());
            assertThat(server.cli("DBSIZE")).isEqualTo("0");
        }
    }
}
