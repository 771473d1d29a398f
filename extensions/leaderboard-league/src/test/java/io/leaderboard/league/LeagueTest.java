package io.leaderboard.league;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.leaderboard.Aggregation;
import io.leaderboard.DefinitionConflictException;
import io.leaderboard.InMemoryStore;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.RankEntry;
import io.leaderboard.Rejection;
import io.leaderboard.Reset;
import io.leaderboard.Submission;
import io.leaderboard.internal.value.Names;
import io.leaderboard.redis.RedisStore;
import io.leaderboard.testkit.DyingStore;
import io.leaderboard.testkit.MovableClock;
import io.leaderboard.testkit.RedisServer;
import io.leaderboard.testkit.Threads;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

@ParameterizedClass
@ValueSource(booleans = {false, true})
@Timeout(120)
class LeagueTest {
    private static final Instant MONDAY = Instant.parse("2025-06-02T00:00:00Z");
    private static final Duration WEEK = Duration.ofDays(7);
    private static final List<String> TIERS = List.of("bronze", "silver", "gold");

    @Parameter
    boolean onRedis;

    private final MovableClock clock = new MovableClock(MONDAY.plusSeconds(20));
    private final String prefix = "t" + Names.randomToken();
    private final List<String> settled = new ArrayList<>();
    private LeaderboardStore store;

    @BeforeEach
    void connect() {
        store = onRedis
                ? RedisStore.builder()
                        .keyPrefix(prefix)
                        .timeout(Duration.ofSeconds(60))
                        .connect(RedisServer.shared().uri())
                : InMemoryStore.create();
    }

    @AfterEach
    void close() {
        store.close();
    }

    @Test
    void aWinnerWhoPlaysJustAfterTheResetIsInTheNewTierWithoutHousekeeping() {
        League league = define().build(store);
        IntStream.rangeClosed(1, 6).forEach(i -> league.submit("m" + i, 100 - i));
        Cohort cohort = league.cohortOf("m1").orElseThrow();
        assertThat(cohort.id()).isEqualTo("2025-W23/bronze/1");
        assertThat(Stream.of("m1", "m2", "m3", "m6").map(cohort::moveOf))
                .containsExactly(Move.PROMOTED, Move.PROMOTED, Move.STAYS, Move.STAYS);

        clock.advance(WEEK);
        assertThat(league.cohortOf("m1")).isEmpty();
        league.submit("m1", 5);

        assertThat(league.cohortOf("m1").orElseThrow().tier()).isEqualTo("silver");
        assertThat(Stream.of("m2", "m3", "stranger").map(league::tierOf)).containsExactly("silver", "bronze", "bronze");
        League slow = define().clock(new MovableClock(MONDAY.plus(WEEK).minusSeconds(1)))
                .build(store);
        assertThat(slow.submit("m3", 1_000).rejection()).contains(Rejection.PERIOD_CLOSED);
        assertThat(league.submit(Submission.of("m3", 1_000).at(MONDAY)).rejection())
                .contains(Rejection.PERIOD_CLOSED);
        assertThat(league.cohortOf("m3")).isEmpty();
    }

    @Test
    void racingInstancesFillCohortsExactlyAndSeatNobodyTwice() {
        List<League> instances =
                Stream.generate(() -> define().build(store)).limit(4).toList();

        Threads.run(
                8,
                thread -> IntStream.range(0, 200)
                        .forEach(i -> instances.get(thread % 4).submit("m" + (i + 25 * thread) % 200, 1)));

        List<Cohort> cohorts = new ArrayList<>();
        League collecting = define().onClose("collect", cohorts::add).build(store);
        clock.advance(WEEK);
        collecting.housekeeping().run();
        assertThat(cohorts).hasSize(34);
        assertThat(cohorts.subList(0, 33)).allMatch(cohort -> cohort.ranking().size() == 6);
        List<RankEntry> entries =
                cohorts.stream().flatMap(cohort -> cohort.ranking().stream()).toList();
        assertThat(entries)
                .allMatch(entry -> entry.score().longValue() == 8)
                .extracting(RankEntry::member)
                .hasSize(200)
                .doesNotHaveDuplicates();
    }

    @Test
    void aHandlerThatFailsGoesOnWithTheSameCohortAndHoldsBackPurging() {
        AtomicBoolean failing = new AtomicBoolean(true);
        League league = define().onClose("pay", cohort -> {
                    if (cohort.id().endsWith("/2") && failing.get()) {
                        throw new IllegalStateException("the bank is down");
                    }
                    settled.add(cohort.id());
                })
                .build(store);
        IntStream.range(0, 15).forEach(i -> league.submit("m" + i, 100 - i));
        clock.advance(WEEK.multipliedBy(10));

        assertThatThrownBy(league.housekeeping()::run).hasMessageContaining("the bank is down");
        failing.set(false);
        league.housekeeping().run();

        assertThat(settled).containsExactly("2025-W23/bronze/1", "2025-W23/bronze/2", "2025-W23/bronze/3");
        assertThat(league.tierOf("m6")).isEqualTo("silver");
        if (onRedis) {
            assertThat(RedisServer.shared().cli("KEYS", prefix + ":*")).doesNotContain(":seats", ":week:");
            league.submit("m1", 1);
            league.delete();
            assertThat(RedisServer.shared().cli("KEYS", prefix + ":*")).isEqualTo(prefix + ":{boards}");
        }
    }

