package io.leaderboard.league;

import static org.assertj.core.api.Assertions.assertThat;

import io.leaderboard.BoardChange;
import io.leaderboard.Leaderboard;
import io.leaderboard.Outcome;
import io.leaderboard.Reset;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An operator moves a season's end, and an instance that has been idle since then gets the next call. */
class MovedSeasonEndTest extends Fixture {
    private static final Reset.Seasons FIRST = Reset.season("S1", day(0), day(14));

    private static Instant day(int number) {
        return MONDAY.plus(Duration.ofDays(number));
    }

    @Override
    LeagueBuilder define() {
        return super.define().reset(FIRST);
    }

    private void moveEndTo(Instant end) {
        BoardChange.of(Leaderboard.builder("league:weekly")
                        .resets(FIRST)
                        .clock(clock)
                        .manualHousekeeping()
                        .build(store))
                .seasonEnd("S1", end)
                .run();
    }

    private League startNextSeasonEarly() {
        moveEndTo(day(7));
        League later = paying().reset(Reset.season("S2", day(7), day(21))).build(store);
        clock.set(day(8));
        return later;
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aLongerSeasonIsNotClosedAtItsOldEnd(boolean onRedis) {
        useRedisIf(onRedis);
        League idle = paying().build(store);
        playInOrder(idle, "ann", "bob");
        moveEndTo(day(21));
        clock.set(day(14));

        assertThat(idle.tierOf("ann")).isEqualTo("bronze");
        assertThat(idle.submit("bob", 5).outcome()).isEqualTo(Outcome.APPLIED);
        assertThat(standings(idle, "ann")).isEqualTo("S1/bronze/1 bob=104^ ann=100");
    }

    @Test
    void aLongerSeasonKeepsItsCohorts() {
        League idle = paying().build(store);
        idle.submit("ann", 1);
        moveEndTo(day(21));
        clock.set(day(14));

        assertThat(idle.cohortOf("ann")).isPresent();
    }

    @ParameterizedTest
    @ValueSource(strings = {"ann", "new"})
    void aScoreThatGoesToTheNextSeasonGetsItsSeatThere(String member) {
        League idle = paying().build(store);
        idle.submit("ann", 1);
        League later = startNextSeasonEarly();

        assertThat(idle.submit(member, 5).outcome()).isEqualTo(Outcome.APPLIED);

        clock.set(day(21));
        later.housekeeping().run();
        assertThat(paid)
                .containsExactly("S1/bronze/1 ann", member.equals("ann") ? "S2/silver/1 ann" : "S2/bronze/1 new");
    }

    @Test
    void aShorterSeasonsMovesHoldAtItsNewEnd() {
        League idle = paying().build(store);
        idle.submit("ann", 1);
        moveEndTo(day(7));
        clock.set(day(7));

        assertThat(idle.tierOf("ann")).isEqualTo("silver");
        assertThat(idle.cohortOf("ann")).isEmpty();
    }

    @Test
    void aScoreThatRacesWithAnEarlierEndIsPaidWhereItCounts() {
        atEachStep(
                league -> {
                    league.submit("ann", 1);
                    clock.set(day(8));
                },
                league -> league.submit("bob", 5),
                league -> startNextSeasonEarly(),
                league -> {
                    Leaderboard scores = Leaderboard.open(store, "league:weekly");
                    boolean inFirst = scores.periodAt(day(0)).entry("bob").isPresent();
                    clock.set(day(21));
                    league.housekeeping().run();
                    assertThat(paid)
                            .containsExactlyInAnyOrder(
                                    "S1/bronze/1 ann", inFirst ? "S1/bronze/1 bob" : "S2/bronze/1 bob");
                });
    }

    @Test
    void aCorrectionGoesToTheNextSeason() {
        League idle = paying().build(store);
        idle.submit("ann", 1);
        League later = startNextSeasonEarly();

        assertThat(idle.set("ann", 5).outcome()).isEqualTo(Outcome.APPLIED);
        assertThat(standings(later, "ann")).isEqualTo("S2/silver/1 ann=5^");
    }

    @Test
    void aRemovalGoesToTheNextSeason() {
        League idle = paying().build(store);
        idle.submit("ann", 1);
        League later = startNextSeasonEarly();
        later.submit("ann", 5);

        assertThat(idle.remove("ann")).isTrue();
        assertThat(standings(later, "ann")).isEqualTo("S2/silver/1");
    }
}
