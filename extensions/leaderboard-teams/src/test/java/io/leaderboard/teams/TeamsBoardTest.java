package io.leaderboard.teams;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import io.leaderboard.BoardChange;
import io.leaderboard.BoardCopy;
import io.leaderboard.Leaderboard;
import io.leaderboard.Submission;
import io.leaderboard.testkit.Backups;
import java.util.List;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Opens the board that ranks the teams by its name, as the command line does. */
@ParameterizedClass
@EnumSource(Fixture.StoreKind.class)
class TeamsBoardTest extends Fixture {
    private final Leaderboard players = board().build(store);
    private final Teams clans = clansOf(players).build(store);
    private final Leaderboard opened = Leaderboard.open(store, TEAMS_BOARD);

    TeamsBoardTest(StoreKind kind) {
        super(kind);
        play(players, clans);
        clans.refresh();
    }

    @Test
    void noCallCanGiveATeamAnotherScoreThanItsMembersHave() {
        Leaderboard other = Leaderboard.builder("other").build(store);
        other.submit("red", 1);
        List<ThrowingCallable> changes = List.of(
                () -> opened.submit("blue", 100),
                () -> opened.submitAll(List.of(Submission.of("blue", 100))),
                () -> opened.set(Submission.of("blue", 100)),
                () -> opened.remove("red"),
                () -> opened.suspend("red"),
                () -> opened.replaceWith(Stream.empty()),
                () -> BoardChange.of(opened).exactTop(1).run(),
                () -> BoardChange.of(opened).addReset(DAILY).run());
        assertThat(changes)
                .allSatisfy(change ->
                        assertThatIllegalStateException().isThrownBy(change).withMessageContaining("members' board"));
        List<ThrowingCallable> transfers = List.of(
                () -> BoardCopy.from(other).to(opened).run(),
                () -> BoardCopy.from(opened).to(other).run(),
                () -> Backups.restore(Backups.of(other), opened),
                () -> Backups.restore(Backups.of(opened), other));
        assertThat(transfers)
                .allSatisfy(transfer -> assertThatIllegalArgumentException()
                        .isThrownBy(transfer)
                        .withMessageContaining("members' board"));
        assertThat(refreshed(clans)).containsExactly("red=30", "blue=25");
    }

    @Test
    void aBannedTeamHoldsNobodyUpAndComesBackWithItsPresentScore() {
        opened.ban("red");
        players.submit("ann", 1);
        players.submit("cyd", 1);
        assertThat(refreshed(clans)).containsExactly("blue=26");
        opened.unban("red");
        assertThat(refreshed(clans)).containsExactly("red=31", "blue=26");
    }

    @Test
    void anErasedTeamThatStillHasMembersIsRankedAgain() {
        opened.erase(List.of("red"));
        assertThat(refreshed(clans)).containsExactly("red=30", "blue=25");
    }
}
