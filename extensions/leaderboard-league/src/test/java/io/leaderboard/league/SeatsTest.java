package io.leaderboard.league;

import static java.util.concurrent.CompletableFuture.failedFuture;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.leaderboard.Outcome;
import io.leaderboard.Rejection;
import io.leaderboard.StoreException;
import io.leaderboard.Submission;
import io.leaderboard.SubmitResult;
import io.leaderboard.league.internal.SeatPlans;
import io.leaderboard.testkit.DyingStore;
import io.leaderboard.testkit.InterceptedStore;
import io.leaderboard.testkit.MovableClock;
import io.leaderboard.testkit.RedisServer;
import io.leaderboard.testkit.Threads;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A member has a seat if, and only if, a write of its has counted. */
@Timeout(120)
class SeatsTest extends Fixture {
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aWriteThatDoesNotCountTakesNoSeatAndLeavesNoGap(boolean onRedis) {
        if (onRedis) {
            useRedis(RedisServer.shared());
        }
        League league = paying().build(store);
        Submission game = Submission.of("ann", 5).id("game");
        clock.set(MONDAY.plus(WEEK).minusSeconds(1));
        league.submit(game);
        League slow = define().clock(new MovableClock(clock.instant())).build(store);
        clock.set(MONDAY.plus(WEEK));
        scores().suspend("sam");

        assertThat(league.submit(game).outcome()).isEqualTo(Outcome.DUPLICATE);
        assertThat(league.submit("sam", 1).rejection()).contains(Rejection.SUSPENDED);
        assertThat(slow.submit("late", 1).rejection()).contains(Rejection.PERIOD_CLOSED);

        assertThat(Stream.of(league.cohortOf("ann"), league.cohortOf("sam"), slow.cohortOf("late")))
                .allMatch(cohort -> cohort.isEmpty());
        Stream.of("a", "b", "c").forEach(member -> league.submit(member, 1));
        assertThat(league.cohortOf("c").orElseThrow().id()).isEqualTo("2025-W24/bronze/1");
    }

    @Test
    void aCallThatDiesAtAnyStepBeforeTheResetCountsOnceWhenItIsSentAgainAfterIt() {
        for (int step = 1; ; step++) {
            League league = restart();
            league.submit("bob", 1);
            clock.set(MONDAY.plus(WEEK).minusSeconds(1));
            Submission game = Submission.of("ann", 5).id("game");
            try (DyingStore dying = DyingStore.failing(store)) {
                League doomed = paying().build(dying);
                dying.dieAfter(step);
                if (catchThrowable(() -> doomed.submit(game)) == null && !dying.isDead()) {
                    return;
                }
            }
            clock.set(MONDAY.plus(WEEK));

            boolean hadCounted = league.submit(game).outcome() == Outcome.DUPLICATE;

            assertThat(league.cohortOf("ann").isPresent()).as("step %d", step).isEqualTo(!hadCounted);
            assertThat(league.tierOf(hadCounted ? "ann" : "bob")).isEqualTo("silver");
            assertThat(league.tierOf(hadCounted ? "bob" : "ann")).isEqualTo("bronze");
            clock.advance(WEEK);
            league.housekeeping().run();
            assertThat(paid)
                    .filteredOn(line -> line.endsWith("ann"))
                    .containsExactly((hadCounted ? "2025-W23" : "2025-W24") + "/bronze/1 ann");
        }
    }

    @Test
    void aCallThatScoresButFindsNoSeatMayHaveAppliedAndItsRetryTakesTheSeat() {
        Submission game = Submission.of("ann", 5).id("game");
        League cutOff = define().build(new InterceptedStore(
                store,
                (operation, arguments, real) -> operation.getName().equals("take")
                        ? failedFuture(new StoreException(StoreException.Reason.QUEUE_FULL, "busy"))
                        : real.get()));

        assertThatThrownBy(() -> cutOff.submit(game))
                .isInstanceOfSatisfying(
                        StoreException.class,
                        failure -> assertThat(failure.mayHaveApplied()).isTrue());

        League league = define().build(store);
        assertThat(league.submit(game).outcome()).isEqualTo(Outcome.DUPLICATE);
        assertThat(league.cohortOf("ann").orElseThrow().ranking().top(3).entries())
                .hasToString("[#1 ann 5]");
    }

