package io.leaderboard.cache;

import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.leaderboard.BoardDeletedException;
import io.leaderboard.BoardPeriod;
import io.leaderboard.BoardView;
import io.leaderboard.Freshness;
import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.Reset;
import io.leaderboard.Submission;
import io.leaderboard.testkit.FaultProxy;
import io.leaderboard.testkit.RedisServer;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PeriodsTest extends Fixture {
    private static final Reset DAILY = Reset.daily(ZoneOffset.UTC);

    private final SnapshotCache cache = shared().ttl(Duration.ofDays(1)).build();

    private Leaderboard wrapped(Reset... resets) {
        return cache.wrap(
                fill(define("steps").resets(resets).manualHousekeeping().build(store), 3));
    }

    @Test
    void aNewPeriodShowsAtOnceAndTheOldKeepsItsSnapshot() {
        Leaderboard fast = wrapped(DAILY);
        BoardPeriod today = fast.currentPeriod();
        fast.top(3);
        clock.set(today.end());

        assertThat(fast.top(3).entries()).isEmpty();
        assertThat(await(fast.async().top(3)).entries()).isEmpty();
        for (BoardPeriod yesterday : List.of(
                today,
                fast.periodAt(START),
                fast.periods().get(0),
                fast.currentPeriod().previous().orElseThrow())) {
            assertThat(yesterday).isEqualTo(today);
            assertThat(members(yesterday.top(3))).containsExactly("m1", "m2", "m3");
            assertThat(yesterday.top(3).asOf()).isEqualTo(START);
        }
        assertThat(cache.stats().rebuilds()).isEqualTo(2);
    }

    @Test
    void eachViewHasItsOwnSnapshotAndABanReachesThemAll() {
        Leaderboard fast = wrapped(DAILY, Reset.never());
        clock.advance(Duration.ofDays(1));
        fast.submit("m1", 1);
        fast.submit("new", 2);
        for (int read = 0; read < 2; read++) {
            assertThat(members(fast.view(DAILY).top(2))).containsExactly("new", "m1");
            assertThat(members(await(fast.view(Reset.never()).async().top(2)))).containsExactly("m1", "m2");
        }
        assertThat(cache.stats().rebuilds()).isEqualTo(2);

        fast.ban("m1");
        assertThat(members(fast.top(2))).containsExactly("new");
        assertThat(members(fast.view(Reset.never()).top(2))).containsExactly("m2", "new");
    }

    @Test
    void partitionsAreCachedApartAndGoWithTheirBoard() {
        Leaderboard fast = wrapped(Reset.never());
        fill(fast.partition("a"), 2).top(1);
        fill(fast.partition("b}:{"), 2).top(1);
        fast.top(1);

        fast.partition("a").ban("m1");
        fast.remove("m2");
        assertThat(members(fast.partition("a").top(2))).containsExactly("m2");
        assertThat(members(fast.partition("b}:{").top(2))).containsExactly("m1", "m2");
        assertThat(cache.stats().rebuilds()).isEqualTo(4);

        fast.partition("a").delete();
        assertThat(fast.partition("a").top(2).entries()).isEmpty();
        Leaderboard other = fast.partition("b}:{");
        await(fast.async().delete());
        assertThatThrownBy(() -> other.top(1)).isInstanceOf(BoardDeletedException.class);
    }

    @Test
    void aReplacementShowsAtOnce() {
        Leaderboard fast = wrapped(Reset.never());
        fast.top(3);
        assertThat(fast.entry("ann")).isEmpty();

        fast.replaceWith(Stream.of(Submission.of("ann", 1), Submission.of("bob", 2)));
        assertThat(members(fast.top(3))).containsExactly("bob", "ann");
        assertThat(fast.entry("ann")).isPresent();

        fast.replaceWith(fast, member -> BigDecimal.valueOf(member.equals("ann") ? 10 : 1));
        assertThat(members(fast.top(3))).containsExactly("ann", "bob");
    }

    @Test
    void aPeriodThatIsClosedHereShowsItsFinalStandings() {
        Leaderboard fast = wrapped(DAILY);
        fast.top(1);
        fast.submit("m3", 10);
        fast.currentPeriod().close();

        assertThat(members(fast.top(1))).containsExactly("m3");
    }

    @Test
    void aRollingWindowMovesOnAtOnce() {
        Leaderboard fast = wrapped(Reset.rolling(Duration.ofHours(2), Duration.ofHours(1)));
        BoardPeriod window = fast.currentPeriod();
        assertThat(fast.top(3).entries()).hasSize(3);
        clock.advance(Duration.ofHours(3));

        assertThat(window.top(3).entries()).isEmpty();
        assertThat(fast.top(3).entries()).isEmpty();
    }

    @Test
    void todaysWritesDoNotMakeAnEmptyYesterdayBeRebuilt() {
        Leaderboard fast = wrapped(DAILY);
        BoardPeriod yesterday = fast.currentPeriod().previous().orElseThrow();
        for (int i = 0; i < 5; i++) {
            fast.submit("m1", 1);
            assertThat(yesterday.top(1).entries()).isEmpty();
        }

        assertThat(cache.stats().rebuilds()).isEqualTo(1);
    }

    @Test
    void aViewCanHaveAFallbackOfItsOwn() {
        try (FaultProxy proxy = FaultProxy.to(RedisServer.shared());
                LeaderboardStore redis = redis().timeout(ofSeconds(1)).connect(proxy.uri())) {
            SnapshotCache lenient =
                    local().emptyWhenUnavailable(true).breaker(1, ofMinutes(1)).build();
            Leaderboard fast = lenient.wrap(
                    define("steps")
                            .resets(Reset.never(), DAILY)
                            .manualHousekeeping()
                            .build(redis),
                    () -> board(1));
            BoardView daily = lenient.wrap(
                    fast.view(DAILY), () -> fill(define("yesterday").build(store), 2));
            proxy.goDown();

            assertThat(members(daily.top(5))).containsExactly("m1", "m2");
            assertThat(members(fast.top(5))).containsExactly("m1");
            assertThat(fast.partition("room").top(5).freshness()).isEqualTo(Freshness.UNAVAILABLE);
        }
    }
}
