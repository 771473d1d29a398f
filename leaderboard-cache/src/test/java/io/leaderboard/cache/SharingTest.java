package io.leaderboard.cache;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.leaderboard.BoardDeletedException;
import io.leaderboard.Freshness;
import io.leaderboard.Leaderboard;
import io.leaderboard.RankPage;
import io.leaderboard.internal.value.Nanos;
import io.leaderboard.testkit.Threads;
import java.util.Map;
import java.util.concurrent.CompletionStage;
import org.junit.jupiter.api.Test;

/** Several caches on one store stand for several processes. */
class SharingTest extends Fixture {
    private final Leaderboard board = board(5);

    private SnapshotCacheBuilder process() {
        return shared().details(members -> Map.of());
    }

    @Test
    void theLayersLifetimesDoNotAddUp() {
        shared().build().wrap(board).top(1);
        board.submit("m5", 10);
        clock.advance(ofSeconds(7));
        SnapshotCache second = shared().build();
        RankPage adopted = second.wrap(board).top(1);

        assertThat(members(adopted)).containsExactly("m1");
        assertThat(adopted.asOf()).isBetween(START.minusMillis(1), START);
        assertThat(second.stats().sharedHits()).isEqualTo(1);
        assertThat(second.stats().rebuilds()).isZero();

        clock.advance(ofSeconds(3));
        assertThat(members(second.wrap(board).top(1))).containsExactly("m5");
    }

    @Test
    void theColdPresetHoldsNothingInTheProcess() {
        SnapshotCache cache = SnapshotCache.cold(store)
                .ticker(() -> Nanos.of(clock.instant()))
                .build();
        Leaderboard fast = cache.wrap(board);
        fast.top(10);
        clock.advance(ofMinutes(3));

        assertThat(fast.top(10).freshness()).isEqualTo(Freshness.FRESH);
        assertThat(cache.stats().rebuilds()).isEqualTo(1);
        assertThat(cache.stats().sharedHits()).isEqualTo(1);
        assertThat(cache.stats().memoryBytes()).isZero();
    }

    @Test
    void whileOneRebuildsTheOthersGetThePreviousSnapshot() {
        HeldDetails details = new HeldDetails();
        Leaderboard builder = shared().details(details).build().wrap(board);
        builder.top(1);
        board.submit("m5", 10);
        clock.advance(TTL);
        details.hold();
        CompletionStage<RankPage> rebuilt = builder.async().top(1);
        details.awaitEntry();

        SnapshotCache other = process().build();
        RankPage previous = other.wrap(board).top(1);
        assertThat(members(previous)).containsExactly("m1");
        assertThat(previous.freshness()).isEqualTo(Freshness.STALE);

        details.release();
        assertThat(members(await(rebuilt))).containsExactly("m5");
        clock.advance(ofMillis(100));
        assertThat(members(other.wrap(board).top(1))).containsExactly("m5");
        assertThat(other.stats().rebuilds()).isZero();
    }

    @Test
    void withNoPreviousSnapshotTheyWaitBrieflyAndReadOncePerProcess() {
        HeldDetails details = new HeldDetails().hold();
        CompletionStage<RankPage> held =
                shared().details(details).build().wrap(board).async().top(1);
        details.awaitEntry();

        SnapshotCache other = process().timeout(ofSeconds(3)).build();
        Leaderboard fast = other.wrap(board);
        Threads.run(20, thread -> assertThat(members(fast.top(1))).containsExactly("m1"));

        assertThat(other.stats().rebuilds()).isEqualTo(1);
        assertThat(held.toCompletableFuture()).isNotDone();
        details.release();
    }

    @Test
    void aRemovalShowsAtOnceHereAndWithinTheTtlElsewhere() {
        Leaderboard here = shared().build().wrap(board);
        Leaderboard elsewhere = shared().build().wrap(board);
        here.top(1);
        elsewhere.top(1);

        here.remove("m1");
        assertThat(members(here.top(1))).containsExactly("m2");
        here.ban("m2");
        assertThat(members(here.top(1))).containsExactly("m3");
        await(here.async().remove("m3"));
        assertThat(members(here.top(1))).containsExactly("m4");
        await(here.async().ban("m4"));
        assertThat(members(here.top(1))).containsExactly("m5");
        assertThat(members(elsewhere.top(1))).containsExactly("m1");
        clock.advance(TTL);
        assertThat(members(elsewhere.top(1))).containsExactly("m5");

        here.delete();
        assertThatThrownBy(() -> here.top(1)).isInstanceOf(BoardDeletedException.class);
        clock.advance(TTL);
        for (int read = 0; read < 2; read++) {
            assertThatThrownBy(() -> elsewhere.top(1)).isInstanceOf(BoardDeletedException.class);
        }
    }

    @Test
    void aRebuildThatBeganBeforeABanCannotBringTheMemberBack() {
        HeldDetails details = new HeldDetails().hold();
        Leaderboard fast = local().details(details).build().wrap(board);
        CompletionStage<RankPage> before = fast.async().top(1);
        details.awaitEntry();
        fast.ban("m1");

        assertThat(members(fast.top(1))).containsExactly("m2");
        details.release();
        assertThat(members(await(before))).containsExactly("m1");
        assertThat(members(fast.top(1))).containsExactly("m2");
    }

    @Test
    void aBoardsSuccessorDoesNotInheritItsSnapshot() {
        SnapshotCache cache = shared().build();
        cache.wrap(board).top(5);
        board.delete();

        assertThat(members(cache.wrap(board(1)).top(5))).containsExactly("m1");
    }
}
