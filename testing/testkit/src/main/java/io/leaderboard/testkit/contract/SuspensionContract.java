package io.leaderboard.testkit.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.leaderboard.BoardCopy;
import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardBuilder;
import io.leaderboard.Outcome;
import io.leaderboard.Rejection;
import io.leaderboard.Reset;
import io.leaderboard.Submission;
import io.leaderboard.testkit.Await;
import io.leaderboard.testkit.Threads;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Suspending and reinstating. */
abstract class SuspensionContract extends Topic {
    private static final Reset DAILY = Reset.daily(ZoneOffset.UTC);
    private static final Reset WINDOW = Reset.daily(ZoneOffset.UTC).last(2);

    SuspensionContract(StoreContract contract) {
        super(contract);
    }

    @Test
    void aSuspendedMemberIsOutOfEveryPartitionForEveryHandleAndComesBackWhole() {
        LeaderboardBuilder definition =
                define().shards(3).resets(Reset.never(), DAILY, WINDOW).keepMetadata();
        Leaderboard board = build(definition);
        Leaderboard other = definition.build(store());
        for (Leaderboard each : List.of(other, other.partition("room"))) {
            each.submit(event("eve", 40, 0).metadata("yesterday"));
            each.submit(Submission.of("eve", 50));
            each.submit("ann", 7);
        }
        List<String> before = everything(board);

        assertThat(board.suspend("eve")).isTrue();
        assertThat(board.suspend("eve")).isFalse();

        assertThat(everything(board)).hasSize(6).noneMatch(line -> line.contains("eve"));
        assertThat(other.isSuspended("eve")).isTrue();
        for (Leaderboard each : List.of(
                other,
                definition.build(store()).partition("room"),
                definition.build(store()).partition("new"))) {
            assertThat(each.submit("eve", 1).rejection()).contains(Rejection.SUSPENDED);
            assertThat(each.currentPeriod().set(Submission.of("eve", 1)).rejection())
                    .contains(Rejection.SUSPENDED);
        }

        assertThat(board.partition("room").reinstate("eve")).isTrue();
        assertThat(board.reinstate("eve")).isFalse();

        assertThat(everything(board)).isEqualTo(before);
        assertThat(other.partition("new").submit("eve", 1).outcome()).isEqualTo(Outcome.APPLIED);
        clock.advance(Duration.ofDays(1));
        assertThat(score(other.view(WINDOW), "eve")).isEqualTo(50);
    }

    @Test
    void aPeriodThatClosedMeanwhileAndABanKeepTheScoresOut() {
        Leaderboard board = build(define().resets(Reset.never(), DAILY));
        List.of("eve", "mal").forEach(member -> {
            board.submit(member, 5);
            board.suspend(member);
        });
        board.view(DAILY).currentPeriod().close();
        board.ban("mal");
        board.unban("mal");
        List.of("eve", "mal").forEach(board::reinstate);

        assertThat(scores(board)).containsExactly("eve=5");
        assertThat(board.view(DAILY).size()).isZero();
    }

    @Test
    void aReplacementLeavesTheMemberOutAlsoInACopy() {
        Leaderboard board = filled(define(), 2);
        board.suspend("m1");
        board.replaceWith(Stream.of(Submission.of("m1", 9), Submission.of("ann", 3)));

        Leaderboard copy = board();
        BoardCopy.from(board).to(copy).run();

        for (Leaderboard each : List.of(board, copy)) {
            assertThat(each.reinstate("m1")).isTrue();
            assertThat(scores(each)).containsExactly("ann=3");
        }
    }

    @Test
    void noWriteThatRacesASuspensionStaysVisibleOrIsLost() {
        LeaderboardBuilder definition = define().shards(2);
        Leaderboard board = build(definition);
        AtomicLong counted = new AtomicLong();
        Threads.run(4, thread -> {
            Leaderboard own = definition.build(store());
            for (int i = 0;
                    thread > 0
                            && own.partition("room" + i % 40).submit("eve", 1).outcome() == Outcome.APPLIED;
                    i++) {
                counted.incrementAndGet();
            }
            if (thread == 0) {
                Await.until("some writes have counted", () -> counted.get() > 30);
                own.suspend("eve");
            }
        });

        assertThat(board.partitions()
                        .mapToLong(name -> board.partition(name).size())
                        .sum())
                .isZero();
        board.reinstate("eve");
        assertThat(board.partitions()
                        .flatMap(name -> board.partition(name).stream())
                        .mapToLong(entry -> entry.score().longValue())
                        .sum())
                .isEqualTo(counted.get());
    }

    @Test
    void aSuspensionThatIsCutShortIsAppliedBeforeAnyoneIsPaid() {
        List<String> paid = new ArrayList<>();
        cutAtEachStep(
                () -> define().resets(DAILY).onClose("pay", settlement -> paid.addAll(members(settlement.period()))),
                SuspensionContract::fill,
                board -> board.suspend("eve"),
                board -> {
                    paid.clear();
                    clock.advance(Duration.ofDays(1));
                    board.housekeeping().run();
                    assertThat(paid)
                            .isEqualTo(
                                    board.isSuspended("eve")
                                            ? List.of("ann", "ann")
                                            : List.of("eve", "ann", "eve", "ann"));
                });
    }

    @Test
    void aReinstatementThatIsCutShortIsFinished() {
        cutAtEachStep(
                this::define,
                board -> {
                    fill(board);
                    board.suspend("eve");
                },
                board -> board.reinstate("eve"),
                board -> {
                    board.housekeeping().run();
                    for (Leaderboard each : List.of(board, board.partition("room"))) {
                        each.submit("eve", 1);
                        assertThat(scores(each))
                                .isEqualTo(board.isSuspended("eve") ? List.of("ann=1") : List.of("eve=10", "ann=1"));
                    }
                });
    }

    private static void fill(Leaderboard board) {
        List.of(board, board.partition("room"))
                .forEach(each -> each.submitAll(List.of(Submission.of("eve", 9), Submission.of("ann", 1))));
    }

    private static List<String> everything(Leaderboard board) {
        return Stream.of(board, board.partition("room"))
                .flatMap(each ->
                        Stream.of(each, each.view(DAILY), each.view(DAILY).periodAt(at(0)), each.view(WINDOW)))
                .flatMap(ranking -> entries(ranking).stream())
                .toList();
    }
}
