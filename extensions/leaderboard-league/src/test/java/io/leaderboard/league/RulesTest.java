package io.leaderboard.league;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.leaderboard.DefinitionConflictException;
import io.leaderboard.league.internal.SeatPlans;
import io.leaderboard.testkit.MovableClock;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Who moves, and how the rules change. {@link ModelTest} mixes these on both stores. */
class RulesTest extends Fixture {
    @Test
    void nobodyGoesUpWithNothingOrWithLessThanTheMinimum() {
        League league = define().promote(3).build(store);
        league.submit("ann", 1);
        league.submit("bob", 0);
        league.submit("cyd", -1);
        assertThat(standings(league, "ann")).isEqualTo("2025-W23/bronze/1 ann=1^ bob=0 cyd=-1");

        define().promote(3).minimumScore(10).build(store);
        clock.advance(WEEK);
        league.submit("bob", 10);
        league.submit("cyd", 9);

        assertThat(standings(league, "bob")).isEqualTo("2025-W24/bronze/1 bob=10^ cyd=9");
    }

    @Test
    void eachTierHasItsMoves() {
        League league = define().cohortSize(6)
                .promote("bronze", 4)
                .promote("silver", 2)
                .demote("silver", 3)
                .build(store);
        playInOrder(league, "a", "b", "c", "d", "e", "f", "g", "h", "i");
        assertThat(standings(league, "a")).endsWith("a=100^ b=99^ c=98^ d=97^ e=96 f=95");

        clock.advance(WEEK);
        playInOrder(league, "a", "b", "c", "d", "g", "h");

        assertThat(standings(league, "a")).isEqualTo("2025-W24/silver/1 a=100^ b=99^ c=98 d=97v g=96v h=95v");
    }

    @Test
    void oldAndNewInstancesGoByTheRulesOfThePeriodWhoeverStartsLast() {
        League old = paying().build(store);
        clock.advance(Duration.ofDays(1));
        League changed = paying().cohortSize(4).promote(2).build(store);
        League restarted = paying().build(store);

        playInOrder(changed, "a", "b", "c", "d");
        assertThat(standings(changed, "a")).isEqualTo("2025-W23/bronze/1 a=100^ b=99 c=98");
        clock.advance(WEEK);
        playInOrder(restarted, "b", "c", "e", "f");

        assertThat(standings(old, "b")).isEqualTo("2025-W24/bronze/1 b=100^ c=99^ e=98 f=97");
        clock.advance(WEEK);
        old.housekeeping().run();
        assertThat(Stream.of("a", "b", "c", "e").map(old::tierOf))
                .containsExactly("silver", "silver", "silver", "bronze");
    }

    @Test
    void aHigherVersionGoesBackToEarlierRulesAndNoLowerOneReplacesThem() {
        League league = define().build(store);
        define().promote(2).build(store);
        define().rulesVersion(1).build(store);
        define().promote(3).build(store);

        clock.advance(WEEK);
        playInOrder(league, "a", "b", "c");

        assertThat(standings(league, "a")).endsWith("a=100^ b=99 c=98");
    }

    @Test
    void aNewTierIsReachedFromThePeriodAfterTheChange() {
        League old = define().tiers("bronze").build(store);
        old.submit("ann", 1);
        League changed = define().tiers("bronze", "silver").build(store);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> changed.setTier("ann", "silver"))
                .withMessageContaining("[bronze] in period 2025-W23");

        clock.advance(WEEK);
        old.submit("ann", 1);
        assertThat(standings(old, "ann")).isEqualTo("2025-W24/bronze/1 ann=1^");
        clock.advance(WEEK);

        assertThat(define().tiers("bronze").build(store).tierOf("ann")).isEqualTo("silver");
    }

    @Test
    void aChangeFromAClockThatIsBehindLeavesThePeriodThatHasBegunAlone() {
        League league = define().build(store);
        clock.advance(WEEK);
        playInOrder(league, "a", "b");

        define().promote(3)
                .clock(new MovableClock(MONDAY.plus(WEEK).minusSeconds(5)))
                .build(store);

        assertThat(standings(league, "a")).endsWith("a=100^ b=99");
        clock.advance(WEEK);
        playInOrder(league, "b", "c");
        assertThat(standings(league, "b")).isEqualTo("2025-W25/bronze/1 b=100^ c=99^");
    }

    @Test
    void aChangeAtAnyStepOfAPeriodsFirstWriteGivesItOneSetOfRules() {
        Set<String> seen = new HashSet<>();
        atEachStep(
                league -> clock.advance(WEEK),
                league -> league.submit("a", 200),
                league -> define().cohortSize(2)
                        .promote(2)
                        .clock(new MovableClock(MONDAY.plus(WEEK).minusSeconds(1)))
                        .build(store),
                league -> {
                    playInOrder(league, "b", "c");
                    String shown = standings(league, "a");
                    seen.add(shown);
                    clock.advance(WEEK);
                    league.housekeeping().run();
                    assertThat(league.tierOf("b")).isEqualTo(shown.contains("b=100^") ? "silver" : "bronze");
                });

        assertThat(seen)
                .containsExactlyInAnyOrder("2025-W24/bronze/1 a=200^ b=100^", "2025-W24/bronze/1 a=200^ b=100 c=99");
    }

    @ParameterizedTest
    @ValueSource(strings = {"wood,bronze,silver,gold", "bronze,silver", "bronze,steel,gold"})
    void tiersCannotBeInsertedRemovedOrRenamed(String tiers) {
        define().build(store);

        assertThatThrownBy(() -> define().tiers(tiers.split(",", -1)).build(store))
                .isInstanceOf(DefinitionConflictException.class)
                .hasMessageContainingAll("[bronze, silver, gold]", "above the highest");
    }

    @Test
    void badRulesAreRefused() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> define().minimumScore(0))
                .withMessageContaining("minimumScore");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> define().demote("tin", 1).build(store))
                .withMessageContaining("demote names the tier 'tin'");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> define().demote("silver", 3).build(store))
                .withMessageContaining("1 and 3 in the tier 'silver'");
        assertThat(store.boards()).isEmpty();
    }

    @Test
    void rulesWithAnUnknownSettingAreRefused() {
        define().build(store);
        new SeatPlans(scores())
                .records()
                .putIfAbsent("rules:later", "1 tiers=bronze;cohortSize=3;promote=1;demote=0;luck=7")
                .join();

        assertThatThrownBy(() -> define().build(store)).hasMessageContaining("rules of a league cannot be read");
    }

    @Test
    void aPeriodThatBeganWithoutAMinimumEndsWithout() {
        new SeatPlans(scores())
                .records()
                .putIfAbsent("ladder", "tiers=bronze,silver,gold;cohortSize=3;promote=1;demote=0")
                .join();
        League league = define().build(store);

        league.submit("ann", 0);
        clock.advance(WEEK);
        league.submit("ann", 0);

        assertThat(standings(league, "ann")).isEqualTo("2025-W24/silver/1 ann=0");
    }
}
