package io.leaderboard.testkit.contract;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.leaderboard.Erasure;
import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardBuilder;
import io.leaderboard.Progress;
import io.leaderboard.Reset;
import io.leaderboard.Submission;
import io.leaderboard.archive.Tier;
import io.leaderboard.archive.spi.ArchivedRow;
import io.leaderboard.archive.spi.Manifest;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.facade.BoardHandle;
import io.leaderboard.internal.maintenance.CopyHold;
import io.leaderboard.testkit.archive.DailyBoards;
import io.leaderboard.testkit.archive.MemoryArchive;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Erasing members from the store and from archives. */
abstract class ErasureContract extends Topic {
    private static final Reset DAILY = Reset.daily(ZoneOffset.UTC);
    private static final Duration DAY = Duration.ofDays(1);

    private final MemoryArchive near = new MemoryArchive();
    private final MemoryArchive far = new MemoryArchive();

    ErasureContract(StoreContract contract) {
        super(contract);
    }

    @Test
    void aMemberLeavesEveryPeriodWithItsBansAttemptsAndSuspension() {
        Reset window = Reset.daily(ZoneOffset.UTC).last(3);
        Leaderboard board = build(define().shards(2).resets(DAILY, window).maxAttempts(2, Reset.never()));
        Leaderboard room = board.partition("room");
        for (Leaderboard each : List.of(board, room)) {
            each.submitAll(List.of(event("eve", 9, 0), event("ann", 1, 0), Submission.of("eve", 9)));
            each.periodAt(at(0)).close();
        }
        room.ban("eve");
        board.suspend("eve");
        List<Progress> reports = new ArrayList<>();

        assertThat(board.erase(List.of("eve", "stranger"), reports::add).isComplete())
                .isTrue();

        assertThat(reports).extracting(Progress::done).containsExactly(1L, 2L);
        assertThat(board.isSuspended("eve")).isFalse();
        for (Leaderboard each : List.of(board, room)) {
            assertThat(each.periodAt(at(0)).top(5).entries()).hasToString("[#1 ann 1]");
            assertThat(each.attemptsLeft("eve")).isEqualTo(2);
            each.submit("eve", 3);
            assertThat(scores(each.view(window))).containsExactly("eve=3", "ann=1");
        }
    }

    @Test
    void aPeriodThatAHandlerHasYetToFinishStaysPending() {
        List<String> paid = new ArrayList<>();
        AtomicBoolean failing = new AtomicBoolean(true);
        Leaderboard board = build(tiered(define())
                .onClose(
                        "pay",
                        settlement -> settlement.standings().forEach(entry -> {
                            if (entry.rank() == 2 && failing.get()) {
                                throw new IllegalStateException("the bank is down");
                            }
                            paid.add(entry.toString());
                            settlement.checkpoint(entry);
                        })));
        play(board, 3);
        assertThatThrownBy(board.housekeeping()::run).hasMessageContaining("the bank is down");
        board.submit("m1", 5);

        assertThat(board.erase(List.of("m1")).pending())
                .singleElement()
                .asString()
                .contains("handler", "2025-06-01");

        assertThat(board.size()).isZero();
        board.submit("m1", 2);
        board.suspend("m1");
        failing.set(false);
        board.housekeeping().run();
        assertThat(paid).containsExactly("#1 m1 3", "#2 m2 2", "#3 m3 1");
        assertThat(scores(board.periodAt(NOW))).containsExactly("m2=2", "m3=1");
        board.reinstate("m1");
        assertThat(scores(board)).containsExactly("m1=2");
        assertThat(archived(near)).containsExactly("2: m2 m3");
    }

    @Test
    void aHandlerThatIsRunningHoldsBackOnlyClosedPeriods() {
        AtomicReference<Erasure> erasure = new AtomicReference<>();
        Leaderboard other = build(define("steps").resets(DAILY).lease(Duration.ofMillis(100)));
        Leaderboard board = build(
                define("steps").resets(DAILY).onClose("pay", settlement -> erasure.set(other.erase(List.of("m1")))));
        play(board, 2);
        board.submit("m1", 5);
        board.housekeeping().run();

        assertThat(requireNonNull(erasure.get()).pending())
                .singleElement()
                .asString()
                .contains("busy");
        assertThat(board.size()).isZero();
        board.ban("m1");
        board.housekeeping().run();
        assertThat(scores(board.periodAt(NOW))).containsExactly("m2=1");
        assertThat(board.isBanned("m1")).isTrue();
    }

