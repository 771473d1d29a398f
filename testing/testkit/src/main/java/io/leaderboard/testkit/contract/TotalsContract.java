package io.leaderboard.testkit.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.leaderboard.Aggregation;
import io.leaderboard.BoardCopy;
import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardBuilder;
import io.leaderboard.Outcome;
import io.leaderboard.Rejection;
import io.leaderboard.Reset;
import io.leaderboard.ScoreEncoding;
import io.leaderboard.Submission;
import io.leaderboard.archive.Tier;
import io.leaderboard.testkit.archive.MemoryArchive;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Views that sum the first view's scores. */
abstract class TotalsContract extends Topic {
    private static final Reset DAILY = Reset.daily(ZoneOffset.UTC);
    private static final Reset WEEKLY = Reset.weekly(ZoneOffset.UTC);
    private static final Instant MONDAY = NOW.plus(Duration.ofDays(1));
    private static final Instant TUESDAY = NOW.plus(Duration.ofDays(2));

    TotalsContract(StoreContract contract) {
        super(contract);
    }

    @BeforeEach
    void needsTheExactEncoding() {
        assumeTrue(isExact());
    }

    @Test
    void aWeekIsTheSumOfEachDaysBest() {
        Leaderboard steps = walked(define());

        assertThat(scores(steps)).containsExactly("ann=6000");
        assertThat(scores(steps.view(WEEKLY))).containsExactly("ann=10000");

        steps.set(Submission.of("ann", 1_000).at(MONDAY));
        assertThat(score(steps.view(Reset.never()), "ann")).isEqualTo(7_000);
        steps.remove("ann");
        assertThat(scores(steps.view(WEEKLY))).containsExactly("ann=1000");
    }

    @Test
    void aWriteIsRejectedAsAWholeIfEitherPeriodIsClosedOrPurged() {
        Leaderboard purging = walked(define().retention(Duration.ofHours(1)));
        purging.housekeeping().run();
        assertThat(ids(purging)).containsExactly("2025-06-03");
        assertThat(purging.submit(Submission.of("ann", 4_000).at(MONDAY)).rejection())
                .contains(Rejection.PERIOD_CLOSED);

        purging.view(WEEKLY).currentPeriod().close();
        assertThat(purging.submit("ann", 9_000).rejection()).contains(Rejection.PERIOD_CLOSED);
        assertThat(purging.remove("ann")).isFalse();
        assertThat(List.of(score(purging, "ann"), score(purging.view(Reset.never()), "ann")))
                .containsExactly(6_000L, 10_000L);
    }

    @Test
    void aWriteThatIsUnchangedLeavesTheTotalsAlone() {
        Leaderboard steps =
                build(define().aggregation(Aggregation.BEST).resets(DAILY).totals(WEEKLY));
        clock.set(TUESDAY);
        steps.submit(Submission.of("ann", 0).at(MONDAY));

        assertThat(steps.submit(Submission.of("ann", -1).at(MONDAY.minusSeconds(1)))
                        .outcome())
                .isEqualTo(Outcome.UNCHANGED);
        assertThat(entry(steps.view(WEEKLY), "ann").achievedAt()).isEqualTo(MONDAY);

        steps.submit("ann", 5);
        steps.remove("ann");
        steps.submit(Submission.of("ann", -1).at(MONDAY));
        assertThat(scores(steps.view(WEEKLY))).isEmpty();
    }

    @Test
    void aTotalThatWouldOverflowRejectsTheWrite() {
        Leaderboard steps = walked(define());

        assertThat(steps.submit("ann", Long.MAX_VALUE).rejection()).contains(Rejection.SCORE_OUT_OF_RANGE);
        assertThat(score(steps, "ann")).isEqualTo(6_000);
    }

    @Test
    void totalsAreSettledArchivedRestoredAndCopiedLikeAnyView() {
        List<String> paid = new ArrayList<>();
        Leaderboard steps = walked(define().retention(Duration.ZERO)
                .archive(Tier.of(new MemoryArchive()))
                .onClose("pay", settlement -> paid.add(settlement.period().id() + scores(settlement.period()))));
        clock.advance(Duration.ofDays(7));
        steps.housekeeping().run();
        assertThat(paid).containsExactly("2025-06-02[ann=4000]", "2025-06-03[ann=6000]", "2025-W23[ann=10000]");

        steps.history().restore(MONDAY, Duration.ofDays(1));
        Leaderboard copy = build(withTotals(define().shards(2)));
        BoardCopy.from(steps).to(copy).run();

        assertThat(scores(copy.view(WEEKLY).periodAt(MONDAY))).containsExactly("ann=10000");
        assertThat(scores(copy.view(Reset.never()))).containsExactly("ann=10000");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> BoardCopy.from(steps).to(build(define().resets(DAILY, WEEKLY, Reset.never()))))
                .withMessageContaining("total");
    }

    @Test
    void totalsThatCannotBeRightAreRefused() {
        Map.of(
                        "must nest", define().resets(WEEKLY).totals(Reset.monthly(ZoneOffset.UTC)),
                        "inside a period", define().resets(DAILY).totals(Reset.weekly(ZoneId.of("Europe/London"))),
                        "bound at 2025-06-01T12:00:00Z",
                                define().resets(DAILY).totals(Reset.season("S1", NOW, TUESDAY)),
                        "never end", define().totals(WEEKLY),
                        "must differ", define().resets(DAILY, WEEKLY).totals(WEEKLY),
                        "rolling window",
                                define().resets(DAILY)
                                        .totals(Reset.daily(ZoneOffset.UTC).last(7)),
                        "keepBest", withTotals(define().keepBest(5)),
                        "PACKED", withTotals(define().encoding(ScoreEncoding.PACKED)))
                .forEach((cause, builder) -> assertThatIllegalArgumentException()
                        .isThrownBy(() -> build(builder))
                        .withMessageContaining(cause));
    }

    private static LeaderboardBuilder withTotals(LeaderboardBuilder builder) {
        return builder.aggregation(Aggregation.BEST).resets(DAILY).totals(WEEKLY, Reset.never());
    }

    private Leaderboard walked(LeaderboardBuilder builder) {
        Leaderboard steps = build(withTotals(builder));
        clock.set(MONDAY);
        LongStream.of(3_000, 4_000, 3_500).forEach(report -> steps.submit("ann", report));
        clock.set(TUESDAY);
        LongStream.of(6_000, 6_000).forEach(report -> steps.submit("ann", report));
        return steps;
    }

    @Test
    void aWorseScoreLeavesATotalsMetadataAlone() {
        Leaderboard steps = build(withTotals(define().keepMetadata()));
        steps.submit(Submission.of("ann", 4_000).metadata("best"));
        steps.submit(Submission.of("ann", 10).metadata("worse"));

        assertThat(entry(steps.view(WEEKLY), "ann").metadata()).contains("best");
    }

    @Test
    void aSeasonThatHasBegunCannotBecomeATotal() {
        Instant today = NOW.truncatedTo(ChronoUnit.DAYS);
        Reset.Seasons first = Reset.season("S1", today.minus(Duration.ofDays(9)), today);
        Function<Integer, LeaderboardBuilder> withSecondIn = days -> define("steps")
                .resets(DAILY)
                .totals(first.then("S2", today.plus(Duration.ofDays(days)), today.plus(Duration.ofDays(9))));
        build(define("steps").resets(DAILY).totals(first));

        assertThatThrownBy(() -> build(withSecondIn.apply(0))).hasMessageContaining("would miss earlier writes");
        assertThat(build(withSecondIn.apply(2)).view(first).nextReset()).contains(today.plus(Duration.ofDays(2)));
    }
}
