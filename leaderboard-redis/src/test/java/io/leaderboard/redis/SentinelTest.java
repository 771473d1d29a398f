package io.leaderboard.redis;

import static io.leaderboard.redis.Fixtures.events;
import static org.assertj.core.api.Assertions.assertThat;

import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.Outcome;
import io.leaderboard.Score;
import io.leaderboard.Submission;
import io.leaderboard.testkit.RedisSentinel;
import java.time.Duration;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(120)
class SentinelTest {
    @AutoClose
    private final RedisSentinel servers = RedisSentinel.start();

    private LeaderboardStore connect() {
        return RedisStore.builder().timeout(Duration.ofSeconds(60)).connect(servers.uri());
    }

    @Test
    void aWriteWaitsOutAFailoverAndEventIdsSurviveIt() {
        try (LeaderboardStore store = connect()) {
            Leaderboard board = Leaderboard.builder("steps").shards(3).build(store);
            Submission order = Submission.of("ann", 500).id("order-17");
            board.submitAll(events(100));
            board.submit(order);
            servers.awaitReplication();
            servers.primary().kill();

            assertThat(board.submit("ann", 1).score()).contains(Score.of(501));
            assertThat(board.submit(order).outcome()).isEqualTo(Outcome.DUPLICATE);
            assertThat(board.size()).isEqualTo(101);
        }
    }

    /** Sentinel takes about ten seconds to demote a primary that is still up. */
    @Test
    @Tag("slow")
    void theStoreFollowsAPlannedSwitch() {
        try (LeaderboardStore store = connect()) {
            Leaderboard board = Leaderboard.builder("steps").build(store);
            board.submit("ann", 1);
            servers.awaitReplication();
            servers.switchOver();

            assertThat(board.submit("ann", 1).score()).contains(Score.of(2));
        }
    }
}
