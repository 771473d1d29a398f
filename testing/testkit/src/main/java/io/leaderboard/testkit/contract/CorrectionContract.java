package io.leaderboard.testkit.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.leaderboard.Aggregation;
import io.leaderboard.BoardChange;
import io.leaderboard.BoardPeriod;
import io.leaderboard.BoardView;
import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardBuilder;
import io.leaderboard.Rejection;
import io.leaderboard.Reset;
import io.leaderboard.Score;
import io.leaderboard.Submission;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Correcting one period of one view. */
abstract class CorrectionContract extends Topic {
    private static final Reset DAILY = Reset.daily(ZoneOffset.UTC);

    CorrectionContract(StoreContract contract) {
        super(contract);
    }

    @Test
    void aBogusBestIsRepairedInEachViewByItself() {
        Leaderboard board = build(define().aggregation(Aggregation.BEST).resets(Reset.never(), DAILY));
        board.submit(event("ann", 500, 0));
        BoardPeriod yesterday = board.view(DAILY).periodAt(at(0));
        yesterday.close();
        board.submit("ann", 100);
        board.submit("ann", 99_999);

        board.currentPeriod().set(event("ann", 500, 0));
        assertThat(score(board.view(DAILY), "ann")).isEqualTo(99_999);
        assertThat(board.view(DAILY)
                        .currentPeriod()
                        .set(Submission.of("ann", 100))
                        .previousScore())
                .contains(Score.of(99_999));

        assertThat(List.of(score(board, "ann"), score(board.view(DAILY), "ann")))
                .containsExactly(500L, 100L);
        assertThat(entry(board, "ann").achievedAt()).isEqualTo(at(0));
        assertThat(yesterday.set(Submission.of("ann", 1)).rejection()).contains(Rejection.PERIOD_CLOSED);
        assertThat(yesterday.remove("ann")).isFalse();
        assertThat(board.view(DAILY)
                        .periodAt(NOW.plus(Duration.ofDays(9)))
                        .set(Submission.of("ann", 1))
                        .rejection())
                .contains(Rejection.TIME_IN_FUTURE);
        assertThat(board.view(DAILY).currentPeriod().remove("ann")).isTrue();
        assertThat(scores(board)).containsExactly("ann=500");
    }

    @Test
    void totalsFollowTheFirstViewAndNoOther() {
        assumeTrue(isExact());
        Reset monthly = Reset.monthly(ZoneOffset.UTC);
        Leaderboard board = build(define().resets(DAILY, monthly).totals(Reset.never()));
        board.submit(event("ann", 30, 0));
        board.submit("ann", 5);
        BoardView total = board.view(Reset.never());

        board.periodAt(at(0)).set(Submission.of("ann", 10));
        board.view(monthly).currentPeriod().set(Submission.of("ann", 77));
        assertThat(List.of(score(board, "ann"), score(total, "ann"))).containsExactly(5L, 15L);

        board.periodAt(at(0)).remove("ann");
        assertThat(score(total, "ann")).isEqualTo(5);
        assertThatIllegalStateException()
                .isThrownBy(() -> total.currentPeriod().remove("ann"))
                .withMessageContaining("is a total");
    }

    @Test
    void setIsRefusedWhereItWouldOverwriteTheSumsOfDifferentPeriods() {
        Leaderboard board = build(define().resets(DAILY, Reset.never()));
        board.submit(event("ann", 50_000, 0));
        board.submit("ann", 999);

        for (Runnable set : List.<Runnable>of(
                () -> board.set("ann", 100),
                () -> board.set(event("ann", 100, 0)),
                () -> board.partition("room").set("ann", 100),
                () -> board.async().set("ann", 100))) {
            assertThatIllegalStateException().isThrownBy(set::run).withMessageContaining("period.set");
        }
        board.currentPeriod().set(Submission.of("ann", 100));

        assertThat(List.of(score(board, "ann"), score(board.view(Reset.never()), "ann")))
                .containsExactly(100L, 50_999L);
    }

    @Test
    void setIsRefusedByAHandleThatHasNotHeardOfTheSecondView() {
        LeaderboardBuilder definition = define();
        Leaderboard board = filled(definition, 1);
        BoardChange.of(definition.build(store())).addReset(DAILY).run();

        assertThatThrownBy(() -> board.set("m1", 100)).hasMessageContaining("period.set");
        assertThat(scores(board)).containsExactly("m1=1");
    }
}
