package io.leaderboard.redis;

import static io.leaderboard.testkit.archive.DailyBoards.day;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.leaderboard.BoardDeletedException;
import io.leaderboard.BoardPeriod;
import io.leaderboard.DefinitionConflictException;
import io.leaderboard.Leaderboard;
import io.leaderboard.Outcome;
import io.leaderboard.Reset;
import io.leaderboard.Score;
import io.leaderboard.Submission;
import io.leaderboard.archive.Tier;
import io.leaderboard.testkit.RedisServer;
import io.leaderboard.testkit.archive.DailyBoards;
import io.leaderboard.testkit.archive.MemoryArchive;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What running handles have told the store is still in force after the server is emptied or restored from a dump. */
@Timeout(120)
class LostRecordsTest {
    @AutoClose
    private final RedisServer server = RedisServer.start();

    @AutoClose
    private final DailyBoards days =
            new DailyBoards(RedisStore.builder().timeout(Duration.ofSeconds(60)).connect(server.uri()), "days-");

    private final List<String> paid = new ArrayList<>();

    enum Loss {
        EMPTIED,
        OLDER_DUMP
    }

    private Leaderboard paying() {
        return days.builder()
                .onClose("rewards", settlement -> paid.add(settlement.period().id()))
                .build(days.store);
    }

    /** Has the others' settings, and no handler. */
    private Leaderboard plain() {
        return days.builder().closeAfter(Duration.ofMinutes(1)).build(days.store);
    }

    private Leaderboard steps() {
        return Leaderboard.builder("steps").manualHousekeeping().build(days.store);
    }

    private void suffer(Loss loss) {
        if (loss == Loss.EMPTIED) {
            server.ok("FLUSHALL");
        } else {
            server.restart();
        }
    }

    @ParameterizedTest
    @EnumSource
    void aHandlerSettlesEveryDayAfterTheLoss(Loss loss) {
        plain();
        server.ok("SAVE");
        Leaderboard board = paying();
        suffer(loss);

        for (int day = 1; day <= 5; day++) {
            board.submit("ann", day);
            days.keepHouseOn(day, board);
        }

        assertThat(paid).containsExactly("2025-06-01", "2025-06-02", "2025-06-03", "2025-06-04", "2025-06-05");
    }

    @ParameterizedTest
    @EnumSource
    @Tag("slow")
    void aHandleWithoutTheHandlerPurgesNothingUnpaid(Loss loss) {
        plain();
        server.ok("SAVE");
        Leaderboard paying = paying();
        Leaderboard plain = plain();
        suffer(loss);

        plain.partition("room").submit("ann", 1);
        days.keepHouseOn(9, plain);
        days.keepHouseOn(9, paying);

        assertThat(paid).containsExactly("2025-06-01");
    }

    @ParameterizedTest
    @EnumSource
    @Tag("slow")
    void aHandlerGetsTheDayThatAHandleWhichNeverKnewItHasClosed(Loss loss) {
        Leaderboard plain = plain();
        plain.submit("ann", 1);
        days.keepHouseOn(1, plain);
        server.ok("SAVE");
        Leaderboard paying = paying();
        suffer(loss);

        plain.submit("ann", 1);
        plain.housekeeping().forgetLostShards();
        days.keepHouseOn(2, plain);
        days.keepHouseOn(2, paying);

        assertThat(paid).containsExactly("2025-06-02");
    }

    @Test
    void closingByHandAfterTheLossIsSettled() {
        plain();
        server.ok("SAVE");
        Leaderboard board = paying();
        suffer(Loss.OLDER_DUMP);

        board.submit("ann", 1);
        board.currentPeriod().close();
        board.housekeeping().run();

        assertThat(paid).containsExactly("2025-06-01");
    }

    @Test
    void aForgottenHandlerIsNotTakenForALostOne() {
        Leaderboard old = paying();
        Leaderboard plain = plain();
        plain.housekeeping().forgetHandler("rewards");
        plain.submit("ann", 1);

        days.keepHouseOn(1, old);
        suffer(Loss.EMPTIED);
        plain.submit("ann", 1);
        days.keepHouseOn(9, plain);

        assertThat(paid).isEmpty();
        assertThat(plain.periods()).isEmpty();
    }

