package io.leaderboard.redis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.leaderboard.BoardChange;
import io.leaderboard.BoardCopy;
import io.leaderboard.Degradation;
import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardBuilder;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.Outcome;
import io.leaderboard.RankEntry;
import io.leaderboard.Reset;
import io.leaderboard.Submission;
import io.leaderboard.archive.Tier;
import io.leaderboard.internal.spi.TableAdmin;
import io.leaderboard.testkit.Await;
import io.leaderboard.testkit.FaultProxy;
import io.leaderboard.testkit.InterceptedStore;
import io.leaderboard.testkit.MovableClock;
import io.leaderboard.testkit.RedisServer;
import io.leaderboard.testkit.archive.DailyBoards;
import io.leaderboard.testkit.archive.MemoryArchive;
import java.lang.reflect.Method;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** After a loss nobody is paid, on any instance, until the user accepts it. */
@Timeout(120)
class LossHoldTest {
    @AutoClose
    private final RedisServer server = RedisServer.start();

    private final MovableClock clock = new MovableClock(DailyBoards.FIRST_DAY);
    private final List<LeaderboardStore> stores = new ArrayList<>();
    private final List<String> paid = new CopyOnWriteArrayList<>();
    private volatile Consumer<RankEntry> afterPayment = entry -> {};

    @AfterEach
    void closeStores() {
        stores.forEach(LeaderboardStore::close);
    }

    private LeaderboardBuilder race() {
        return Leaderboard.builder("race")
                .resets(Reset.daily(ZoneOffset.UTC))
                .clock(clock)
                .manualHousekeeping();
    }

    private LeaderboardStore newStore() {
        stores.add(RedisStore.builder().timeout(Duration.ofSeconds(60)).connect(server.uri()));
        return stores.get(stores.size() - 1);
    }

    private Leaderboard instance() {
        return race().onClose(
                        "pay", settlement -> settlement.standings().limit(1).forEach(best -> paid.add(best.member())))
                .build(newStore());
    }

    private void loseAnnsWinAndMallorysBan(Leaderboard board) {
        board.submit("mallory", 900);
        board.submit("bob", 10);
        server.ok("SAVE");
        board.submit("ann", 500);
        board.ban("mallory");
        server.restart();
    }

    private void assertHeld(Leaderboard board) {
        assertThatThrownBy(board.housekeeping()::run)
                .hasMessageContainingAll("lost data", "forgetLostShards", "accept-loss");
        assertThat(board.top(3).degradations()).containsExactly(Degradation.DATA_LOST);
        assertThat(paid).isEmpty();
    }