    @Test
    void aDeathAtAnyStepOfJoiningOrSettlingLosesNoMove() {
        boolean died = true;
        // The steps are the same on both stores, and each takes much longer on Redis.
        for (int step = 1; died; step += onRedis ? 7 : 1) {
            clock.set(MONDAY);
            settled.clear();
            League league = recording().build(store);
            IntStream.rangeClosed(1, 8).forEach(i -> league.submit("m" + i, 100 - i));
            clock.advance(WEEK);
            Submission game = Submission.of("m1", 5).id("game");
            try (DyingStore dying = DyingStore.failing(store)) {
                League doomed = recording().build(dying);
                dying.dieAfter(step);
                Throwable failure = catchThrowable(() -> {
                    doomed.submit(game);
                    doomed.housekeeping().run();
                });
                died = dying.isDead();
                assertThat(died || failure == null).isTrue();
            }

            league.submit(game);
            league.housekeeping().run();

            Cohort cohort = league.cohortOf("m1").orElseThrow();
            assertThat(cohort.id() + " " + cohort.ranking().top(6).entries())
                    .as("step %d", step)
                    .startsWith("2025-W24/silver/1")
                    .endsWith(" [#1 m1 5]");
            assertThat(Set.copyOf(settled))
                    .hasSize(8)
                    .filteredOn(line -> line.endsWith("PROMOTED"))
                    .hasSize(3);
            league.delete();
        }
    }

    @Test
    void lostSeatsHoldThePeriodBackUntilTheLossIsAccepted() {
        assumeTrue(onRedis);
        League league = recording().build(store);
        league.submit("ann", 5);
        RedisServer.shared().cli("DEL", RedisServer.shared().cli("KEYS", prefix + ":*:seats"));
        clock.advance(WEEK);

        assertThatThrownBy(league.housekeeping()::run).hasMessageContaining("lost the seats of 1 members");
        league.housekeeping().forgetLostShards();
        league.housekeeping().run();
        assertThat(league.tierOf("ann")).isEqualTo("bronze");
    }

    @Test
    void erasingWaitsForSettlementAndAnEmptiedCohortHidesNoOther() {
        League league = recording().build(store);
        List<String> members = IntStream.range(0, 13).mapToObj(i -> "m" + i).toList();
        members.forEach(member -> league.submit(member, 1));
        assertThat(league.erase(members.subList(0, 6)).isComplete()).isTrue();
        clock.advance(WEEK);
        league.submit("m6", 1);

        assertThat(league.erase(List.of("m6")).isComplete()).isFalse();
        league.housekeeping().run();

        assertThat(settled).hasSize(7).contains("2025-W23/bronze/2 m6 PROMOTED");
        assertThat(league.cohortOf("m6")).isEmpty();
        assertThat(Stream.of("m6", "m7").map(league::tierOf)).containsExactly("bronze", "silver");
    }

    @Test
    void aRefusedSubmissionTakesNoSeat() {
        League league = define().build(store);
        league.ban("cheat");

        assertThat(league.submit("cheat", 5).rejection()).contains(Rejection.BANNED);
        assertThatIllegalArgumentException().isThrownBy(() -> league.submit(Submission.of("ann", 1, 2)));

        assertThat(league.cohortOf("cheat")).isEmpty();
        assertThat(league.cohortOf("ann")).isEmpty();
    }

    @Test
    void badAndConflictingSettingsAreRefused() {
        define().build(store);

        assertThatThrownBy(() -> define().aggregation(Aggregation.BEST).build(store))
                .isInstanceOf(DefinitionConflictException.class)
                .hasMessageContainingAll("SUM", "BEST");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> define().promote(5).build(store))
                .withMessageContaining("must fit in a cohort");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> define().reset(Reset.never()))
                .withMessageContaining("weekly");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> League.builder("a").build(store))
                .withMessageContaining("tiers");
    }

    private LeagueBuilder define() {
        return League.builder("weekly")
                .tiers(TIERS.toArray(String[]::new))
                .cohortSize(6)
                .promote(2)
                .demote(2)
                .reset(Reset.weekly(ZoneOffset.UTC))
                .clock(clock)
                .manualHousekeeping();
    }

    private LeagueBuilder recording() {
        return define().onClose(
                        "record",
                        cohort -> cohort.ranking().stream()
                                .forEach(entry -> settled.add(
                                        cohort.id() + " " + entry.member() + " " + cohort.moveOf(entry.member()))));
    }
}
