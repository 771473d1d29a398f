package io.leaderboard.teams;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.leaderboard.Degradation;
import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.StoreException;
import io.leaderboard.internal.catalog.JobRunner;
import io.leaderboard.internal.facade.BoardHandle;
import io.leaderboard.redis.RedisStore;
import io.leaderboard.testkit.Backups;
import io.leaderboard.testkit.RedisServer;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Removes keys from the shared Redis. On a server that has just started, each payment would first wait three seconds. */
class LossTest extends Fixture {
    private final RedisServer server = RedisServer.shared();
    private final String roster = prefix + ":{board:teams-of%3Aplayers%2Fclans:1}:roster";
    private final Leaderboard players = board().resets(DAILY).build(store);
    private final Teams clans = paying(players).build(store);

    LossTest() {
        super(StoreKind.REDIS);
        play(players, clans);
        clans.refresh();
    }

    @Test
    void lostMembershipsHoldThePaymentUntilTheyAreRepeatedAndAccepted() {
        assertThat(server.cli("DEL", roster)).isEqualTo("1");
        clans.join("cyd", "blue");
        assertThat(refreshed(clans)).containsExactly("blue=25");
        assertThat(clans.ranking().top(2).degradations()).containsExactly(Degradation.DATA_LOST);
        clans.joinAll(List.of("ann", "bob"), "red");
        endTheDay();
        players.housekeeping().forgetLostShards();
        assertNobodyIsPaid(clans);

        clans.housekeeping().forgetLostShards();
        clans.housekeeping().run();
        assertThat(paid).containsExactly("2025-06-02 [red=30, blue=25]");
    }

    @Test
    void movesThatAreRepeatedWithTheirTimesRepairAPeriodThatHasEnded() {
        assertThatIllegalStateException()
                .isThrownBy(() -> clans.joinAll(List.of("ann"), "blue", MONDAY))
                .withMessageContaining("no recorded loss");
        assertThat(server.cli("DEL", roster)).isEqualTo("1");
        endTheDay();
        players.housekeeping().run();
        clans.join("ann", "blue");
        players.submit("ann", 1);
        players.submit("bob", 2);

        clans.joinAll(List.of("ann", "bob"), "red", MONDAY.minus(DAY));
        clans.joinAll(List.of("cyd"), "blue", MONDAY.plus(GRACE));
        clans.leave("bob", clock.instant());
        assertThatIllegalArgumentException()
                .isThrownBy(() -> clans.leave("cyd", clock.instant().plus(DAY)))
                .withMessageContaining("future");
        assertNobodyIsPaid(clans);
        clans.housekeeping().forgetLostShards();
        clans.housekeeping().run();
        assertThat(paid).containsExactly("2025-06-02 [red=30, blue=25]");
        assertThat(refreshed(clans)).containsExactly("blue=1");
    }

    @Test
    void aNewInstanceNoticesThatAllOfTheTeamsAreGone() {
        store.close();
        lose("*teams-of*");
        server.cli("ZREMRANGEBYLEX", prefix + ":{boards}", "[teams-of", "+");
        LeaderboardStore fresh = connect(server.uri(), prefix);
        Teams teams = paying(board().resets(DAILY).build(fresh)).build(fresh);
        teams.join("cyd", "blue");
        endTheDay();
        assertNobodyIsPaid(teams);
    }

    @Test
    void aLostMoveIsNoticedEvenIfAnotherInstanceHasMovedSomebodySince() {
        server.cli("COPY", roster, prefix + ":earlier");
        clans.join("ann", "blue");
        server.ok("RENAME", prefix + ":earlier", roster);
        LeaderboardStore fresh = connect(server.uri(), prefix);
        clansOf(board().resets(DAILY).build(fresh)).build(fresh).join("dan", "red");
        endTheDay();
        assertNobodyIsPaid(clans);
    }

