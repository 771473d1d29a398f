package io.leaderboard.testkit.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.leaderboard.Aggregation;
import io.leaderboard.Leaderboard;
import io.leaderboard.Outcome;
import io.leaderboard.RankStyle;
import io.leaderboard.Rejection;
import io.leaderboard.Reset;
import io.leaderboard.Score;
import io.leaderboard.Submission;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Rolling windows. */
abstract class WindowContract extends Topic {
    private static final Duration HOUR = Duration.ofHours(1);
    private static final Reset THREE_HOURS = Reset.rolling(HOUR.multipliedBy(3), HOUR);

    WindowContract(StoreContract contract) {
        super(contract);
    }

    @Test
    void oldStepsLeaveAndThenTheMemberDoes() {
        Leaderboard board = build(define().resets(THREE_HOURS).shards(3));
        board.submit("ann", 1);
        board.submit("bob", 5);
        clock.advance(HOUR.multipliedBy(2));
        board.submit("ann", 2);
        assertThat(scores(board)).containsExactly("bob=5", "ann=3");
        assertThat(board.currentPeriod().start()).isEqualTo(NOW);
        assertThat(board.nextReset()).contains(NOW.plus(HOUR.multipliedBy(3)));

        clock.advance(HOUR);
        assertThat(scores(board)).containsExactly("ann=2");
        assertThat(board.submit(Submission.of("ann", 1).at(NOW)).rejection()).contains(Rejection.OUTSIDE_PERIODS);
        assertThat(board.submit(Submission.of("ann", 1).at(NOW.plus(HOUR.multipliedBy(8))))
                        .rejection())
                .contains(Rejection.TIME_IN_FUTURE);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> board.periodAt(NOW))
                .withMessageContaining("no history");

        clock.advance(HOUR.multipliedBy(2));
        assertThat(board.size()).isZero();
    }

    @Test
    void aWriteSeesNoExpiredStepEvenIfNobodyHasRolled() {
        Leaderboard board = build(define().resets(Reset.rolling(Duration.ofMinutes(1_500), Duration.ofMinutes(1))));
        List<String> members = List.of("a", "b", "c", "d", "e", "f");
        board.submitAll(IntStream.range(0, 1_000)
                .boxed()
                .flatMap(minute ->
                        members.stream().map(member -> Submission.of(member, 1).at(NOW.minusSeconds(60L * minute))))
                .toList());
        clock.advance(Duration.ofMinutes(1_490));

        assertThat(board.submitAll(
                        members.stream().map(member -> Submission.of(member, 1)).toList()))
                .allSatisfy(result -> assertThat(result.score()).contains(Score.of(11)));
    }

    @Test
    void aLargeStepLeavesInPieces() {
        Leaderboard board = build(define().resets(THREE_HOURS).rankStyle(RankStyle.DENSE));
        board.submitAll(IntStream.range(0, 8_000)
                .mapToObj(i -> Submission.of("m" + i, i % 50))
                .toList());
        clock.advance(HOUR);
        board.submit("m49", 7);
        clock.advance(HOUR.multipliedBy(2));
        assertThat(scores(board)).containsExactly("m49=7");
        assertThat(entry(board, "m49").rank()).isOne();
    }

    @Test
    void aStepStaysWhileTheRestWouldOverflow() {
        long most = isExact() ? Long.MAX_VALUE : 1_000_000_000_000L;
        Leaderboard board = build(define().resets(THREE_HOURS));
        for (long value : new long[] {-most, most, most}) {
            assertThat(board.submit("ann", value).outcome()).isEqualTo(Outcome.APPLIED);
            clock.advance(HOUR);
        }
        assertThat(score(board, "ann")).isEqualTo(most);
        clock.advance(HOUR);
        assertThat(score(board, "ann")).isEqualTo(most);
        clock.advance(HOUR);
        assertThat(board.size()).isZero();
    }

    @Test
    void aWindowNeedsAnUncappedSum() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> build(define().resets(THREE_HOURS).aggregation(Aggregation.BEST)))
                .withMessageContaining("BEST");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> build(define().resets(THREE_HOURS).keepBest(5)))
                .withMessageContaining("keepBest is 5");
    }

    @Test
    void everyReadJustAfterALargeStepIsExact() {
        List<Function<Leaderboard, Object>> reads = List.of(
                board -> entry(board, "left").rank(),
                // A cache serves its top pages meanwhile, marked as stale. This page lies beyond them.
                board -> board.page(20, 5).total(),
                board -> board.countByScore(0, 99),
                board -> board.among(List.of("left", "m9999")).size());
        for (Function<Leaderboard, Object> read : reads) {
            Leaderboard board = build(define().resets(THREE_HOURS));
            board.submitAll(IntStream.range(0, 10_000)
                    .mapToObj(i -> Submission.of("m" + i, 50))
                    .toList());
            clock.advance(HOUR);
            board.submit("left", 7);
            clock.advance(HOUR.multipliedBy(2));

            assertThat(read.apply(board)).isEqualTo(1L);
        }
    }
}
