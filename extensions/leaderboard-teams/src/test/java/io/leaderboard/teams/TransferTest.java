package io.leaderboard.teams;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.leaderboard.BoardCopy;
import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.internal.facade.BoardHandle;
import io.leaderboard.internal.maintenance.copy.Backup;
import io.leaderboard.internal.spi.shared.Rosters;
import io.leaderboard.testkit.Backups;
import io.leaderboard.testkit.InterceptedStore;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

@ParameterizedClass
@EnumSource(Fixture.StoreKind.class)
class TransferTest extends Fixture {
    private final Leaderboard players = board().resets(DAILY).build(store);
    private final Teams clans = paying(players).build(store);

    /** Monday is paid. Tuesday has ended but is open, and Ann has moved since. */
    TransferTest(StoreKind kind) {
        super(kind);
        play(players, clans);
        endTheDay();
        clans.housekeeping().run();
        play(players, clans);
        players.submit("cyd", 1);
        clock.set(MONDAY.plus(DAY.multipliedBy(2)));
        clans.join("ann", "blue");
        players.submit("ann", 7);
        clans.refresh();
        paid.clear();
    }

    @Test
    void aBackupOfTheBoardHasItsTeams() {
        byte[] backup = Backups.of(players);
        LeaderboardStore other = emptyStore();
        Leaderboard restored = board().resets(DAILY).shards(2).build(other);
        Backups.restore(backup, restored);
        Backups.restore(backup, restored);
        Teams teams = paying(restored).build(other);
        clock.advance(GRACE);
        restored.housekeeping().forgetLostShards();
        assertThatThrownBy(teams.housekeeping()::run).hasMessageContaining("lost data of board '" + TEAMS_BOARD);
        teams.housekeeping().forgetLostShards();
        assertGoesOn(teams);
    }

    @Test
    void aRestoreUnderAnotherNameGetsTeamsOfItsOwn() {
        Leaderboard restored = Leaderboard.builder("second")
                .resets(DAILY)
                .closeAfter(GRACE)
                .clock(clock)
                .manualHousekeeping()
                .build(store);
        Backups.restore(Backups.of(players), restored);
        Teams teams = paying(restored).build(store);
        restored.housekeeping().forgetLostShards();
        teams.housekeeping().forgetLostShards();
        clans.leave("ann");
        assertGoesOn(teams);
    }

    @Test
    void replacingTheBoardTakesItsTeamsBackToo() throws IOException {
        byte[] file = Backups.of(players);
        clans.join("ann", "green");
        try (Backup backup = Backup.read(new ByteArrayInputStream(file))) {
            backup.replace(BoardHandle.behind(players).board(), players::delete);
        }
        Leaderboard restored = board().resets(DAILY).build(store);
        Backups.restore(file, restored);
        Teams teams = paying(restored).build(store);
        restored.housekeeping().forgetLostShards();
        teams.housekeeping().forgetLostShards();
        assertGoesOn(teams);
    }

    @Test
    void aCopyOfTheBoardHasItsTeams() {
        LeaderboardStore other = emptyStore();
        Leaderboard target = board().resets(DAILY).shards(2).build(other);
        Teams teams = paying(target).build(other);
        BoardCopy copy = BoardCopy.from(players).to(target);
        copy.run();
        assertThat(copy.verify()).isEmpty();
        teams.join("bob", "green");
        assertThat(copy.verify()).containsExactly("'bob' is in another of the teams 'clans'");
        assertGoesOn(teams);
    }

    @Test
    void aCopyFailsIfAMemberChangesItsTeamMeanwhile() {
        AtomicBoolean moved = new AtomicBoolean();
        LeaderboardStore other = new InterceptedStore(emptyStore(), (operation, arguments, real) -> {
            boolean loadsMembers = operation.getDeclaringClass() == Rosters.class
                    && Arrays.toString(arguments).contains("bob");
            if (loadsMembers && !moved.getAndSet(true)) {
                clans.join("bob", "green");
            }
            return real.get();
        });
        BoardCopy copy = BoardCopy.from(players).to(board().resets(DAILY).build(other));

        assertThatThrownBy(copy::run).hasMessageContainingAll("'bob'", "changed while it was copied");
        copy.run();
        assertThat(copy.verify()).isEmpty();
    }

    @Test
    void teamsThatAreBuiltOnlyAfterACopyPayWhatHasEndedBefore() {
        LeaderboardStore other = emptyStore();
        Leaderboard target = board().resets(DAILY).retention(Duration.ZERO).build(other);
        BoardCopy.from(players).to(target).run();
        clock.advance(GRACE);
        target.housekeeping().run();

        assertGoesOn(paying(target).build(other));
    }

    private void assertGoesOn(Teams teams) {
        assertThat(refreshed(teams)).containsExactly("blue=7");
        assertThat(rows(teams.ranking().periodAt(MONDAY))).containsExactly("red=30", "blue=25");
        clock.advance(GRACE);
        teams.housekeeping().run();
        assertThat(paid).containsExactly("2025-06-03 [red=30, blue=26]");
    }
}
