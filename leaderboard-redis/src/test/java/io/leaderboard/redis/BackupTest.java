package io.leaderboard.redis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.leaderboard.InMemoryStore;
import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardBuilder;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.Reset;
import io.leaderboard.Submission;
import io.leaderboard.testkit.Backups;
import io.leaderboard.testkit.MovableClock;
import io.leaderboard.testkit.RedisServer;
import io.leaderboard.testkit.archive.DailyBoards;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Backups of a Redis that then loses its data, or restarts while it is read. */
class BackupTest {
    private final RedisServer server = RedisServer.start();
    private final LeaderboardStore store = RedisStore.connect(server.uri());
    private final MovableClock clock = new MovableClock(DailyBoards.FIRST_DAY);
    private final List<String> paid = new ArrayList<>();

    @AfterEach
    void stop() {
        store.close();
        server.close();
    }

    private LeaderboardBuilder steps() {
        return Leaderboard.builder("steps")
                .resets(Reset.daily(ZoneOffset.UTC), Reset.never())
                .clock(clock)
                .manualHousekeeping()
                .onClose("pay", settlement -> paid.add(settlement.period().id()));
    }

    private void play(Leaderboard board, int days) {
        for (int day = 0; day < days; day++) {
            board.submit("ann", 100);
            board.submit("bob", 10);
            clock.advance(DailyBoards.DAY);
            board.housekeeping().run();
        }
    }

    private static List<String> allTime(Leaderboard board) {
        return board.view(Reset.never()).stream()
                .map(entry -> entry.member() + "=" + entry.score())
                .toList();
    }

    @Test
    void aBoardThatWasEmptiedAndWrittenSinceIsCombinedAndPaysNoDayAgain() {
        Leaderboard board = steps().build(store);
        play(board, 6);
        board.ban("cheat");
        byte[] backup = Backups.of(board);
        server.ok("FLUSHALL");
        board.submit("bob", 1);
        board.submit("cheat", 5);
        assertThatThrownBy(() -> Backups.of(board)).hasMessageContaining("accept-loss");

        Backups.restore(backup, board);
        Backups.restore(backup, board);
        board.housekeeping().forgetLostShards();
        board.housekeeping().run();

        assertThat(allTime(board)).containsExactly("ann=600", "bob=61");
        assertThat(board.isBanned("cheat")).isTrue();
        assertThat(paid).hasSize(6);
        play(board, 1);
        assertThat(paid).hasSize(7).doesNotHaveDuplicates();
    }

    @Test
    void daysThatWerePaidAfterTheBackupTakeTheirEventsAgainButAreNotPaidAgain() {
        Leaderboard board = steps().build(store);
        board.submit("ann", 1);
        byte[] backup = Backups.of(board);
        play(board, 2);
        server.ok("FLUSHALL");

        Backups.restore(backup, board);
        board.submit(Submission.of("ann", 100).at(DailyBoards.FIRST_DAY));
        board.housekeeping().forgetLostShards();
        board.housekeeping().run();

        assertThat(allTime(board)).containsExactly("ann=101");
        assertThat(paid).containsExactly("2025-06-01", "2025-06-02");
    }

    @Test
    void aBoardThatHasLostOnlyItsRecordsOrHasGoneBackIsRefused() {
        Leaderboard board = steps().build(store);
        board.submit("ann", 1);
        server.ok("SAVE");
        board.submit("ann", 1);
        byte[] backup = Backups.of(board);

        server.cli("DEL", "lb:{board:steps:1}", "lb:{boards}");
        assertThatThrownBy(() -> Backups.restore(backup, board)).hasMessageContaining("has not lost everything");
        server.restart();
        assertThatThrownBy(() -> Backups.restore(backup, board)).hasMessageContaining("has not lost everything");
    }

    @Test
    void aRestartDuringABackupBringsNoRowTwice() {
        Leaderboard board = Leaderboard.builder("many").build(store);
        board.submitAll(IntStream.range(0, 3_000)
                .mapToObj(i -> Submission.of("m" + i, 1))
                .toList());
        server.ok("SAVE");
        AtomicBoolean restarted = new AtomicBoolean();

        byte[] backup = Backups.of(board, progress -> {
            if (!restarted.getAndSet(true)) {
                server.restart();
            }
        });

        try (LeaderboardStore memory = InMemoryStore.create()) {
            Leaderboard restored = Leaderboard.builder("many").build(memory);
            Backups.restore(backup, restored);
            assertThat(restored.stream().toList()).isEqualTo(board.stream().toList());
        }
    }
}