    @Test
    void cappedTiersGetTheirNewTotalsAndPeriodsGoOnMoving() {
        Leaderboard board = build(define().resets(DAILY)
                .retention(DAY.multipliedBy(3))
                .archive(
                        Tier.of(near).keepBest(2).retention(DAY.multipliedBy(5)),
                        Tier.of(far).keepBest(2)));
        play(board, 5);
        board.housekeeping().run();

        board.erase(List.of("m5"));
        assertThat(archived(near)).containsExactly("4: m1 m2");
        board.erase(List.of("m1"));
        assertThat(archived(near)).containsExactly("3: m2 m3");

        clock.advance(DAY.multipliedBy(9));
        board.housekeeping().run();
        board.erase(List.of("m2"));
        assertThat(archived(far)).containsExactly("2: m3");
    }

    @Test
    void onlyAnInstanceWithTheTiersFinishesAndItReachesDroppedPartitions() {
        Leaderboard board = build(tiered(define("steps")).dropIdlePartitionsAfter(DAY));
        play(board.partition("room"), 2);
        clock.advance(DAY.multipliedBy(3));
        board.housekeeping().run();
        assertThat(board.partitions()).isEmpty();

        assertThat(build(define("steps").resets(DAILY)).erase(List.of("m1")).pending())
                .singleElement()
                .asString()
                .contains("archives");

        board.housekeeping().run();
        assertThat(archived(near)).containsExactly("1: m2");
    }

    @Test
    void aHandleWithOneOfTwoTiersLeavesTheOtherPending() {
        Leaderboard board = build(define("steps")
                .resets(DAILY)
                .retention(DAY)
                .archive(Tier.of(near).retention(DAY.multipliedBy(2)), Tier.of(far)));
        play(board, 2);
        clock.advance(DAY.multipliedBy(3));
        board.housekeeping().run();
        Leaderboard lacking = build(tiered(define("steps")));

        assertThat(lacking.erase(List.of("m1")).pending())
                .singleElement()
                .asString()
                .contains("archives");
        lacking.housekeeping().run();
        board.housekeeping().run();
        assertThat(archived(far)).containsExactly("1: m2");

        lacking.housekeeping().forgetArchives();
        assertThat(lacking.erase(List.of("m2")).pending()).isEmpty();
        assertThat(build(define("steps").resets(DAILY)).erase(List.of("m2")).isComplete())
                .isFalse();
    }

    @Test
    void whatACopyBringsAfterTheErasureIsErasedToo() {
        Leaderboard board = build(define());
        ShardSet source = BoardHandle.behind(build(define("source"))).shardSet();
        CopyHold hold = new CopyHold(BoardHandle.behind(board).shardSet());
        hold.take(source.id());

        assertThat(board.erase(List.of("eve")).isComplete()).isFalse();
        board.submit("eve", 1);
        hold.release(source.id());
        board.housekeeping().run();

        assertThat(board.size()).isZero();
    }

    @Test
    void anErasureThatIsCutShortIsFinished() {
        cutAtEachStep(
                () -> define().resets(DAILY)
                        .retention(DAY.multipliedBy(3))
                        .archive(Tier.of(near).keepBest(2)),
                board -> {
                    play(board, 4);
                    board.housekeeping().run();
                },
                board -> board.erase(List.of("m4")),
                board -> {
                    board.housekeeping().run();
                    long size = board.periodAt(NOW).size();
                    clock.advance(DAY.multipliedBy(9));
                    board.housekeeping().run();
                    assertThat(near.endedBy(board.name(), Long.MAX_VALUE, 0, 9))
                            .singleElement()
                            .extracting(Manifest::total)
                            .isEqualTo(size);
                    assertThat(DailyBoards.stored(board)).isEmpty();
                });
    }

    private LeaderboardBuilder tiered(LeaderboardBuilder builder) {
        return builder.resets(DAILY).retention(DAY).archive(Tier.of(near));
    }

    /** Gives m1 the best score of the day, and moves on to the next. */
    private void play(Leaderboard board, int members) {
        IntStream.rangeClosed(1, members).forEach(i -> board.submit("m" + i, members + 1L - i));
        clock.advance(DAY);
    }

    /** Returns each copy's total and members. */
    private static List<String> archived(MemoryArchive archive) {
        return archive.all().stream()
                .map(copy -> copy.total() + ": "
                        + archive.rowsOf(copy).stream().map(ArchivedRow::member).collect(Collectors.joining(" ")))
                .toList();
    }
}
