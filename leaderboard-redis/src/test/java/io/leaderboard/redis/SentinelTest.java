package io.leaderboard.redis;

import static io.leaderboard.redis.Fixtures.events;
import static org.assertj.core.api.Assertions.assertThat;

import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.Outcome;
import io.leaderboard.Score;
import io.leaderboard.StoreException;
import io.leaderboard.Submission;
import io.leaderboard.testkit.RedisSentinel;
import io.leaderboard.testkit.RedisServer;
import java.time.Duration;
import java.util.List;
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

    @Test
    void sentinelsGetTheirOwnPasswordOrThePrimarys() {
        servers.primary().ok("ACL", "SETUSER", "default", ">p@ss");
        servers.sentinel()
                .ok(
                        "ACL",
                        "SETUSER",
                        "watcher",
                        "on",
                        ">a+b c",
                        "+@connection",
                        "+sentinel|get-master-addr-by-name",
                        "+sentinel|master",
                        "+sentinel|replicas");
        servers.sentinel().ok("ACL", "SETUSER", "default", ">p@ss");
        String withPrimarys = servers.uri().replace("//", "//:p%40ss@");
        String withOwn = withPrimarys + "&sentinelUsername=watcher&sentinelPassword=a+b%20c";

        for (String uri : List.of(withPrimarys, withOwn)) {
            try (LeaderboardStore store =
                    RedisStore.builder().waitForReplicas(0).connect(uri)) {
                assertThat(Leaderboard.builder("steps")
                                .build(store)
                                .submit("ann", 1)
                                .outcome())
                        .isEqualTo(Outcome.APPLIED);
            }
        }
        for (String uri : List.of(servers.uri(), withOwn + "wrong", withPrimarys.replace("ss@", "sswrong@"))) {
            assertThat(Fixtures.assertFails(StoreException.Reason.REFUSED, () -> RedisStore.connect(uri)))
                    .hasMessageContaining("sentinelPassword")
                    .hasMessageNotContaining("wrong");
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

    @Test
    @Tag("slow")
    void theFirstWriteDoesNotWaitForASentinelThatHangs() {
        try (RedisSentinel servers = RedisSentinel.start();
                RedisServer hung = RedisServer.start()) {
            hung.freeze();
            // A new connection that asked the Sentinels in turn would take five seconds.
            try (RedisStore store = RedisStore.builder()
                    .timeout(Duration.ofMillis(4_500))
                    .connect(servers.uri().replace("//", "//" + hung.host() + ":" + hung.port() + ","))) {
                assertThat(Leaderboard.builder("steps")
                                .build(store)
                                .submit("ann", 1)
                                .outcome())
                        .isEqualTo(Outcome.APPLIED);
            }
        }
    }
}
