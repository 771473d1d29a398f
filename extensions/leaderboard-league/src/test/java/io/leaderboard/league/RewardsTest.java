package io.leaderboard.league;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Each cohort is paid once, under a key of its own. */
class RewardsTest extends Fixture {
    @Test
    void aNewHandlerGetsNoWeekThatEndedBeforeIt() {
        define().build(store).submit("ann", 1);
        clock.advance(WEEK.plusSeconds(1));

        League league = paying().build(store);
        league.submit("ann", 1);
        clock.advance(WEEK);
        league.housekeeping().run();

        assertThat(paid).containsExactly("2025-W24/silver/1 ann");
    }

    @Test
    void aLeagueThatIsMadeAgainHasNewKeys() {
        List<String> shown = new ArrayList<>();
        for (int life = 0; life < 3; life++) {
            clock.set(MONDAY);
            League league = paying().build(store);
            league.submit("ann", 1);
            shown.add(define().build(store).cohortOf("ann").orElseThrow().id() + " ann");
            clock.advance(WEEK);
            league.housekeeping().run();
            league.delete();
        }

        assertThat(paid).isEqualTo(shown).doesNotHaveDuplicates().startsWith("2025-W23/bronze/1 ann");
    }

    @Test
    void aDeletionFirstSettlesTheWeeksThatHaveEnded() {
        League league = paying().build(store);
        league.submit("ann", 1);
        clock.advance(WEEK);

        league.delete();

        assertThat(paid).containsExactly("2025-W23/bronze/1 ann");
        assertThat(store.boards()).isEmpty();
    }

    @Test
    void aDeletionThatCannotSettleChangesNothing() {
        League league = paying().build(store);
        league.submit("ann", 1);
        clock.advance(WEEK);

        assertThatThrownBy(define().build(store)::delete).hasMessageContainingAll("was not deleted", "'pay'");

        league.housekeeping().run();
        assertThat(paid).containsExactly("2025-W23/bronze/1 ann");
        assertThat(league.tierOf("ann")).isEqualTo("silver");
    }
}
