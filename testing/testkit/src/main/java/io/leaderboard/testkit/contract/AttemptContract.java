package io.leaderboard.testkit.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.leaderboard.Aggregation;
import io.leaderboard.Leaderboard;
import io.leaderboard.Outcome;
import io.leaderboard.Rejection;
import io.leaderboard.Reset;
import io.leaderboard.Score;
import io.leaderboard.Submission;
import io.leaderboard.SubmitResult;
import io.leaderboard.testkit.MovableClock;
import io.leaderboard.testkit.Threads;
import io.leaderboard.testkit.archive.DailyBoards;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.junit.jupiter.api.Test;

/** Limits on a member's submissions. */
abstract class AttemptContract extends Topic {
    private static final Reset DAILY = Reset.daily(ZoneOffset.UTC);

    AttemptContract(StoreContract contract) {
        super(contract);
    }

    @Test
    void fortyRacingSubmissionsGetExactlyThree() {
        Leaderboard board = build(define().maxAttempts(3, DAILY));
        Queue<SubmitResult> results = new ConcurrentLinkedQueue<>();

        Threads.run(40, thread -> results.add(board.submit("ann", 1)));

        assertThat(results)
                .filteredOn(result -> result.rejection().equals(Optional.of(Rejection.NO_ATTEMPTS_LEFT)))
                .hasSize(37);
        assertThat(score(board, "ann")).isEqualTo(3);
        assertThat(List.of(
                        board.attemptsLeft("ann"),
                        board.attemptsLeft("bob"),
                        board.partition("room").attemptsLeft("ann")))
                .containsExactly(0, 3, 3);
    }

    @Test
    void onlyAnAcceptedSubmissionUsesOne() {
        Leaderboard board = build(define().aggregation(Aggregation.BEST).maxAttempts(3, DAILY));
        board.submit(Submission.of("ann", 50).id("run"));
        board.submit(Submission.of("ann", 50).id("run"));
        board.set("ann", 60);
        board.ban("ann");
        board.submit("ann", 70);
        board.unban("ann");
        assertThat(board.attemptsLeft("ann")).isEqualTo(2);

        board.submit("ann", 40);
        assertThat(board.submit("ann", 30).outcome()).isEqualTo(Outcome.UNCHANGED);
        board.remove("ann");

        assertThat(board.async().attemptsLeft("ann").toCompletableFuture().join())
                .isZero();
        assertThat(board.submit(Submission.of("ann", 50).id("run")).outcome()).isEqualTo(Outcome.DUPLICATE);
        assertThat(board.set("ann", 1).outcome()).isEqualTo(Outcome.APPLIED);
        assertThat(board().attemptsLeft("ann")).isEqualTo(Integer.MAX_VALUE);
    }

    @Test
    void backdatingGainsNothingOnceTheCountsAreCleared() {
        Leaderboard board = build(define("arena").maxAttempts(1, DAILY));
        Leaderboard slow = build(define("arena").maxAttempts(1, DAILY).clock(new MovableClock(NOW)));
        board.submit("ann", 1);
        clock.advance(Duration.ofDays(1));

        board.housekeeping().run();

        assertThat(DailyBoards.stored(board)).containsExactly("all");
        assertThat(board.submit(Submission.of("ann", 1).at(NOW)).rejection()).contains(Rejection.PERIOD_CLOSED);
        assertThat(slow.submit("ann", 1).rejection()).contains(Rejection.PERIOD_CLOSED);
        assertThat(board.submit("ann", 1).score()).contains(Score.of(2));
    }

    @Test
    void anIdlePartitionKeepsItsCountsUntilTheirPeriodIsOver() {
        Leaderboard board = build(define().maxAttempts(1, DAILY)
                .dropIdlePartitionsAfter(Duration.ofMinutes(1))
                .onClose("pay", settlement -> {}));
        board.partition("room").submit("ann", 1);
        clock.advance(Duration.ofHours(1));
        board.housekeeping().run();
        assertThat(board.partition("room").attemptsLeft("ann")).isZero();

        clock.advance(Duration.ofDays(1));
        board.housekeeping().run();
        assertThat(board.partitions()).isEmpty();
    }

    @Test
    void seasonsMustBeTheBoardsOwn() {
        Reset season = Reset.season("S1", NOW, NOW.plusSeconds(60));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> build(define().maxAttempts(1, season)))
                .withMessageContaining("seasons");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> build(
                        define().maxAttempts(1, Reset.daily(ZoneOffset.UTC).last(2))))
                .withMessageContaining("rolling window");

        Leaderboard board = build(define().resets(season).maxAttempts(1, season));
        board.submit("ann", 1);
        assertThat(board.submit("ann", 1).rejection()).contains(Rejection.NO_ATTEMPTS_LEFT);
    }

    @Test
    void aTimeInTomorrowCountsTodayAndUsesTodaysAttempts() {
        Leaderboard board = build(define().resets(Reset.never(), DAILY).maxAttempts(3, DAILY));
        for (int i = 0; i < 6; i++) {
            board.submit(Submission.of("ann", 1).at(NOW.plus(Duration.ofHours(i % 2 == 0 ? 13 : 0))));
        }
        assertThat(List.of(score(board, "ann"), score(board.view(DAILY), "ann")))
                .containsExactly(3L, 3L);

        clock.advance(Duration.ofDays(1));
        assertThat(board.view(DAILY).size()).isZero();
        assertThat(board.attemptsLeft("ann")).isEqualTo(3);
    }
}
