package io.leaderboard.league;

import static org.assertj.core.api.Assertions.assertThat;

import io.leaderboard.testkit.MovableClock;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An operator's choice of a tier holds against joining and settling, in any order. */
class SetTierTest extends Fixture {
    @Test
    void aMemberWithoutASeatJoinsTheTierAndMovesOnFromIt() {
        League league = paying().build(store);
        league.submit("ann", 1);
        clock.advance(WEEK);

        league.setTier("ann", "gold");
        league.setTier("ann", "bronze");
        league.housekeeping().run();
        league.submit("ann", 1);

        assertThat(standings(league, "ann")).isEqualTo("2025-W24/bronze/1 ann=1^");
        clock.advance(WEEK);
        assertThat(league.tierOf("ann")).isEqualTo("silver");
        league.housekeeping().run();
        assertThat(league.tierOf("ann")).isEqualTo("silver");
    }

    @ParameterizedTest
    @ValueSource(strings = {"bronze", "gold"})
    void aMemberWithASeatIsPaidThereAndTheTierReplacesItsMove(String tier) {
        League league = paying().build(store);
        league.submit("ann", 1);

        league.setTier("ann", tier);
        league.remove("ann");
        league.submit("ann", 1);

        assertThat(league.tierOf("ann")).isEqualTo("bronze");
        clock.advance(WEEK);
        league.housekeeping().run();
        assertThat(paid).containsExactly("2025-W23/bronze/1 ann");
        assertThat(league.tierOf("ann")).isEqualTo(tier);
    }

    @Test
    void anErasureForgetsIt() {
        League league = define().build(store);
        league.setTier("ann", "gold");

        league.erase(List.of("ann"));

        assertThat(league.tierOf("ann")).isEqualTo("bronze");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void atAnyStepOfJoiningItIsEitherForThisSeatOrForTheNext(boolean writeIsSlow) {
        Consumer<League> write = league -> league.submit("ann", 1);
        Consumer<League> set = league -> league.setTier("ann", "silver");

        atEachStep(league -> {}, writeIsSlow ? write : set, writeIsSlow ? set : write, league -> {
            String seated = league.cohortOf("ann").orElseThrow().tier();
            league.set("ann", seated.equals("silver") ? 1 : 0);
            clock.advance(WEEK);
            assertThat(league.tierOf("ann")).isEqualTo(seated.equals("silver") ? "gold" : "silver");
        });
    }

    @Test
    void fromAClockThatIsBehindItIsNotLostAtAnyStepOfJoining() {
        atEachStep(
                league -> clock.advance(WEEK),
                league -> league.submit("ann", 0),
                league -> define().clock(new MovableClock(MONDAY.plus(WEEK).minusSeconds(1)))
                        .build(store)
                        .setTier("ann", "gold"),
                league -> {
                    clock.advance(WEEK);
                    assertThat(league.tierOf("ann")).isEqualTo("gold");
                });
    }
}
