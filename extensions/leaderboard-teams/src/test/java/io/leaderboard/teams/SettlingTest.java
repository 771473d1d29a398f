package io.leaderboard.teams;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.leaderboard.BoardChange;
import io.leaderboard.BoardPeriod;
import io.leaderboard.Leaderboard;
import io.leaderboard.Reset;
import io.leaderboard.Submission;
import io.leaderboard.archive.Tier;
import io.leaderboard.testkit.MovableClock;
import io.leaderboard.testkit.archive.MemoryArchive;
import java.time.Instant;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

@ParameterizedClass
@EnumSource(Fixture.StoreKind.class)
class SettlingTest extends Fixture {
    SettlingTest(StoreKind kind) {
        super(kind);
    }

    @Test
    void theFinalStandingsHaveTheLateScoresAndTheTeamsOfThePeriodsEnd() {
        Leaderboard players = board().resets(DAILY, WEEKLY).build(store);
        Teams clans = paying(players).build(store);
        play(players, clans);
        BoardPeriod monday = clans.ranking().currentPeriod();
        clock.advance(DAY);
        clans.join("ann", "blue");
        clans.leave("bob");
        clans.join("dan", "red");
        players.submit(Submission.of("ann", 1).at(MONDAY));
        players.submit(Submission.of("dan", 50).at(MONDAY));
        clans.refresh();
        clans.housekeeping().run();
        assertThat(rows(monday)).containsExactly("red=31", "blue=25");
        assertThat(rows(clans.view(WEEKLY))).containsExactly("red=50", "blue=46");

        players.submit(Submission.of("bob", 1).at(MONDAY));
        clock.advance(GRACE);
        assertThat(monday.isClosed()).isFalse();
        assertThat(paid).isEmpty();
        clans.housekeeping().run();
        clans.housekeeping().run();
        assertThat(paid).containsExactly("2025-06-02 [red=32, blue=25]");
        assertThat(monday.isClosed()).isTrue();
    }

    @Test
    void aFailingHandlerKeepsItsKeyItsCheckpointAndTheMembersOfThePeriod() {
        Leaderboard players = board().resets(DAILY).build(store);
        Teams reader = clansOf(players).build(store);
        Teams clans = clansOf(players)
                .onClose(
                        "pay",
                        settlement -> settlement.standings().forEach(team -> {
                            paid.add(settlement.key() + " " + reader.membersOf(team.member(), settlement.period()));
                            settlement.checkpoint(team);
                            if (paid.size() == 1) {
                                throw new IllegalStateException("the bank is down");
                            }
                        }))
                .build(store);
        play(players, clans);
        BoardPeriod monday = players.currentPeriod();
        endTheDay();
        clans.join("cyd", "red");
        assertThatThrownBy(clans.housekeeping()::run).hasMessageContaining("the bank is down");
        clans.housekeeping().run();
        String key = "teams-of%3Aplayers%2Fclans//day:2025-06-02/pay";
        assertThat(paid).containsExactly(key + " [ann, bob]", key + " [cyd]");
        assertThatThrownBy(() -> clans.membersOf("blue", monday)).hasMessageContaining("no longer known");
    }

    @Test
    void aPeriodThatIsClosedByHandHasTheTeamsOfThatMoment() {
        Leaderboard players = board().resets(Reset.never(), DAILY).build(store);
        Teams clans = paying(players).build(store);
        play(players, clans);
        BoardPeriod match = clans.ranking().currentPeriod();
        assertThatIllegalStateException().isThrownBy(match::close).withMessageContaining("members' board");
        assertThatIllegalStateException().isThrownBy(() -> match.set(Submission.of("red", 1)));
        assertThatIllegalStateException().isThrownBy(() -> match.remove("red"));

        players.currentPeriod().close();
        clans.join("ann", "blue");
        assertThat(clans.membersOf("red", match)).containsExactly("ann", "bob");
        clans.housekeeping().run();
        endTheDay();
        clans.housekeeping().run();
        assertThat(paid).containsExactly("all [red=30, blue=25]", "2025-06-02 [blue=45, red=10]");
    }

    @Test
    void aSlowClockCannotMoveAMemberInAClosedPeriod() {
        Leaderboard players = board().resets(DAILY).build(store);
        Teams clans = paying(players).build(store);
        play(players, clans);
        Teams slow = clansOf(
                        board().resets(DAILY).clock(new MovableClock(MONDAY)).build(store))
                .build(store);
        endTheDay();
        players.housekeeping().run();
        slow.join("ann", "blue");
        clans.housekeeping().run();
        assertThat(paid).containsExactly("2025-06-02 [red=30, blue=25]");
        assertThat(clans.teamOf("ann")).contains("blue");
    }

