package io.leaderboard.league;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.leaderboard.Outcome;
import io.leaderboard.Rejection;
import io.leaderboard.Submission;
import io.leaderboard.league.internal.SeatPlans;
import io.leaderboard.testkit.RedisServer;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** After Redis has lost data, nobody is paid or moved until the loss is accepted. */
@Timeout(120)
class LossTest extends Fixture {
    @AutoClose
    private final RedisServer server = RedisServer.start();

    private League league;

    @BeforeEach
    void play() {
        useRedis(server);
        league = paying().build(store);
        league.submit("ann", 9);
        league.submit("bob", 1);
        clock.advance(Duration.ofDays(6));
    }

    @Test
    void aWeekThatLostItsScoresIsRepairedAfterItsEndAndThenPaid() {
        server.ok("FLUSHALL");
        league.submit("bob", 1);
        clock.advance(Duration.ofDays(2));

        assertThat(league.tierOf("bob")).isEqualTo("bronze");
        assertThat(paying().build(store).tierOf("bob")).isEqualTo("bronze");
        assertThat(league.submit("cyd", 1).outcome()).isEqualTo(Outcome.APPLIED);
        assertThatThrownBy(league.housekeeping()::run).hasMessageContaining("accept-loss");
        assertThatThrownBy(league::delete).hasMessageContaining("accept-loss");
        assertThat(paid).isEmpty();

        assertThat(league.submit(Submission.of("ann", 9).at(MONDAY)).outcome()).isEqualTo(Outcome.APPLIED);
        league.housekeeping().forgetLostShards();

        assertThat(league.tierOf("ann")).isEqualTo("silver");
        assertThat(league.submit(Submission.of("bob", 99).at(MONDAY)).rejection())
                .contains(Rejection.PERIOD_CLOSED);
        league.housekeeping().run();
        assertThat(paid).containsExactly("2025-W23/bronze/1 ann", "2025-W23/bronze/1 bob");
    }

    @Test
    void lostTiersHoldTheLeagueToo() {
        server.cli("KEYS", "*}:league-tiers*").lines().forEach(key -> server.cli("DEL", key));
        clock.advance(Duration.ofDays(2));

        assertThatThrownBy(league.housekeeping()::run).hasMessageContaining("league-tiers:weekly");
        assertThat(paid).isEmpty();

        league.housekeeping().forgetLostShards();
        league.housekeeping().run();
        assertThat(paid).hasSize(2);
        assertThat(league.tierOf("ann")).isEqualTo("silver");
    }

    @Test
    void membersWhoPlayOnBeforeTheLossIsAcceptedMissNoMove() {
        server.ok("FLUSHALL");
        league.submit("bob", 1);
        for (int week = 0; week < 2; week++) {
            clock.advance(WEEK);
            league.submit("ann", 1);
            league.submit("ann", 1);
            league.submit("bob", 5);
        }
        league.submit(Submission.of("ann", 9).at(MONDAY));
        assertThat(new SeatPlans(scores()).withLostSeats()).isEmpty();

        league.housekeeping().forgetLostShards();
        league.housekeeping().run();

        assertThat(paid)
                .containsExactly(
                        "2025-W23/bronze/1 ann",
                        "2025-W23/bronze/1 bob",
                        "2025-W24/bronze/1 bob",
                        "2025-W24/silver/1 ann");
        assertThat(league.cohortOf("bob").orElseThrow().tier()).isEqualTo("silver");
        Cohort anns = league.cohortOf("ann").orElseThrow();
        assertThat(anns.tier()).isEqualTo("gold");
        assertThat(anns.ranking().top(3).entries()).hasToString("[#1 ann 2]");
    }

    @Test
    void anAcceptedLossExcusesNoLaterLossOfSeats() {
        league.housekeeping().forgetLostShards();
        server.cli("DEL", seatsKey());
        league.submit("bob", 1);
        clock.advance(Duration.ofDays(2));

        assertThatThrownBy(league.housekeeping()::run).hasMessageContaining("lost the seats of 1 members");
        assertThat(paid).isEmpty();
    }

    @Test
    void nobodyMovesByLostSeatsAndEverybodyOnceTheyAreRestored() {
        String seats = seatsKey();
        server.ok("RENAME", seats, "backup");
        league.submit("bob", 1);
        clock.advance(Duration.ofDays(2));

        assertThat(league.tierOf("bob")).isEqualTo("bronze");
        league.submit("ann", 1);
        league.submit("bob", 1);
        clock.advance(WEEK);
        league.submit("ann", 1);
        assertThatThrownBy(league.housekeeping()::run).hasMessageContaining("lost the seats of 1 members");

        server.ok("RENAME", "backup", seats);
        league.housekeeping().run();

        assertThat(paid)
                .containsExactly(
                        "2025-W23/bronze/1 ann",
                        "2025-W23/bronze/1 bob",
                        "2025-W24/bronze/1 bob",
                        "2025-W24/silver/1 ann");
        assertThat(league.cohortOf("ann").orElseThrow().tier()).isEqualTo("gold");
    }

    @ParameterizedTest
    @ValueSource(strings = {"*", "*{board:league%3Aweekly:1}"})
    void erasingAndDeletingReachSeatsWhoseListWasLost(String lostKeys) {
        server.cli("KEYS", lostKeys).lines().forEach(key -> server.cli("DEL", key));
        league.submit("bob", 1);
        league.submit("ann", 1);

        league.erase(List.of("ann"));
        assertThat(server.cli("HGETALL", seatsKey())).contains("bob").doesNotContain("ann");
        league.housekeeping().forgetLostShards();
        league.delete();

        assertThat(server.cli("KEYS", "*")).isEqualTo(prefix + ":{boards}");
    }

    private String seatsKey() {
        return server.cli("KEYS", prefix + ":*:seats");
    }
}