    @ParameterizedTest
    @EnumSource
    @Tag("slow")
    void aHandleWithoutTiersPurgesNothingUnarchived(Loss loss) {
        plain();
        server.ok("SAVE");
        Leaderboard archiving = days.build(Tier.of(new MemoryArchive()));
        Leaderboard plain = plain();
        suffer(loss);

        plain.submit("ann", 1);
        days.keepHouseOn(9, plain);
        days.keepHouseOn(9, archiving);

        assertThat(archiving.periodAt(day(0)).size()).isOne();
    }

    @ParameterizedTest
    @EnumSource
    void seasonsAreStoredAgain(Loss loss) {
        Reset.Seasons first = Reset.season("one", day(-1), day(1));
        days.builder().resets(first).build(days.store);
        server.ok("SAVE");
        Leaderboard running =
                days.builder().resets(first.then("two", day(1), day(9))).build(days.store);
        suffer(loss);

        days.keepHouseOn(2, running);

        assertThat(days.builder()
                        .resets(first)
                        .build(days.store)
                        .currentPeriod()
                        .id())
                .isEqualTo("two");
    }

    @Test
    void aBoardThatWasMadeAgainIsSharedWithAnInstanceThatStartsAfterTheLoss() {
        steps().delete();
        List<Leaderboard> running = Stream.generate(this::steps).limit(5).toList();
        suffer(Loss.EMPTIED);
        Leaderboard restarted = steps();
        restarted.submit("ann", 1);
        restarted.partition("room").submit("ann", 1);

        assertThat(running.get(0).submit("ann", 1).score()).contains(Score.of(2));
        assertThat(Fixtures.score(running.get(1), "ann")).isEqualTo(2);
        assertThat(running.get(2).partition("room").submit("ann", 1).score()).contains(Score.of(2));
        assertThat(Fixtures.score(running.get(3).partition("room"), "ann")).isEqualTo(2);

        running.get(4).delete();
        assertThatThrownBy(restarted::size).isInstanceOf(BoardDeletedException.class);
        assertThat(Fixtures.keys(server, "*")).containsExactly("lb:{boards}");
    }

    @Test
    void anEarlierBoardsDeletionInADumpIsNotThisOnes() {
        steps().delete();
        server.ok("SAVE");
        Leaderboard running = steps();
        suffer(Loss.OLDER_DUMP);

        assertThat(running.size()).isZero();
        running.submit("ann", 1);

        assertThat(Fixtures.score(steps(), "ann")).isOne();
    }

    @Test
    void otherSettingsAfterTheLossAreAConflictAndNoDeletion() {
        Leaderboard running = steps();
        suffer(Loss.EMPTIED);
        Leaderboard.builder("steps").decimals(2).build(days.store);

        assertThatThrownBy(() -> running.submit("ann", 1))
                .isInstanceOf(DefinitionConflictException.class)
                .hasMessageContaining("decimals");

        suffer(Loss.EMPTIED);
        assertThat(running.submit("ann", 1).outcome()).isEqualTo(Outcome.APPLIED);
    }

    @Test
    void aDeletedHandleDoesNotDeleteTheBoardThatADumpBringsBack() {
        Leaderboard deleted = steps();
        deleted.submit("ann", 1);
        server.ok("SAVE");
        deleted.delete();
        suffer(Loss.OLDER_DUMP);

        assertThatThrownBy(() -> deleted.partition("room").submit("ann", 1)).isInstanceOf(BoardDeletedException.class);

        assertThat(Fixtures.score(steps(), "ann")).isOne();
        assertThat(steps().partitions()).isEmpty();
    }

    @Test
    void aHandlerThatAnotherHandleStoredAgainGetsTheMissedDay() {
        Leaderboard paying = paying();
        Leaderboard web = plain();
        server.ok("FLUSHALL");
        Leaderboard restarted = plain();
        restarted.submit("ann", 1);
        days.keepHouseOn(1, restarted);
        days.keepHouseOn(1, web);
        days.keepHouseOn(1, paying);
        days.keepHouseOn(9, paying);
        assertThat(paid).as("periods left: " + paying.periods().size()).containsExactly("2025-06-01");
    }

