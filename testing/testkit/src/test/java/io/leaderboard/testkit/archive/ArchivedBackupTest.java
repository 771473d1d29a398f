package io.leaderboard.testkit.archive;

import static io.leaderboard.testkit.archive.DailyBoards.FIRST_DAY;
import static io.leaderboard.testkit.archive.DailyBoards.day;
import static org.assertj.core.api.Assertions.assertThat;

import io.leaderboard.Leaderboard;
import io.leaderboard.Reset;
import io.leaderboard.archive.Tier;
import io.leaderboard.testkit.Backups;
import java.time.ZoneOffset;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A backup leaves the archives where they are, and a restored board finds them again. */
class ArchivedBackupTest {
    @AutoClose
    private final DailyBoards boards = new DailyBoards();

    private final MemoryArchive archive = new MemoryArchive();
    private final Tier tier = Tier.of(archive);

    private static List<String> scores(Leaderboard board, int day) {
        return board.periodAt(day(day)).stream()
                .map(entry -> entry.member() + "=" + entry.score())
                .toList();
    }

    private static void restore(byte[] backup, Leaderboard board) {
        Backups.restore(backup, board);
        board.housekeeping().forgetLostShards();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "room"})
    void aPeriodThatWasArchivedAfterTheBackupKeepsItsLaterScores(String partition) {
        Leaderboard board = boards.build(tier);
        (partition.isEmpty() ? board : board.partition(partition)).submit("ann", 1);
        byte[] backup = Backups.of(board);
        (partition.isEmpty() ? board : board.partition(partition)).submit("ann", 2);
        boards.keepHouseOn(4, board);
        board.delete();

        Leaderboard restored = boards.build(tier);
        restore(backup, restored);

        Leaderboard own = partition.isEmpty() ? restored : restored.partition(partition);
        assertThat(scores(own, 0)).containsExactly("ann=3");
        boards.keepHouseOn(5, restored);
        assertThat(scores(own, 0)).containsExactly("ann=3");
        assertThat(DailyBoards.stored(own)).isEmpty();
        assertThat(archive.all()).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aDeletedBoardGetsItsArchivesBack(boolean hadAPredecessor) {
        if (hadAPredecessor) {
            boards.build(tier).delete();
        }
        Leaderboard board = boards.build(tier);
        board.submit("ann", 1);
        boards.keepHouseOn(4, board);
        board.submit("bob", 2);
        byte[] backup = Backups.of(board);
        board.delete();
        Leaderboard restored = boards.build(tier);
        Leaderboard otherInstance = boards.build(tier);
        assertThat(scores(otherInstance, 0)).isEmpty();

        restore(backup, restored);
        boards.keepHouseOn(8, otherInstance);

        for (Leaderboard each : List.of(restored, otherInstance, boards.build(tier))) {
            assertThat(scores(each, 0)).containsExactly("ann=1");
            assertThat(scores(each, 4)).containsExactly("bob=2");
        }
    }

    @Test
    void underAnotherNameTheStoredPeriodsAreArchivedAnew() {
        Leaderboard board = boards.build(tier);
        board.submit("ann", 1);
        boards.clock.set(day(3));
        board.submit("bob", 2);
        boards.keepHouseOn(4, board);
        Leaderboard other = Leaderboard.builder("other")
                .resets(Reset.daily(ZoneOffset.UTC))
                .retention(DailyBoards.DAY)
                .archive(tier)
                .clock(boards.clock)
                .manualHousekeeping()
                .build(boards.store);

        restore(Backups.of(board), other);
        boards.keepHouseOn(8, other);

        assertThat(DailyBoards.stored(other)).isEmpty();
        assertThat(scores(other, 3)).containsExactly("bob=2");
        assertThat(other.periodAt(FIRST_DAY).size()).isZero();
        assertThat(scores(board, 0)).containsExactly("ann=1");
    }
}
