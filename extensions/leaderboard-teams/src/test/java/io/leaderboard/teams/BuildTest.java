package io.leaderboard.teams;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.leaderboard.BoardChange;
import io.leaderboard.DefinitionConflictException;
import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardBuilder;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.Reset;
import io.leaderboard.SortOrder;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.List;
import org.junit.jupiter.api.Test;

class BuildTest extends Fixture {
    BuildTest() {
        super(StoreKind.MEMORY);
    }

    @Test
    void aBoardWhoseTeamsCannotBeRightIsRefusedWithTheCause() {
        assertRefused(board().halfLife(DAY), "halfLife");
        assertRefused(board().keepBest(10), "keepBest");
        assertRefused(board().order(SortOrder.LOWEST_FIRST), "LOWEST_FIRST");
        assertRefused(Leaderboard.builder("players").resets(DAILY), "closeAfter");
        assertRefused(
                board().resets(Reset.hourly(ZoneOffset.UTC)).closeAfter(Duration.ofDays(5)), "more than 100 periods");

        Leaderboard players = board().build(store);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> clansOf(players.partition("eu")).build(store))
                .withMessageContaining("partitions");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> clansOf(players).build(emptyStore()))
                .withMessageContaining("another store");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Teams.builder("a/b", players))
                .withMessageContaining("slash");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Teams.builder("x".repeat(240), players).build(store))
                .withMessageContaining("256 bytes");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> clansOf(players).maxMembers(10_001))
                .withMessageContaining("maxMembers");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> clansOf(players).countBest(0))
                .withMessageContaining("countBest");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Leaderboard.builder(TEAMS_BOARD).build(store))
                .withMessageContaining("Teams.builder");
        assertThat(store.boards()).containsExactly("players");
    }

    private void assertRefused(LeaderboardBuilder board, String cause) {
        LeaderboardStore own = emptyStore();
        Leaderboard players = board.build(own);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> clansOf(players).build(own))
                .withMessageContaining(cause);
        assertThat(own.boards()).containsExactly("players");
    }

    @Test
    void theCountIsStoredWithEachSetOfTeams() {
        Leaderboard players = board().build(store);
        Teams clans = clansOf(players).countBest(1).build(store);
        assertThatThrownBy(() -> clansOf(players).build(store))
                .isInstanceOf(DefinitionConflictException.class)
                .hasMessageContaining("countBest is 1 in the store but all here");

        Teams countries = Teams.builder("countries", players).refreshEvery(DAY).build(store);
        play(players, clans);
        countries.joinAll(List.of("ann", "cyd"), "fr");
        assertThat(refreshed(clans)).containsExactly("blue=25", "red=20");
        assertThat(refreshed(countries)).containsExactly("fr=45");
    }

    @Test
    void housekeepingTellsOfAViewThatWasAddedAndNeverCloses() {
        Leaderboard players = Leaderboard.builder("players").build(store);
        Teams clans = clansOf(players).build(store);
        BoardChange.of(players).addReset(DAILY).run();
        assertThatThrownBy(clans.housekeeping()::run).hasMessageContaining("closeAfter");
    }
}