    @Test
    void aLossOfTheMembersScoresHoldsEvenAPeriodThatIsFinal() {
        endTheDay();
        players.housekeeping().run();
        clans.refresh();
        assertThat(clans.ranking().periodAt(MONDAY).isClosed()).isTrue();
        BoardHandle.behind(players)
                .board()
                .losses()
                .addMissedWrites(clock.instant())
                .join();
        clans.housekeeping().forgetLostShards();
        assertNobodyIsPaid(clans);
        assertThat(clans.ranking().top(2).degradations()).containsExactly(Degradation.DATA_LOST);
        assertThat(Leaderboard.open(store, TEAMS_BOARD).top(2).degradations()).containsExactly(Degradation.DATA_LOST);

        players.housekeeping().forgetLostShards();
        clans.housekeeping().run();
        assertThat(paid).containsExactly("2025-06-02 [red=30, blue=25]");
    }

    @Test
    void aPeriodThatWasNotWorkedOutBeforeALossIsPaidAfterIt() {
        endTheDay();
        clans.housekeeping().run();
        play(players, clans);
        endTheDay();
        // Another instance is busy with the members' periods.
        JobRunner.ofPeriods(BoardHandle.behind(players).shardSet())
                .run(lease -> clans.housekeeping().run());
        BoardHandle.behind(Leaderboard.open(store, TEAMS_BOARD))
                .board()
                .losses()
                .addMissedWrites(clock.instant())
                .join();
        clans.housekeeping().forgetLostShards();
        clans.housekeeping().run();
        assertThat(paid).containsExactly("2025-06-02 [red=30, blue=25]", "2025-06-03 [red=30, blue=25]");
    }

    @Test
    void afterALossOfEverythingABackupIsCombinedWithWhatWasPlayedSince() {
        byte[] backup = Backups.of(players);
        lose("*");
        clans.join("bob", "blue");
        players.submit("bob", 1);
        assertThat(refreshed(clans)).containsExactly("blue=1");
        endTheDay();
        assertNobodyIsPaid(clans);

        Backups.restore(backup, players);
        clans.refresh();
        assertThat(rows(clans.ranking().periodAt(MONDAY))).containsExactly("blue=36", "red=20");
        assertNobodyIsPaid(clans);
        assertThat(clans.membersOf("blue")).containsExactly("bob", "cyd");
    }

    /** Paying after such a loss first waits three seconds for other witnesses. */
    @Test
    @Tag("slow")
    void aPeriodThatWasPaidAfterTheBackupIsNotPaidAgain() {
        byte[] backup = Backups.of(players);
        players.submit("cyd", 100);
        endTheDay();
        clans.housekeeping().run();
        players.submit("ann", 1);
        clans.refresh();
        lose("*");
        assertThatThrownBy(clans.housekeeping()::run).hasMessageContaining("lost data");
        Backups.restore(backup, players);
        players.submit("ann", 1);
        players.housekeeping().forgetLostShards();
        clans.housekeeping().forgetLostShards();
        endTheDay();
        clans.housekeeping().run();
        assertThat(paid).containsExactly("2025-06-02 [blue=125, red=30]", "2025-06-03 [red=1]");
    }

    @Test
    void aFullServerRefusesAJoinButLetsAMemberLeave() {
        try (RedisServer own = RedisServer.start();
                LeaderboardStore full = RedisStore.connect(own.uri())) {
            Teams teams = clansOf(board().build(full)).build(full);
            teams.joinAll(List.of("ann", "bob"), "red");
            own.ok("CONFIG", "SET", "maxmemory", "1");
            assertThatThrownBy(() -> teams.join("dan", "red"))
                    .isInstanceOfSatisfying(
                            StoreException.class,
                            e -> assertThat(e.reason()).isEqualTo(StoreException.Reason.OUT_OF_MEMORY));
            assertThat(teams.leave("ann")).isTrue();
            assertThat(teams.membersOf("red")).containsExactly("bob");
        }
    }

    private void lose(String keys) {
        String script = "return redis.call('DEL', unpack(redis.call('KEYS', ARGV[1])))";
        assertThat(server.cli("EVAL", script, "0", prefix + ":" + keys)).matches("[1-9]\\d*");
    }

    private void assertNobodyIsPaid(Teams teams) {
        assertThatThrownBy(teams.housekeeping()::run).hasMessageContaining("lost data");
        assertThat(paid).isEmpty();
    }
}
