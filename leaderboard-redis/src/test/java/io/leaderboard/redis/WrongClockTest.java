package io.leaderboard.redis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardBuilder;
import io.leaderboard.LeaderboardException;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.Reset;
import io.leaderboard.Score;
import io.leaderboard.Submission;
import io.leaderboard.internal.model.period.SystemClock;
import io.leaderboard.testkit.RedisServer;
import java.time.Clock;
import java.time.Duration;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** One machine whose clock is wrong does nothing to a board that cannot be undone. */
@Timeout(120)
class WrongClockTest {
    private static final Duration YEAR = Duration.ofDays(365);

    @AutoClose
    private final RedisServer server = RedisServer.start();

    @AutoClose
    private final LeaderboardStore store =
            RedisStore.builder().timeout(Duration.ofSeconds(60)).connect(server.uri());

    private final List<String> paid = new ArrayList<>();

    // The server's clock is the real one, so no day may end during a test.
    private final Reset days = Reset.daily(ZoneOffset.UTC)
            .at(LocalTime.now(ZoneOffset.UTC).plusHours(12).truncatedTo(ChronoUnit.MINUTES));

    private static Clock machineOffBy(Duration error) {
        return new SystemClock(Clock.offset(Clock.systemUTC(), error));
    }

    private static void assertRefusedWithBothTimes(ThrowingCallable call) {
        assertThatThrownBy(call)
                .isInstanceOf(LeaderboardException.class)
                .hasMessageFindingMatch("clock says \\d{4}-\\S+ but the server's says \\d{4}-");
    }

    private LeaderboardBuilder daily() {
        return Leaderboard.builder("days")
                .resets(days)
                .retention(Duration.ofDays(2))
                .onClose("rewards", settlement -> paid.add(settlement.period().id()))
                .manualHousekeeping();
    }

    @Test
    void housekeepingAYearAheadLeavesTodayOpen() {
        Leaderboard right = daily().build(store);
        Leaderboard wrong = daily().clock(machineOffBy(YEAR)).build(store);
        right.submit("ann", 1);
        right.partition("room").submit("ann", 1);

        assertRefusedWithBothTimes(wrong.housekeeping()::run);
        assertRefusedWithBothTimes(() -> wrong.currentPeriod().close());

        assertThat(paid).isEmpty();
        assertThat(right.submit("ann", 1).score()).contains(Score.of(2));
        assertThat(right.partition("room").submit("ann", 1).score()).contains(Score.of(2));
    }

    @Test
    void aRollingWindowIsNotMovedOnEarly() {
        LeaderboardBuilder hot = Leaderboard.builder("hot")
                .resets(Reset.rolling(Duration.ofHours(24), Duration.ofHours(1)))
                .manualHousekeeping();
        Leaderboard right = hot.build(store);
        Leaderboard wrong = hot.clock(machineOffBy(YEAR)).build(store);
        right.submit("ann", 1);

        assertRefusedWithBothTimes(() -> wrong.top(1));
        assertRefusedWithBothTimes(() -> wrong.entry("ann"));
        assertRefusedWithBothTimes(() -> wrong.submit("bob", 1));
        assertRefusedWithBothTimes(() -> wrong.remove("bob"));
        assertRefusedWithBothTimes(wrong.housekeeping()::run);

        assertThat(right.submit("ann", 1).score()).contains(Score.of(2));
        assertThat(right.size()).isOne();
    }

    @Test
    void neitherAClockAheadNorOneBehindMakesAPartitionIdle() {
        LeaderboardBuilder rooms = Leaderboard.builder("rooms")
                .dropIdlePartitionsAfter(Duration.ofDays(7))
                .manualHousekeeping();
        Leaderboard right = rooms.build(store);
        rooms.clock(machineOffBy(YEAR.negated())).build(store).partition("room").submit("ann", 1);

        right.housekeeping().run();
        assertRefusedWithBothTimes(rooms.clock(machineOffBy(YEAR)).build(store).housekeeping()::run);

        assertThat(right.partition("room").size()).isOne();
    }

    @Test
    void aClockThatTheUserPassedInIsTrusted() {
        daily().build(store).submit("ann", 1);

        daily().clock(Clock.offset(Clock.systemUTC(), YEAR))
                .build(store)
                .housekeeping()
                .run();

        assertThat(paid).hasSize(1);
    }

    @Test
    void aRevocationByAClockThatIsAheadMendsTodayAndKeepsTheLog() {
        Duration kept = Duration.ofDays(30);
        Leaderboard right = daily().keepSubmissions(kept).build(store);
        right.submit("ann", 1);
        right.submit(Submission.of("ann", 20).id("refunded"));
        right.submit(Submission.of("ann", 900).id("bogus"));

        daily().keepSubmissions(kept)
                .clock(machineOffBy(Duration.ofDays(2)))
                .build(store)
                .revoke("ann", "bogus");
        assertThat(right.entry("ann").orElseThrow().score()).isEqualTo(Score.of(21));

        daily().keepSubmissions(kept).clock(machineOffBy(YEAR)).build(store).revoke("ann", "refunded");
        assertThat(right.entry("ann").orElseThrow().score()).isEqualTo(Score.of(1));
        assertThat(right.submissions("ann")).hasSize(3);
    }
}
