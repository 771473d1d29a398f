package io.leaderboard.teams;

import static java.util.concurrent.CompletableFuture.failedFuture;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.StoreException;
import io.leaderboard.Submission;
import io.leaderboard.internal.facade.BoardHandle;
import io.leaderboard.internal.spi.ChangeFeed;
import io.leaderboard.internal.spi.Shard;
import io.leaderboard.testkit.DyingStore;
import io.leaderboard.testkit.InterceptedStore;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

@ParameterizedClass
@EnumSource(Fixture.StoreKind.class)
class InterruptionTest extends Fixture {
    private final Leaderboard players = board().resets(DAILY).build(store);
    private final Teams clans = paying(players).build(store);

    InterruptionTest(StoreKind kind) {
        super(kind);
        play(players, clans);
        clans.refresh();
    }

    @Test
    void aFollowerThatWasPausedCannotStoreWhatItHadRead() {
        AtomicBoolean pauses = new AtomicBoolean();
        AtomicBoolean dead = new AtomicBoolean();
        LeaderboardStore pausing = new InterceptedStore(store, (operation, arguments, real) -> {
            if (dead.get()) {
                return failedFuture(new StoreException(StoreException.Reason.CLOSED, "the process has died"));
            }
            if (operation.getName().equals("apply") && pauses.getAndSet(false)) {
                // The other follower finds nothing to change, and this one dies right after its late write.
                players.submit("cyd", -100);
                clans.refresh();
                dead.set(true);
            }
            return real.get();
        });
        Teams paused = clansOf(board().resets(DAILY).build(pausing)).build(pausing);
        paused.refresh();
        players.submit("cyd", 100);
        pauses.set(true);
        assertThatThrownBy(paused::refresh).hasMessageContaining("died");
        assertThat(rows(clans.ranking())).containsExactly("red=30", "blue=25");
    }

    @Test
    void aFollowerDoesNotRelyOnItsMemoryAfterAnotherHasTakenAMove() {
        clans.join("bob", "blue");
        clansOf(players).build(store).refresh();
        players.submit("ann", 1);
        assertThat(refreshed(clans)).containsExactly("blue=35", "red=21");
    }

    @Test
    void aGapInTheFeedLosesNoChange() {
        players.submit("cyd", 10);
        Shard shard = BoardHandle.behind(players).shardSet().shards().list().get(0);
        ChangeFeed feed = store.backend().changes();
        feed.forget(shard, feed.end(shard).join()).join();
        assertThat(refreshed(clans)).containsExactly("blue=35", "red=30");
    }

    @Test
    void aDeathAtAnyStepOfARoundLeavesNoTeamWrong() {
        DyingStore dying = DyingStore.failing(store);
        Teams doomed = clansOf(board().resets(DAILY).build(dying)).build(dying);
        boolean died = true;
        for (int steps = 1; died; steps += kind == StoreKind.MEMORY ? 1 : 5) {
            doomed.refresh();
            players.set(Submission.of("ann", 20 + steps));
            clans.join("bob", steps % 2 == 0 ? "red" : "blue");
            died = diesIn(dying, steps, doomed::refresh);
            Teams survivor = steps % 3 == 0 ? doomed : clans;
            assertThat(refreshed(survivor))
                    .containsExactlyInAnyOrder(
                            "red=" + (steps + (steps % 2 == 0 ? 30 : 20)), "blue=" + (steps % 2 == 0 ? 25 : 35));
        }
    }

    @Test
    void aDeathWhileAPeriodClosesLeavesItToTheNextRun() {
        dieWhileClosing(kind == StoreKind.MEMORY ? 37 : 101);
    }

    @Test
    @Tag("slow")
    void aDeathAtAnyStepOfClosingLeavesItToTheNextRun() {
        dieWhileClosing(1);
    }

    private void dieWhileClosing(int stride) {
        boolean died = true;
        for (int steps = 1; died; steps += stride) {
            DyingStore dying = DyingStore.failing(store);
            Teams doomed = paying(board().resets(DAILY).build(dying)).build(dying);
            play(players, clans);
            String expected = players.currentPeriod().id() + (steps == 1 ? " [red=60, blue=50]" : " [red=30, blue=25]");
            endTheDay();
            clans.join("ann", "blue");
            paid.clear();
            died = diesIn(dying, steps, doomed.housekeeping()::run);
            clans.housekeeping().run();
            assertThat(paid).as("after %d steps", steps).containsOnly(expected);
        }
    }

    /** Returns whether the work met its death. The store works again afterwards. */
    private static boolean diesIn(DyingStore dying, int steps, Runnable work) {
        dying.dieAfter(steps);
        Throwable failure = catchThrowable(work::run);
        boolean died = dying.isDead();
        if (!died) {
            assertThat(failure).isNull();
        }
        dying.close();
        dying.dieAfter(Integer.MAX_VALUE);
        return died;
    }
}