    @Test
    void aDumpFromWhenAHandlerWasForgottenDoesNotEndItAgain() {
        paying().housekeeping().forgetHandler("rewards");
        server.ok("SAVE");
        Leaderboard board = paying();
        server.restart();
        for (int day = 1; day <= 5; day++) {
            board.submit("ann", day);
            days.keepHouseOn(day, board);
        }
        assertThat(paid).as("periods left: " + board.periods().size()).hasSize(5);
    }

    @Test
    void aHandlerCanBeForgottenAgainAndAgain() {
        for (int round = 0; round < 3; round++) {
            paying();
            Leaderboard running = plain();
            plain().housekeeping().forgetHandler("rewards");
            running.submit("ann", 1);
            days.keepHouseOn(5 * round + 5, running);

            assertThat(running.periods()).isEmpty();
        }
    }

    @Test
    void handlersAndArchivesCanBeForgottenOnAFullServer() {
        paying();
        days.build(Tier.of(new MemoryArchive()));
        Leaderboard board = plain();
        board.submit("ann", 1);
        server.ok("CONFIG", "SET", "maxmemory", "1");

        board.housekeeping().forgetHandler("rewards");
        board.housekeeping().forgetArchives();
        days.keepHouseOn(5, board);

        assertThat(board.periods()).isEmpty();
    }

    @Test
    void anOlderDumpsPartOfAnArchivedDayDoesNotReplaceIt() {
        Leaderboard board = days.build(Tier.of(new MemoryArchive()));
        DailyBoards.fill(board, 10);
        server.ok("SAVE");
        DailyBoards.fill(board, 100);
        days.keepHouseOn(5, board);
        server.restart();

        board.housekeeping().forgetLostShards();

        assertThat(board.periodAt(day(0)).size()).isEqualTo(100);
        days.keepHouseOn(5, board);
        assertThat(DailyBoards.stored(board)).isEmpty();
        assertThat(board.periodAt(day(0)).size()).isEqualTo(100);
    }

    @Test
    void theArchiveTellsWhichUseOfANameThisIsWhenNoHandleRemembers() {
        Tier tier = Tier.of(new MemoryArchive());
        for (int use = 0; use < 3; use++) {
            Leaderboard board = days.build(tier);
            DailyBoards.fill(board.partition("room"), use + 1);
            days.keepHouseOn(3 * use + 3, board);
            if (use < 2) {
                (use == 0 ? board : board.partition("room")).delete();
            }
        }
        server.ok("FLUSHALL");

        assertThat(days.build(tier).partition("room").periods())
                .extracting(BoardPeriod::size)
                .containsExactly(3L);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void erasingAndDeletingFindThePartitionsThatALostLedgerListed(boolean erases) {
        try (RedisStore earlier =
                RedisStore.builder().timeout(Duration.ofSeconds(60)).connect(server.uri())) {
            Leaderboard.builder("steps")
                    .manualHousekeeping()
                    .build(earlier)
                    .partition("a/b:c")
                    .submit("ann", 1);
        }
        server.cli("DEL", "lb:{board:steps:1}");
        Leaderboard board = steps();

        if (erases) {
            assertThat(board.erase(List.of("ann")).pending()).isEmpty();
            assertThat(board.partition("a/b:c").size()).isZero();
        } else {
            board.delete();
            assertThat(Fixtures.keys(server, "*")).containsExactly("lb:{boards}");
        }
    }

    @Test
    void aLateEventAfterTheLossDoesNotReplaceAnArchivedDay() {
        Leaderboard board = days.build(Tier.of(new MemoryArchive()));
        DailyBoards.fill(board, 100);
        days.keepHouseOn(5, board);
        server.ok("FLUSHALL");

        Outcome outcome = board.submit(Submission.of("late", 1).at(day(0))).outcome();
        board.housekeeping().forgetLostShards();
        days.keepHouseOn(5, board);

        assertThat(outcome).isNotEqualTo(Outcome.APPLIED);
        assertThat(board.periodAt(day(0)).size()).isEqualTo(100);
    }
}