    @Test
    void theMembersPeriodStaysInTheStoreUntilTheTeamsAreFinal() {
        Leaderboard players = board().resets(DAILY).retention(GRACE).build(store);
        Teams clans = paying(players).retention(DAY).build(store);
        play(players, clans);
        Leaderboard room = players.partition("room");
        room.submit("ann", 1);
        endTheDay();
        players.housekeeping().run();
        assertThat(players.periods()).hasSize(1);
        assertThat(room.periods()).isEmpty();

        clans.housekeeping().run();
        players.housekeeping().run();
        assertThat(players.periods()).isEmpty();
        assertThat(paid).containsExactly("2025-06-02 [red=30, blue=25]");
        clans.refresh();
        assertThat(rows(clans.ranking().periodAt(MONDAY))).containsExactly("red=30", "blue=25");
        endTheDay();
        clans.housekeeping().run();
        assertThat(clans.ranking().periods()).isEmpty();
    }

    @Test
    void anArchiveDoesNotTakeThePeriodAwayBeforeThat() {
        Leaderboard players = board().resets(DAILY)
                .archive(Tier.of(new MemoryArchive()))
                .retention(GRACE)
                .build(store);
        Teams clans = paying(players).build(store);
        play(players, clans);
        endTheDay();
        players.housekeeping().run();
        players.housekeeping().run();
        clans.housekeeping().run();
        assertThat(paid).containsExactly("2025-06-02 [red=30, blue=25]");
    }

    @Test
    void seasonsThatAreAddedOrMovedAreTheTeamsToo() {
        Reset.Seasons first = Reset.season("one", MONDAY, MONDAY.plus(DAY));
        Leaderboard players = board().resets(first).build(store);
        Teams clans = paying(players).build(store);
        play(players, clans);
        BoardChange.of(players)
                .seasonEnd("one", MONDAY.plus(DAY.multipliedBy(2)))
                .run();
        endTheDay();
        clans.join("bob", "blue");
        clans.housekeeping().run();
        assertThat(refreshed(clans)).containsExactly("blue=35", "red=20");

        Instant second = MONDAY.plus(DAY.multipliedBy(3));
        Leaderboard deployed =
                board().resets(first.then("two", second, second.plus(DAY))).build(store);
        endTheDay();
        clans.join("ann", "blue");
        endTheDay();
        deployed.submit("ann", 1);
        assertThat(refreshed(clans)).containsExactly("blue=1");
        endTheDay();
        clans.housekeeping().run();
        assertThat(paid).containsExactly("one [blue=35, red=20]", "two [blue=1]");
    }

    @Test
    void aSeasonThatIsMadeLongerAfterItsEndCountsTheMovesSince() {
        Leaderboard players =
                board().resets(Reset.season("one", MONDAY, MONDAY.plus(DAY))).build(store);
        Teams clans = clansOf(players).build(store);
        play(players, clans);
        clock.advance(DAY);
        clans.join("bob", "blue");
        clans.refresh();
        assertThat(rows(clans.ranking().periodAt(MONDAY))).containsExactly("red=30", "blue=25");
        BoardChange.of(players)
                .seasonEnd("one", MONDAY.plus(DAY.multipliedBy(2)))
                .run();
        assertThat(refreshed(clans)).containsExactly("blue=35", "red=20");
    }

    @Test
    void nobodyIsPaidFromAPeriodWithASumThatDoesNotFitUntilThatTeamIsBanned() {
        Leaderboard players = board().resets(DAILY).build(store);
        Teams clans = paying(players).build(store);
        play(players, clans);
        players.set(Submission.of("ann", Long.MAX_VALUE));
        endTheDay();
        assertThatThrownBy(clans.housekeeping()::run).hasMessageContainingAll("'red'", TEAMS_BOARD);
        assertThat(paid).isEmpty();
        Leaderboard.open(store, TEAMS_BOARD).ban("red");
        clans.housekeeping().run();
        assertThat(paid).containsExactly("2025-06-02 [blue=25]");
        Leaderboard.open(store, TEAMS_BOARD)
                .async()
                .unban("red")
                .toCompletableFuture()
                .join();
        players.submit("ann", 1);
        assertThat(refreshed(clans)).containsExactly("red=1");
    }

    @Test
    @Tag("slow")
    void aMemberMayMoveInOnlySoManyUnsettledPeriods() {
        Leaderboard players = board().resets(DAILY).build(store);
        Teams clans = clansOf(players).build(store);
        for (int day = 0; day < 250; day++) {
            clans.join("ann", "team" + day);
            endTheDay();
        }
        assertThatThrownBy(() -> clans.join("ann", "red")).hasMessageContaining("250 periods");
        clans.housekeeping().run();
        clans.join("ann", "red");
        assertThat(clans.teamOf("ann")).contains("red");
    }
}