    @Test
    void theResetAtAnyStepOfAFirstWriteLeavesOneWinner() {
        AtomicReference<SubmitResult> result = new AtomicReference<>();
        AtomicReference<String> bobsTier = new AtomicReference<>();
        atEachStep(
                league -> league.submit("bob", 1),
                league -> result.set(league.submit("ann", 5)),
                league -> {
                    clock.advance(WEEK);
                    bobsTier.set(league.tierOf("bob"));
                },
                league -> {
                    league.housekeeping().run();
                    boolean annWon = paid.contains("2025-W23/bronze/1 ann");
                    assertThat(annWon || league.cohortOf("ann").isPresent())
                            .isEqualTo(result.get().outcome() == Outcome.APPLIED);
                    assertThat(bobsTier.get()).isEqualTo(league.tierOf("bob")).isEqualTo(annWon ? "bronze" : "silver");
                });
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anErasureAtAnyStepOfAWriteLeavesBothScoreAndSeatOrNeither(boolean hadPlayed) {
        atEachStep(
                league -> league.submit(hadPlayed ? "ann" : "bob", 1),
                league -> league.submit("ann", 5),
                league -> league.erase(List.of("ann")),
                this::checkAnn);
    }

    @Test
    void aWriteAtAnyStepOfAnErasureLeavesBothScoreAndSeatOrNeither() {
        atEachStep(
                league -> league.submit("ann", 1),
                league -> league.erase(List.of("ann")),
                league -> league.submit("ann", 5),
                this::checkAnn);
    }

    @Test
    void erasuresRaceWritesOnRedis() {
        useRedis(RedisServer.shared());
        League league = paying().build(store);
        for (int round = 0; round < 50; round++) {
            league.submit("ann", 1);
            Threads.run(2, thread -> {
                if (thread == 0) {
                    league.erase(List.of("ann"));
                } else {
                    Stream.of(1, 2, 3).forEach(points -> league.submit("ann", points));
                }
            });
            assertThat(league.cohortOf("ann").isPresent())
                    .isEqualTo(scores().entry("ann").isPresent());
        }
    }

    private void checkAnn(League league) {
        boolean scored = scores().entry("ann").isPresent();
        assertThat(league.cohortOf("ann").isPresent()).isEqualTo(scored);
        clock.advance(WEEK);
        assertThat(league.tierOf("ann")).isEqualTo(scored ? "silver" : "bronze");
        league.housekeeping().run();
        assertThat(paid.contains("2025-W23/bronze/1 ann")).isEqualTo(scored);
    }

    @Test
    void aScoreWithoutASeatHoldsNoWeekBack() {
        League league = paying().build(store);
        Stream.of("ann", "erased").forEach(member -> league.submit(member, 1));
        scores().submit("past the league", 9);
        SeatPlans plans = new SeatPlans(scores());
        plans.seats().remove(plans.plan(scores().currentPeriod()), "erased").join();
        clock.advance(WEEK);
        league.submit("ann", 1);
        clock.advance(WEEK);

        league.housekeeping().run();

        assertThat(paid).containsExactly("2025-W23/bronze/1 ann", "2025-W24/silver/1 ann");
    }

    @Test
    void nobodyIsPaidFromWhatIsLeftOfLostSeats() {
        League league = paying().build(store);
        league.submit("ann", 9);
        league.submit("bob", 1);
        SeatPlans plans = new SeatPlans(scores());
        plans.seats().drop(plans.plan(scores().currentPeriod())).join();
        league.submit("bob", 1);
        clock.advance(WEEK);

        assertThatThrownBy(league.housekeeping()::run).hasMessageContaining("lost the seats of 1 members");

        assertThat(paid).isEmpty();
        assertThat(league.tierOf("bob")).isEqualTo("bronze");
    }
}
