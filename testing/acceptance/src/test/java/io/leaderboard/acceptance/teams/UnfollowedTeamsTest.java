package io.leaderboard.acceptance.teams;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.leaderboard.BoardBackup;
import io.leaderboard.Freshness;
import io.leaderboard.InMemoryStore;
import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.RankPage;
import io.leaderboard.cache.BoardMirror;
import io.leaderboard.cache.SnapshotCache;
import io.leaderboard.teams.Teams;
import io.leaderboard.testkit.Await;
import io.leaderboard.testkit.MovableClock;
import io.leaderboard.watch.BoardWatch;
import io.leaderboard.watch.TopPage;
import java.io.OutputStream;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.Flow;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Teams that no instance follows fall behind without any write to their board. */
class UnfollowedTeamsTest {
    private static final Instant START = Instant.parse("2025-06-02T00:00:00Z");

    private final MovableClock clock = new MovableClock(START);

    @AutoClose
    private final LeaderboardStore store = InMemoryStore.create();

    private final Leaderboard players =
            Leaderboard.builder("players").clock(clock).manualHousekeeping().build(store);

    private final Teams clans = Teams.builder("clans", players)
            .refreshEvery(Duration.ofDays(1))
            .manualHousekeeping()
            .build(store);

    private volatile Freshness watched = Freshness.UNAVAILABLE;

    @BeforeEach
    void play() {
        clans.join("ann", "red");
        players.submit("ann", 20);
        clans.refresh();
    }

    @Test
    void aWatchBecomesStaleAndLiveAgain() {
        try (BoardWatch watch = BoardWatch.of(clans.ranking(), 3, Duration.ofMillis(20))) {
            watch.pages().subscribe(new Watcher());
            Await.until("the watch is live", () -> watched == Freshness.LIVE);
            clock.advance(Duration.ofHours(1));
            Await.until("the watch is stale", () -> watched == Freshness.STALE);
            clans.refresh();
            Await.until("the watch is live again", () -> watched == Freshness.LIVE);
        }
    }

    @Test
    void aCachedPageHasTheDateOfTheTeams() {
        clock.advance(Duration.ofHours(1));

        assertThat(SnapshotCache.builder().build().wrap(teamsBoard()).top(1))
                .extracting(RankPage::freshness, RankPage::asOf)
                .containsExactly(Freshness.STALE, START);
    }

    @Test
    void aMirrorRefusesThem() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> BoardMirror.builder(teamsBoard()).start())
                .withMessageContaining("ranks teams");
    }

    @Test
    void theyAreBackedUpOnlyWithTheirMembers() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> BoardBackup.write(teamsBoard(), OutputStream.nullOutputStream()))
                .withMessageContaining("their members' board 'players'");
    }

    private Leaderboard teamsBoard() {
        return Leaderboard.open(store, "teams-of:players/clans");
    }

    private final class Watcher implements Flow.Subscriber<TopPage> {
        @Override
        public void onSubscribe(Flow.Subscription subscription) {
            subscription.request(Long.MAX_VALUE);
        }

        @Override
        public void onNext(TopPage page) {
            watched = page.freshness();
        }

        @Override
        public void onError(Throwable failure) {
            watched = Freshness.UNAVAILABLE;
        }

        @Override
        public void onComplete() {}
    }
}
