package io.leaderboard.cache;

import static java.time.Duration.ofDays;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.leaderboard.BoardDeletedException;
import io.leaderboard.BoardPeriod;
import io.leaderboard.Freshness;
import io.leaderboard.Leaderboard;
import io.leaderboard.Rejection;
import io.leaderboard.Reset;
import io.leaderboard.Submission;
import java.time.ZoneOffset;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** Another instance changes the board. Once a cached handle has told of that, its snapshots must not say otherwise. */
class AgreementTest extends Fixture {
    private final Leaderboard board = fill(
            define("steps")
                    .resets(Reset.daily(ZoneOffset.UTC))
                    .closeAfter(ofMinutes(1))
                    .manualHousekeeping()
                    .build(store),
            3);
    private final SnapshotCache cache = shared().ttl(ofDays(1))
            .absentTtl(ofMinutes(1))
            .friends(user -> List.of("m1", "m2"))
            .friendThreshold(1)
            .friendTtl(ofDays(1))
            .build();
    private final Leaderboard fast = cache.wrap(board);

    @Test
    void aPeriodThatAnotherInstanceClosedShowsItsFinalWinner() {
        BoardPeriod today = fast.currentPeriod();
        today.top(1);
        cache.amongFriends(today, "m3");
        assertThat(today.entry("ann")).isEmpty();
        board.submit("m3", 10);
        board.submit("ann", 5);
        board.currentPeriod().close();

        assertThat(today.isClosed()).isTrue();

        assertThat(today.entry("ann")).isPresent();
        assertThat(members(today.top(1))).containsExactly("m3");
        assertThat(today.top(1).freshness()).isEqualTo(Freshness.FRESH);
        assertThat(members(fast.top(1))).containsExactly("m3");
        assertThat(members(cache.amongFriends(today, "m3").top(1))).containsExactly("m3");
    }

    @Test
    void aSharedSnapshotFromBeforeTheClosingIsNotUsed() {
        fast.top(1);
        board.submit("m3", 10);
        board.currentPeriod().close();
        BoardPeriod cold = shared().maxMemory(0).build().wrap(board).currentPeriod();

        assertThat(cold.isClosed()).isTrue();

        assertThat(members(cold.top(1))).containsExactly("m3");
    }

    @Test
    void aPeriodThatTimeClosedIsRebuiltOnceHoweverOftenOneAsks() {
        BoardPeriod first = fast.currentPeriod();
        first.top(1);
        board.submit("m3", 10);
        clock.set(first.end().plus(ofMinutes(1)));
        board.housekeeping().run();
        fast.top(1);
        long before = cache.stats().rebuilds();

        for (int i = 0; i < 5; i++) {
            board.submit("today", 1);
            assertThat(fast.periodAt(START).isClosed()).isTrue();
            assertThat(members(first.top(1))).containsExactly("m3");
            fast.top(1);
        }

        assertThat(cache.stats().rebuilds()).isEqualTo(before + 1);
    }

    @Test
    void eachMatchInARoomShowsItsOwnWinner() {
        Leaderboard room = board.partition("room");
        BoardPeriod cached = fast.partition("room").currentPeriod();
        for (String winner : List.of("ann", "bob", "cyd")) {
            room.submit("early", 1);
            clock.advance(ofMillis(5));
            fast.partition("room").remove("nobody");
            cached.top(1);
            room.submit(winner, 2);
            room.currentPeriod().close();

            long before = cache.stats().rebuilds();
            for (int i = 0; i < 3; i++) {
                assertThat(cached.isClosed()).isTrue();
                assertThat(members(cached.top(1))).containsExactly(winner);
            }
            assertThat(cache.stats().rebuilds()).isEqualTo(before + 1);
            room.delete();
        }
    }

    @Test
    void aWriteThatFindsThePeriodClosedBringsItsFinalStandings() {
        fast.top(1);
        board.submit("m3", 10);
        board.currentPeriod().close();

        for (int i = 0; i < 3; i++) {
            assertThat(fast.submit("m1", 1).rejection()).contains(Rejection.PERIOD_CLOSED);
            assertThat(members(fast.top(1))).containsExactly("m3");
        }
        assertThat(cache.stats().rebuilds()).isEqualTo(2);
    }

    @Test
    void aMemberThatIsSaidToBeGoneIsOnNoPage() {
        assertGone(board::ban, member -> assertThat(fast.isBanned(member)).isTrue());
        assertGone(
                board::ban,
                member -> assertThat(await(fast.async().isBanned(member))).isTrue());
        assertGone(
                board::ban,
                member -> assertThat(fast.submit(member, 1).rejection()).contains(Rejection.BANNED));
        assertGone(board::ban, member -> fast.submitAll(List.of(Submission.of(member, 1))));
        assertGone(board::remove, member -> assertThat(fast.entry(member)).isEmpty());
        assertGone(
                board::remove,
                member -> assertThat(fast.entries(List.of(member))).isEmpty());
        assertGone(
                board::suspend, member -> assertThat(fast.isSuspended(member)).isTrue());
        assertGone(
                board::suspend,
                member -> assertThat(fast.submit(member, 1).rejection()).contains(Rejection.SUSPENDED));
    }

    private void assertGone(Consumer<String> elsewhere, Consumer<String> told) {
        fast.unban("m1");
        fast.submit("m1", 100);
        fast.reinstate("m1");
        assertThat(members(fast.top(1))).containsExactly("m1");
        assertThat(members(cache.amongFriends(fast, "m3").top(1))).containsExactly("m1");
        elsewhere.accept("m1");

        told.accept("m1");

        assertThat(members(cache.amongFriends(fast, "m3").top(1))).containsExactly("m2");
        assertThat(members(fast.top(1))).containsExactly("m2");
    }

    @Test
    void aBannedMemberThatNoSnapshotShowsCostsNoRebuild() {
        board.ban("bot");
        fast.top(1);

        for (int i = 0; i < 5; i++) {
            fast.submit("bot", 1);
            fast.top(1);
        }

        assertThat(cache.stats().rebuilds()).isEqualTo(1);
    }

    @Test
    void aMemberThatWasShownIsNoLongerUnknown() {
        List.of("ann", "bob", "cyd").forEach(fast::entry);
        List.of("ann", "bob", "cyd").forEach(member -> board.submit(member, 9));

        assertThat(fast.entries(List.of("ann"))).hasSize(1);
        assertThat(fast.entry("ann")).isPresent();
        assertThat(members(fast.around("ann", 0, 1))).containsExactly("ann", "bob");
        assertThat(fast.entry("bob")).isPresent();
        assertThat(members(fast.top(3))).contains("cyd");
        assertThat(fast.entry("cyd")).isPresent();
    }

    @Test
    void aBoardThatIsSaidToBeDeletedHasNoPages() {
        fast.top(1);
        Leaderboard.open(store, "steps").delete();

        assertThatThrownBy(fast::size).isInstanceOf(BoardDeletedException.class);

        assertThatThrownBy(() -> fast.top(1)).isInstanceOf(BoardDeletedException.class);
    }
}
