package io.leaderboard.testkit.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.leaderboard.Aggregation;
import io.leaderboard.BoardCopy;
import io.leaderboard.DefinitionConflictException;
import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardBuilder;
import io.leaderboard.RankEntry;
import io.leaderboard.RankStyle;
import io.leaderboard.Rejection;
import io.leaderboard.Reset;
import io.leaderboard.ScoreEncoding;
import io.leaderboard.SortOrder;
import io.leaderboard.Submission;
import io.leaderboard.SubmitResult;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Points that lose their worth. */
abstract class DecayContract extends Topic {
    private static final Duration HOUR = Duration.ofHours(1);
    private static final MathContext DIGITS = new MathContext(50);

    /** 2 to the power of −1/16: what points keep in a sixteenth of a half-life. */
    private static final BigDecimal KEPT_IN_A_STEP =
            new BigDecimal("0.5").sqrt(DIGITS).sqrt(DIGITS).sqrt(DIGITS).sqrt(DIGITS);

    private static final Duration STEP = HOUR.dividedBy(16);

    private record Event(String member, BigDecimal points, int step) {}

    DecayContract(StoreContract contract) {
        super(contract);
    }

    @BeforeEach
    void needsTheExactEncoding() {
        assumeTrue(isExact());
    }

    @Test
    void oldPointsRankBelowFewerNewOnes() {
        Leaderboard hot = hot(define());
        assertThat(hot.submit(Submission.of("old", 100).at(NOW.minus(HOUR.multipliedBy(2))))
                        .score()
                        .orElseThrow())
                .hasToString("25.00");
        hot.submit("new", 30);
        hot.submit(Submission.of("future", 10).at(NOW.plus(HOUR.multipliedBy(20))));

        assertThat(scores(hot)).containsExactly("new=30.00", "old=25.00", "future=10.00");
        assertThat(hot.countByScore(25, 30)).isEqualTo(2);

        clock.advance(HOUR);
        assertThat(scores(hot.among(List.of("old", "new")))).containsExactly("new=15.00", "old=12.50");
        assertThat(members(hot.rangeByScore(new BigDecimal("5"), new BigDecimal("12.50"), 10)))
                .containsExactly("old", "future");
        SubmitResult takenBack = hot.submit(Submission.of("new", -30).at(NOW));
        assertThat(takenBack.previousScore().orElseThrow() + " "
                        + takenBack.score().orElseThrow())
                .isEqualTo("15.00 0.00");
        hot.set("old", -4);
        assertThat(scores(hot)).containsExactly("future=5.00", "new=0.00", "old=-4.00");
    }

    /** The bound is the documented one: n² + 4n parts in 2⁵¹ of the largest of n contributions, and the last decimal. */
    @ParameterizedTest
    @EnumSource
    void scoresAgreeWithBigDecimalOverThousandsOfHalfLives(SortOrder order) {
        Random random = new Random(Long.getLong("leaderboard.seed", 0));
        Leaderboard hot = build(define().halfLife(HOUR).decimals(9).order(order).shards(3));
        List<Event> events = new ArrayList<>();
        int step = 0;
        for (int jump : new int[] {0, 5, 100, 16 * 5_000, 3, 16 * 200_000}) {
            step += jump;
            clock.set(NOW.plus(STEP.multipliedBy(step)));
            for (int i = 0; i < 120; i++) {
                Event event = new Event(
                        "m" + random.nextInt(20),
                        BigDecimal.valueOf(random.nextLong(-3L << 56, 1L << 58) >> random.nextInt(50), 9),
                        step - random.nextInt(80));
                events.add(event);
                hot.submit(Submission.of(event.member, event.points).at(NOW.plus(STEP.multipliedBy(event.step))));
            }
            List<RankEntry> entries = hot.top(20).entries();
            for (RankEntry entry : entries) {
                check(entry, events, step);
            }
            assertThat(entries)
                    .extracting(entry -> entry.score().decimalValue())
                    .isSortedAccordingTo(
                            order == SortOrder.HIGHEST_FIRST
                                    ? Comparator.<BigDecimal>reverseOrder()
                                    : Comparator.<BigDecimal>naturalOrder());
        }
    }

