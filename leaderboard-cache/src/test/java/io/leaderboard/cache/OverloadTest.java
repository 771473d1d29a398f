package io.leaderboard.cache;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.leaderboard.Degradation;
import io.leaderboard.Freshness;
import io.leaderboard.Leaderboard;
import io.leaderboard.RankPage;
import io.leaderboard.StoreException;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class OverloadTest extends Fixture {
    private final SnapshotCache cache = shared().coreBoards("core").build();
    private final Leaderboard core = cache.wrap(fill(define("core").build(store), 100));
    private final Leaderboard other = cache.wrap(board(100));

    @BeforeEach
    void overload() {
        core.top(1);
        other.top(1);
        cache.setOverloaded(true);
    }

    @Test
    void otherBoardsAgeWhileCoreOnesStayFresh() {
        core.submit("m9", 100);
        other.submit("m9", 100);
        clock.advance(TTL.multipliedBy(4));

        RankPage fresh = core.page(1, 1, "m70");
        assertThat(members(fresh)).containsExactly("m9");
        assertThat(fresh.freshness()).isEqualTo(Freshness.FRESH);
        assertThat(fresh.degradations()).isEmpty();
        assertThat(members(core.page(9, 1))).containsExactly("m8");
        assertThat(core.entry("m70")).isPresent();

        RankPage old = other.top(1);
        assertThat(members(old)).containsExactly("m1");
        assertThat(old.freshness()).isEqualTo(Freshness.STALE);
        assertThat(old.degradations()).containsExactly(Degradation.LONGER_TTL);

        clock.advance(TTL.multipliedBy(2));
        assertThat(members(other.top(1))).containsExactly("m9");
    }

    @Test
    void pagesStopAfterTheFifthHoweverTheyAreAskedFor() {
        RankPage fifth = other.page(5, 10);
        assertThat(members(fifth)).hasSize(10);
        assertThat(fifth.degradations()).doesNotContain(Degradation.DEPTH_CAPPED);

        for (RankPage sixth : List.of(other.page(6, 10), other.page(fifth.next().orElseThrow(), 10))) {
            assertThat(sixth.entries()).isEmpty();
            assertThat(sixth.total()).isEqualTo(100);
            assertThat(sixth.degradations()).contains(Degradation.DEPTH_CAPPED);
        }
        assertThat(other.page(fifth.previous().orElseThrow(), 10).entries()).hasSize(10);
    }

    @Test
    void nothingBeyondTheSnapshotIsRead() {
        SnapshotCache small = local().topSize(20).build();
        small.setOverloaded(true);
        Leaderboard fast = small.wrap(define("steps").build(store));

        assertThat(fast.top(50).entries()).hasSize(20);
        assertThat(members(fast.around("m5", 1, 1))).containsExactly("m4", "m5", "m6");
        assertThat(List.of(fast.top(50), fast.around("m70", 1, 1), fast.rangeByScore(1, 5, 5)))
                .allMatch(page -> page.degradations().contains(Degradation.DEPTH_CAPPED));
    }

    @Test
    void ownRanksAreDroppedVisiblyAndComeBackWithTheSwitch() {
        other.submit("new", 1_000);
        RankPage page = other.page(1, 5, "new");
        assertThat(page.ownEntry()).isEmpty();
        assertThat(page.degradations()).contains(Degradation.OWN_ENTRY_DROPPED);
        List<Runnable> lookUps = List.of(
                () -> other.entry("new"),
                () -> other.percentile("new"),
                () -> other.entries(List.of("new")),
                () -> other.stream().forEach(entry -> {}));
        lookUps.forEach(lookUp -> assertThatThrownBy(lookUp::run)
                .isInstanceOfSatisfying(
                        StoreException.class,
                        failure -> assertThat(failure.reason()).isEqualTo(StoreException.Reason.OVERLOADED)));
        assertThatThrownBy(() -> other.entry("")).isInstanceOf(IllegalArgumentException.class);

        cache.setOverloaded(false);
        assertThat(other.page(1, 5, "new").ownEntry()).isPresent();
        assertThat(other.page(6, 10).degradations()).isEmpty();
    }

    @Test
    void goingBackFromBeyondTheSnapshotDoesNotSkipToItsEnd() {
        SnapshotCache small = local().topSize(20).build();
        small.setOverloaded(true);
        Leaderboard fast = small.wrap(define("steps").build(store));

        RankPage beyond = fast.page(core.page(9, 5).previous().orElseThrow(), 5);

        assertThat(beyond.entries()).isEmpty();
        assertThat(beyond.degradations()).contains(Degradation.DEPTH_CAPPED);
        assertThat(members(fast.page(core.page(20, 1).previous().orElseThrow(), 5)))
                .containsExactly("m15", "m16", "m17", "m18", "m19");
    }

    @Test
    void aBadPageNumberIsStillThrownByTheCall() {
        assertThatThrownBy(() -> other.async().page(0, 10, "m1")).isInstanceOf(IllegalArgumentException.class);
    }
}