    private void evict(String pattern) {
        assertThat(Fixtures.keys(server, pattern)).isNotEmpty();
        server.cli("EVAL", "redis.call('DEL', unpack(redis.call('KEYS', ARGV[1])))", "0", pattern);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "room"})
    void anOlderDumpHoldsPaymentsUntilTheScoresAreRepaired(String partition) {
        Leaderboard root = instance();
        Leaderboard board = partition.isEmpty() ? root : root.partition(partition);
        loseAnnsWinAndMallorysBan(board);
        clock.advance(DailyBoards.DAY);

        assertHeld(board);
        assertHeld(instance());
        assertThat(board.periodAt(DailyBoards.FIRST_DAY).isClosed()).isFalse();
        assertThatThrownBy(board::delete).hasMessageContaining("accept-loss");

        assertThat(board.submit(Submission.of("ann", 500).at(DailyBoards.FIRST_DAY))
                        .outcome())
                .isEqualTo(Outcome.APPLIED);
        board.ban("mallory");
        Leaderboard.open(newStore(), "race").housekeeping().forgetLostShards();
        board.housekeeping().run();

        assertThat(paid).containsExactly("ann");
        assertThat(board.top(3).degradations()).isEmpty();
    }

    @Test
    void anInstanceThatSawNothingWaitsForTheIdleOneThatDid() {
        Leaderboard payer = instance();
        loseAnnsWinAndMallorysBan(race().build(newStore()));
        clock.advance(DailyBoards.DAY);

        assertHeld(payer);
    }

    @Test
    void soDoesAnInstanceThatStartsAfterTheRestart() {
        loseAnnsWinAndMallorysBan(instance());
        clock.advance(DailyBoards.DAY);

        assertHeld(instance());
    }

    @Test
    void anotherWritersLaterWriteDoesNotHideTheLoss() {
        try (FaultProxy proxy = FaultProxy.to(server);
                LeaderboardStore slow =
                        RedisStore.builder().timeout(Duration.ofSeconds(60)).connect(proxy.uri())) {
            Leaderboard witness = race().build(slow);
            witness.submit("bob", 1);
            server.ok("SAVE");
            witness.submit("ann", 500);
            proxy.goDown();
            server.restart();
            instance().submit("cy", 1);
            proxy.heal();

            assertThat(witness.submit("di", 1).outcome()).isEqualTo(Outcome.APPLIED);

            assertHeld(instance());
        }
    }

    @Test
    void aReaderNoticesWhatAWriterThatHasGoneCannot() {
        Leaderboard reader = instance();
        try (LeaderboardStore store = newStore()) {
            Leaderboard writer = race().build(store);
            writer.submit("bob", 1);
            server.ok("SAVE");
            writer.submit("ann", 500);
        }
        assertThat(reader.top(1).entries()).hasSize(1);
        server.restart();

        assertThat(reader.top(1).degradations()).containsExactly(Degradation.DATA_LOST);
    }

    @Test
    void aFlushIsRecordedByAnIdleInstanceAndOutlivesIt() {
        instance().submit("ann", 500);
        server.ok("FLUSHALL");
        Await.until(
                "the board is back",
                () -> !Fixtures.keys(server, "lb:{boards}").isEmpty()
                        && server.cli("ZRANGE", "lb:{board:race:1}", "0", "-1").contains("lost:"));
        stores.get(0).close();

        Leaderboard later = instance();
        later.submit("bob", 10);
        clock.advance(DailyBoards.DAY);

        assertHeld(later);
    }

    @Test
    void aSecondFlushDoesNotEndTheHold() {
        Leaderboard board = instance();
        board.submit("ann", 500);
        server.ok("FLUSHALL");
        assertHeld(board);
        server.ok("FLUSHALL");

        assertHeld(board);
        assertHeld(instance());
    }

    @Test
    void anEvictedBoardSaysSoAndTakesWrites() {
        Leaderboard board = instance();
        board.ban("mallory");
        board.submit("ann", 500);
        evict("*:race:0:*");

        assertThat(board.top(3).degradations()).containsExactly(Degradation.DATA_LOST);
        board.submit("mallory", 900);
        clock.advance(DailyBoards.DAY);

        assertHeld(board);
    }

    @Test
    void anEvictedRoomHoldsNoOther() {
        Leaderboard board = instance();
        board.partition("lost").submit("ann", 500);
        board.partition("whole").submit("cy", 1);
        evict("*:race/lost:0:*");
        board.partition("lost").submit("bob", 10);
        clock.advance(DailyBoards.DAY);

        assertThatThrownBy(board.housekeeping()::run).hasMessageContaining("partition 'lost'");

        assertThat(paid).containsExactly("cy");
        assertThat(board.partition("lost").top(1).degradations()).containsExactly(Degradation.DATA_LOST);
        assertThat(board.partition("whole").top(1).degradations()).isEmpty();
    }

    @Test
    void aRoomThatTheDumpLacksIsNotTakenForADeletedOne() {
        Leaderboard board = instance();
        board.partition("room").submit("bob", 1);
        board.partition("room").delete();
        server.ok("SAVE");
        board.partition("room").submit("ann", 500);
        server.restart();

        assertHeld(board);
    }

    @Test
    void aLostLedgerIsALossAndItsRoomsAreListedAgain() {
        Leaderboard board = instance();
        board.partition("room").submit("ann", 500);
        evict("lb:{board:race:1}");
        clock.advance(DailyBoards.DAY);

        assertHeld(board);
        Leaderboard.open(newStore(), "race").housekeeping().forgetLostShards();
        board.housekeeping().run();

        assertThat(paid).containsExactly("ann");
    }

    @Test
    void soIsALedgerThatGoesBackAlone() {
        Leaderboard board = instance();
        server.cli("COPY", "lb:{board:race:1}", "older");
        board.partition("room").submit("ann", 500);
        server.ok("RENAME", "older", "lb:{board:race:1}");
        clock.advance(DailyBoards.DAY);

        assertHeld(board);
        board.housekeeping().forgetLostShards();
        board.housekeeping().run();

        assertThat(paid).containsExactly("ann");
    }

    @Test
    void aDayThatWasPaidIsNotPaidAgainFromOtherStandings() {
        Leaderboard board = instance();
        board.submit("mallory", 900);
        board.submit("ann", 500);
        server.ok("SAVE");
        board.ban("mallory");
        clock.advance(DailyBoards.DAY);
        board.housekeeping().run();
        board.submit("bob", 1);
        server.restart();

        assertThatThrownBy(board.housekeeping()::run).hasMessageContaining("accept-loss");
        board.submit("cy", 1);
        stores.get(0).close();
        Leaderboard later = instance();
        later.housekeeping().forgetLostShards();
        clock.advance(DailyBoards.DAY);
        later.housekeeping().run();

        assertThat(paid).containsExactly("ann", "cy");
    }

    @Test
    void aDayThatWasOverButNotPaidCanBeRepaired() {
        Leaderboard board = instance();
        board.submit("ann", 500);
        clock.advance(DailyBoards.DAY);
        board.submit("bob", 1);
        server.ok("FLUSHALL");
        board.submit("bob", 1);

        board.submit(Submission.of("ann", 500).at(DailyBoards.FIRST_DAY));
        board.housekeeping().forgetLostShards();
        board.housekeeping().run();

        assertThat(paid).containsExactly("ann");
    }

    @Test
    @Tag("slow")
    void aDayThatIsLostWhileItClosesCanBeRepaired() {
        for (int step = 1; ; step++) {
            server.ok("FLUSHALL");
            clock.set(DailyBoards.FIRST_DAY);
            AtomicInteger left = new AtomicInteger(Integer.MAX_VALUE);
            AtomicBoolean closed = new AtomicBoolean();
            Method raiseFloor = InterceptedStore.operation(TableAdmin.class, tables -> tables.raiseFloor(null, "", 0));
            try (LeaderboardStore store = new InterceptedStore(newStore(), (operation, arguments, real) -> {
                closed.compareAndSet(false, operation.equals(raiseFloor) && left.get() > 0);
                if (!closed.get() && left.decrementAndGet() == 0) {
                    server.ok("FLUSHALL");
                }
                return real.get();
            })) {
                Leaderboard board = race().onClose("pay", settlement -> {}).build(store);
                board.submit("ann", 500);
                clock.advance(DailyBoards.DAY);
                left.set(step);
                Throwable failure = catchThrowable(board.housekeeping()::run);
                if (closed.get()) {
                    return;
                }

                assertThat(board.submit(Submission.of("ann", 500).at(DailyBoards.FIRST_DAY))
                                .outcome())
                        .as("after a loss at step %d, which ended in %s", step, failure)
                        .isEqualTo(Outcome.APPLIED);
            }
        }
    }

    @Test
    void aLossOpensNoDayThatWasPaid() {
        Leaderboard writer = instance();
        clock.advance(DailyBoards.DAY);
        writer.housekeeping().run();
        writer.submit("ann", 1);
        server.ok("FLUSHALL");
        writer.submit("ann", 1);

        assertThat(writer.submit(Submission.of("bob", 1).at(DailyBoards.FIRST_DAY))
                        .outcome())
                .isEqualTo(Outcome.REJECTED);
    }

    @Test
    void aHandleThatOnlyWritesLearnsOfTheAcceptanceAndRecordsTheNextLoss() {
        Leaderboard payer = instance();
        Leaderboard writer = instance();
        loseAnnsWinAndMallorysBan(writer);
        writer.submit("cy", 1);
        payer.housekeeping().forgetLostShards();
        writer.partition("room").submit("ann", 500);
        evict("*:race/room:0:*");
        writer.partition("room").submit("bob", 10);
        assertThat(instance().partition("room").top(1).degradations()).containsExactly(Degradation.DATA_LOST);

        payer.housekeeping().forgetLostShards();
        clock.advance(DailyBoards.DAY);

        Submission late = Submission.of("di", 1).at(DailyBoards.FIRST_DAY);
        Await.until("late writes are refused", () -> writer.submit(late).outcome() == Outcome.REJECTED);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void anEvictedRoomIsNoticedThoughItsWriterHasGone(boolean isWrittenAgain) {
        Leaderboard payer = instance();
        try (LeaderboardStore store = newStore()) {
            race().build(store).partition("room").submit("ann", 500);
        }
        evict("*:race/room:0:*");
        if (isWrittenAgain) {
            payer.partition("room").submit("bob", 10);
        }
        clock.advance(DailyBoards.DAY);

        assertHeld(payer.partition("room"));
        payer.housekeeping().forgetLostShards();
        payer.housekeeping().run();

        assertThat(paid).hasSize(isWrittenAgain ? 1 : 0);
    }

    @Test
    void aDeletedRoomThatADumpBringsBackIsALoss() {
        Leaderboard room = instance().partition("room");
        room.submit("bob", 10);
        server.ok("SAVE");
        room.submit("ann", 500);
        room.delete();
        assertThat(room.size()).isZero();
        server.restart();
        clock.advance(DailyBoards.DAY);

        assertHeld(room);
    }

    @Test
    void aLossWhileAHandlerRunsEndsItsStandings() {
        Leaderboard board = race().onClose(
                        "pay",
                        settlement -> settlement.standings().forEach(entry -> {
                            paid.add(entry.member());
                            afterPayment.accept(entry);
                        }))
                .build(newStore());
        DailyBoards.fill(board, 1_500);
        server.ok("SAVE");
        board.remove("m7");
        clock.advance(DailyBoards.DAY);
        afterPayment = entry -> {
            if (entry.rank() == 1) {
                server.restart();
            }
        };

        assertThatThrownBy(board.housekeeping()::run).hasMessageContaining("accept-loss");

        assertThat(paid).hasSize(1_000).doesNotContain("m7");
    }

    @Test
    void nothingIsArchivedOrCopied() {
        MemoryArchive archive = new MemoryArchive();
        Leaderboard board = race().archive(Tier.of(archive)).build(newStore());
        loseAnnsWinAndMallorysBan(board);
        clock.advance(DailyBoards.DAY);
        Leaderboard target = Leaderboard.builder("copy")
                .resets(Reset.daily(ZoneOffset.UTC))
                .clock(clock)
                .build(stores.get(0));

        assertHeld(board);
        assertThatThrownBy(BoardCopy.from(board).to(target)::run).hasMessageContaining("accept-loss");

        assertThat(archive.endedBy("race", Long.MAX_VALUE, 0, 1)).isEmpty();
        assertThat(target.periods()).isEmpty();
    }

    @Test
    void aBoardThatPaysNobodyOnlyMarksItsPages() {
        Leaderboard board = race().retention(Duration.ZERO).build(newStore());
        loseAnnsWinAndMallorysBan(board);
        clock.advance(DailyBoards.DAY);

        board.housekeeping().run();

        assertThat(board.periods()).isEmpty();
        assertThat(board.async().top(1).toCompletableFuture().join().degradations())
                .containsExactly(Degradation.DATA_LOST);
        assertThat(board.among(List.of("ann")).top(1).degradations()).containsExactly(Degradation.DATA_LOST);
    }

    @Test
    void aWitnessWhoComesAfterTheAcceptanceDoesNotBeginTheHoldAgain() {
        try (FaultProxy proxy = FaultProxy.to(server);
                LeaderboardStore slow =
                        RedisStore.builder().timeout(Duration.ofSeconds(60)).connect(proxy.uri())) {
            Leaderboard late = race().build(slow);
            late.submit("ann", 1);
            late.partition("room").submit("ann", 1);
            proxy.goDown();
            server.ok("FLUSHALL");
            race().build(newStore()).housekeeping().forgetLostShards();
            proxy.heal();

            late.submit("bob", 1);
            late.partition("room").submit("bob", 1);
            late.housekeeping().run();

            assertThat(late.partition("room").top(1).degradations()).isEmpty();
        }
    }

    @Test
    void aCleanRestartHoldsNothing() {
        Leaderboard board = instance();
        board.submit("ann", 500);
        board.partition("room").submit("bob", 10);
        server.ok("SAVE");
        board.remove("nobody");
        server.restart();
        clock.advance(DailyBoards.DAY);

        board.housekeeping().run();

        assertThat(paid).containsExactly("ann", "bob");
        assertThat(board.top(1).degradations()).isEmpty();
    }

    @Test
    void aFlushBeforeTheFirstScoreHoldsNothing() {
        Leaderboard board = instance();
        board.top(1);
        server.ok("FLUSHALL");
        race().build(newStore());
        board.submit("ann", 500);
        clock.advance(DailyBoards.DAY);

        board.housekeeping().run();

        assertThat(paid).containsExactly("ann");
    }

    @Test
    void whatAnotherInstanceDeletesOrSplitsIsNoLoss() {
        Leaderboard board = instance();
        Leaderboard other = instance();
        board.submit("ann", 1);
        for (int match = 0; match < 20; match++) {
            board.partition("room").submit("bob", 1);
            other.partition("room").delete();
            if (match % 2 == 0) {
                other.partition("room").submit("cy", 1);
            }
            assertThat(board.partition("room").top(1).degradations()).isEmpty();
        }
        BoardChange.of(other).shards(2).run();
        board.submit("ann", 1);

        board.housekeeping().run();

        assertThat(board.top(1).degradations()).isEmpty();
    }
}
