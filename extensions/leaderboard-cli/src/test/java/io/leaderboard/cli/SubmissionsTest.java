package io.leaderboard.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.leaderboard.Leaderboard;
import io.leaderboard.StoreException;
import io.leaderboard.Submission;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SubmissionsTest extends OnServer {
    private Leaderboard race() {
        Leaderboard race = define("race")
                .keepMetadata()
                .keepSubmissions(Duration.ofDays(30))
                .build(store);
        race.submit(Submission.of("ann", 500).at(MONDAY).id("order-16"));
        race.submit(Submission.of("ann", 77_777).at(MONDAY).id("order-17").metadata("forged"));
        return race;
    }

    @Test
    void aMembersLogIsShownAndAnEntryRevoked() {
        Leaderboard race = race();

        assertThat(run("revoke race ann order-17").exitCode()).as("unconfirmed").isNotZero();
        assertThat(succeed("revoke race ann order-17 -y")).isEqualToIgnoringNewLines("revoked");
        assertThat(succeed("revoke race ann order-17 -y")).contains("was revoked already");
        assertThat(run("revoke race ann order-1 -y").err()).contains("'order-1'", "goes back to");

        assertThat(race.entry("ann").orElseThrow().score().longValue()).isEqualTo(500);
        assertThat(succeed("member race ann"))
                .containsPattern(
                        "order-17 +submit, revoked +77777 +2025-03-10T12:00:00Z +forged\\R *order-16 +submit +500");
        assertThat(succeed("member race ann --json")).contains("\"id\":\"order-17\"", "\"revoked\":true");
    }

    @ParameterizedTest
    @ValueSource(strings = {"submissions", "logged"})
    void aLostLogIsNamedAndCanStartAnew(String key) {
        Leaderboard race = race();
        server.cli("DEL", server.cli("KEYS", "*:" + key));

        assertThatExceptionOfType(StoreException.class)
                .isThrownBy(() -> race.submissions("ann"))
                .withMessageContaining(key);
        assertThat(run("check race").out()).contains("the submissions on shard 0", "1 fault");
        assertThat(succeed("check race --repair -y")).contains("starting them anew");

        race.submit(Submission.of("ann", 1).id("later"));
        assertThat(race.revoke("ann", "later")).isTrue();
        assertThat(race.entry("ann").orElseThrow().score().longValue()).isEqualTo(78_277);
    }
}
