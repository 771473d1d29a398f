package io.leaderboard.watch;

import static org.assertj.core.api.Assertions.assertThat;

import io.leaderboard.Degradation;
import io.leaderboard.Freshness;
import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.cache.SnapshotCache;
import io.leaderboard.redis.RedisStore;
import io.leaderboard.testkit.Await;
import io.leaderboard.testkit.RedisServer;
import java.time.Duration;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Pages say that data is lost although they come from a snapshot or a watch, and although another instance noticed it. */
class LostDataTest {
    @AutoClose
    private final RedisServer server = RedisServer.start();

    @AutoClose
    private final LeaderboardStore writers = RedisStore.connect(server.uri());

    @AutoClose
    private final LeaderboardStore readers = RedisStore.connect(server.uri());

    private final Leaderboard writer =
            Leaderboard.builder("steps").manualHousekeeping().build(writers);
    private final Leaderboard reader =
            Leaderboard.builder("steps").manualHousekeeping().build(readers);

    private void loseAWriteThatOnlyItsWriterKnows() {
        server.ok("SAVE");
        writer.partition("room").submit("ann", 500);
        server.restart();
        writer.partition("room").top(1);
    }

    @Test
    void aCachedPageSaysSoUntilTheLossIsAccepted() {
        Leaderboard cached =
                SnapshotCache.builder().ttl(Duration.ofHours(1)).build().wrap(reader);
        assertThat(cached.top(1).degradations()).isEmpty();

        loseAWriteThatOnlyItsWriterKnows();
        Await.until("the page is marked", () -> cached.top(1).degradations().contains(Degradation.DATA_LOST));
        assertThat(cached.top(1).freshness()).isEqualTo(Freshness.FRESH);

        writer.housekeeping().forgetLostShards();
        Await.until("the mark is gone", () -> cached.top(1).degradations().isEmpty());
    }

    @Test
    void aWatchSaysSoThoughItsTopIsUnchanged() throws InterruptedException {

        try (BoardWatch watch = BoardWatch.of(reader, 3, Duration.ofMillis(50))) {
            Recorder<TopPage> pages = Recorder.of(watch.pages());
            assertThat(pages.next().degradations()).isEmpty();

            loseAWriteThatOnlyItsWriterKnows();

            assertThat(pages.until(page -> !page.degradations().isEmpty()).degradations())
                    .containsExactly(Degradation.DATA_LOST);
        }
    }
}
