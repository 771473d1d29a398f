package io.leaderboard.testkit.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.leaderboard.Aggregation;
import io.leaderboard.BoardCopy;
import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardBuilder;
import io.leaderboard.Outcome;
import io.leaderboard.Rejection;
import io.leaderboard.Reset;
import io.leaderboard.Submission;
import io.leaderboard.testkit.Backups;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A copy and a backup take along all that a board stores. */
abstract class TransferContract extends Topic {
    private static final Reset DAILY = Reset.daily(ZoneOffset.UTC);
    private static final Duration HOUR = Duration.ofHours(1);

    enum Way {
        COPY,
        BACKUP
    }

    TransferContract(StoreContract contract) {
        super(contract);
    }

    private Leaderboard moved(Way way, Leaderboard source, LeaderboardBuilder definition) {
        Leaderboard target = build(definition);
        if (way == Way.COPY) {
            BoardCopy.from(source).to(target).run();
        } else {
            Backups.restore(Backups.of(source), target);
            target.housekeeping().forgetLostShards();
        }
        assertThat(BoardCopy.from(source).to(target).verify()).isEmpty();
        return target;
    }

    @ParameterizedTest
    @EnumSource(Way.class)
    void attemptsStayUsedAndEventsCounted(Way way) {
        Leaderboard source = build(define().shards(2).maxAttempts(3, DAILY));
        for (int order = 1; order <= 3; order++) {
            source.submit(Submission.of("ann", 1).id("order-" + order));
        }
        source.partition("room").submit(Submission.of("bob", 5).id("order-4"));

        Leaderboard target = moved(way, source, define().shards(3).maxAttempts(3, DAILY));

        assertThat(target.attemptsLeft("ann")).isZero();
        assertThat(target.partition("room").attemptsLeft("bob")).isEqualTo(2);
        assertThat(target.partition("room")
                        .submit(Submission.of("bob", 5).id("order-4"))
                        .outcome())
                .isEqualTo(Outcome.DUPLICATE);
        assertThat(target.submit(Submission.of("ann", 1).id("order-2")).outcome())
                .isEqualTo(Outcome.DUPLICATE);
    }

    @Test
    void verifyFindsWhatTheTargetLacksBesideScores() {
        Leaderboard source = build(define().maxAttempts(3, DAILY));
        Leaderboard target = build(define().maxAttempts(3, DAILY));
        source.submit(event("ann", 1, 0).at(NOW).id("order"));
        target.set(event("ann", 1, 0).at(NOW));
        source.submit("eve", 9);
        source.suspend("eve");

        assertThat(String.join("\n", BoardCopy.from(source).to(target).verify()))
                .contains(
                        "'ann' has used 1 attempt(s)", "lacks 1 event id", "'eve' is suspended", "the suspended 'eve'");
    }

    @ParameterizedTest
    @EnumSource(Way.class)
    void aPendingErasureIsFinishedOnTheTarget(Way way) {
        AtomicBoolean works = new AtomicBoolean();
        Leaderboard source = build(define().resets(DAILY)
                .onClose("pay", settlement -> assertThat(works).isTrue()));
        source.submit("ann", 1);
        source.submit("bob", 2);
        source.currentPeriod().close();
        assertThat(source.erase(List.of("ann")).isComplete()).isFalse();

        Leaderboard target = moved(way, source, define().resets(DAILY).onClose("pay", settlement -> {}));
        target.housekeeping().run();

        assertThat(scores(target)).containsExactly("bob=2");
    }

    @ParameterizedTest
    @EnumSource(Way.class)
    void aSuspendedMemberStaysHiddenAndComesBackWithItsScores(Way way) {
        Leaderboard source =
                build(define().resets(DAILY, Reset.never()).keepMetadata().keepBest(2));
        source.submit(Submission.of("eve", 7).metadata("first"));
        source.currentPeriod().close();
        clock.advance(Duration.ofDays(1));
        source.submit("eve", 2);
        source.partition("room").submit("eve", 3);
        source.suspend("eve");
        source.submit("ann", 1);
        source.submit("bob", 1);

        Leaderboard target = moved(
                way,
                source,
                define().resets(DAILY, Reset.never()).keepMetadata().keepBest(2));

        assertThat(members(target)).containsExactlyInAnyOrder("ann", "bob");
        assertThat(scores(target.periodAt(NOW))).containsExactly("eve=7");
        assertThat(target.partition("room").submit("eve", 1).rejection()).contains(Rejection.SUSPENDED);
        source.reinstate("eve");
        target.reinstate("eve");
        assertThat(entries(target.view(Reset.never())))
                .isEqualTo(entries(source.view(Reset.never())))
                .anyMatch(eve -> eve.endsWith("first"));
        assertThat(scores(target.partition("room"))).containsExactly("eve=3");
    }

    @ParameterizedTest
    @EnumSource(Way.class)
    void aClosedPeriodKeepsAMemberWhoWasBannedAfterwards(Way way) {
        Leaderboard source = build(define().resets(DAILY));
        source.submit("eve", 7);
        source.currentPeriod().close();
        source.ban("eve");

        Leaderboard target = moved(way, source, define().resets(DAILY));

        assertThat(scores(target)).containsExactly("eve=7");
        assertThat(target.isBanned("eve")).isTrue();
    }

    @ParameterizedTest
    @EnumSource(Way.class)
    void aClosedTotalKeepsAMemberWhoWasSuspendedAfterwards(Way way) {
        assumeTrue(isExact());
        Supplier<LeaderboardBuilder> rounds =
                () -> define().aggregation(Aggregation.BEST).resets(DAILY).totals(Reset.never());
        Leaderboard source = build(rounds.get());
        source.submit("eve", 7);
        source.view(Reset.never()).currentPeriod().close();
        source.suspend("eve");

        Leaderboard target = moved(way, source, rounds.get());

        assertThat(scores(target)).isEmpty();
        assertThat(scores(target.view(Reset.never()))).containsExactly("eve=7");
        target.reinstate("eve");
        assertThat(scores(target)).containsExactly("eve=7");
    }

    @ParameterizedTest
    @EnumSource(Way.class)
    void aWindowRollsOnAsItsSourceDoes(Way way) {
        Reset window = Reset.rolling(HOUR.multipliedBy(3), HOUR);
        Leaderboard source = build(define().resets(window).keepMetadata());
        for (int hour = 1; hour <= 4; hour++) {
            clock.advance(HOUR);
            source.submit(Submission.of("ann", hour).metadata("hour " + hour));
            source.submit("eve", 10L * hour);
            source.submit("zero", 0);
            source.submit("even", 5);
            source.submit("even", hour % 2 == 0 ? -5 : 0);
        }
        source.suspend("eve");

        Leaderboard target =
                moved(way, source, define().resets(window).keepMetadata().shards(2));
        source.reinstate("eve");
        target.reinstate("eve");

        assertThat(scores(target)).contains("eve=90", "ann=9");
        for (int hour = 0; hour <= 3; hour++) {
            assertThat(entries(target)).as("after %d hours", hour).containsExactlyInAnyOrderElementsOf(entries(source));
            clock.advance(HOUR);
        }
    }

    @Test
    void aSecondCopyOfAWindowAddsNothing() {
        Reset window = Reset.rolling(HOUR.multipliedBy(3), HOUR);
        Leaderboard source = build(define().resets(window));
        source.submit("ann", 1);
        clock.advance(HOUR);
        source.submit("ann", 2);
        Leaderboard target = moved(Way.COPY, source, define().resets(window));

        BoardCopy.from(source).to(target).run();

        assertThat(scores(target)).containsExactly("ann=3");
    }
}