    private static void check(RankEntry entry, List<Event> events, int now) {
        List<BigDecimal> worths = events.stream()
                .filter(event -> event.member.equals(entry.member()) && now - event.step < 16 * 200)
                .map(event -> event.points.multiply(KEPT_IN_A_STEP.pow(now - event.step, DIGITS), DIGITS))
                .toList();
        double largest = worths.stream()
                .mapToDouble(worth -> worth.abs().doubleValue())
                .max()
                .orElse(0);
        double count = worths.size();
        assertThat(entry.score().decimalValue())
                .as(entry.member())
                .isCloseTo(
                        worths.stream().reduce(BigDecimal.ZERO, BigDecimal::add),
                        within(BigDecimal.valueOf(0.5e-9 + (count * count + 4 * count) * 0x1p-51 * largest)));
    }

    @Test
    void closingFreezesTheScoresAlsoInACopy() {
        List<String> paid = new ArrayList<>();
        Leaderboard hot = hot(define().onClose(
                        "pay",
                        settlement -> settlement.standings().forEach(entry -> {
                            paid.add(entry.score().toString());
                            settlement.checkpoint(entry);
                        })));
        hot.submit("ann", 100);
        clock.advance(HOUR);
        hot.currentPeriod().close();
        clock.advance(HOUR);
        hot.currentPeriod().close();
        hot.housekeeping().run();
        Leaderboard copy = hot(define().shards(2).exactTop(5));
        BoardCopy.from(hot).to(copy).run();

        assertThat(paid).containsExactly("50.00");
        assertThat(scores(hot)).containsExactly("ann=50.00").isEqualTo(scores(copy));
        SubmitResult late = hot.submit("ann", 1);
        assertThat(late.rejection()).contains(Rejection.PERIOD_CLOSED);
        assertThat(late.score().orElseThrow()).hasToString("50.00");
        assertThat(hot.submitAll(List.of(Submission.of("ann", 1))).get(0).score())
                .isEqualTo(late.score());
        assertThatIllegalArgumentException()
                .isThrownBy(() -> BoardCopy.from(hot).to(build(define().decimals(2))))
                .withMessageContaining("halfLife");
    }

    @Test
    void settingsThatCannotBeRightWithItAreRefused() {
        Map.of(
                        "SUM", define().aggregation(Aggregation.BEST),
                        "PACKED", define().encoding(ScoreEncoding.PACKED),
                        "COMPETITION", define().rankStyle(RankStyle.COMPETITION),
                        "columns", define().order(SortOrder.HIGHEST_FIRST, SortOrder.HIGHEST_FIRST),
                        "never", define().resets(Reset.daily(ZoneOffset.UTC)))
                .forEach((cause, builder) -> assertThatIllegalArgumentException()
                        .isThrownBy(() -> hot(builder))
                        .withMessageContainingAll("halfLife", cause));
    }

    private Leaderboard hot(LeaderboardBuilder builder) {
        return build(builder.halfLife(HOUR).decimals(2));
    }

    @Test
    void aMemberThatIsBannedAfterTheClosingIsToldItsFrozenScore() {
        assumeTrue(isExact());
        Leaderboard board = build(define().halfLife(Duration.ofHours(1)));
        board.submit("ann", 64);
        board.currentPeriod().close();
        board.ban("ann");
        clock.advance(Duration.ofHours(1));

        assertThat(board.submit("ann", 1).score().orElseThrow().longValue()).isEqualTo(64);
    }

    @Test
    void anotherHalfLifeIsRefusedWithAdviceThatWorks() {
        build(Leaderboard.builder("fading").halfLife(HOUR));

        assertThatThrownBy(() -> build(Leaderboard.builder("fading").halfLife(HOUR.multipliedBy(2))))
                .isInstanceOf(DefinitionConflictException.class)
                .hasMessageContainingAll("halfLife is PT1H in the store", "start a board with another name")
                .hasMessageNotContainingAny("BoardChange", "BoardCopy");
    }
}
