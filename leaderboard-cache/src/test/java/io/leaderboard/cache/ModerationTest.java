package io.leaderboard.cache;

import static org.assertj.core.api.Assertions.assertThat;

import io.leaderboard.BoardChange;
import io.leaderboard.Leaderboard;
import io.leaderboard.redis.RedisStore;
import io.leaderboard.testkit.Await;
import io.leaderboard.testkit.RedisServer;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Suspensions, erasures and changes through a cache. */
class ModerationTest extends Fixture {
    @Test
    void aSuspensionShowsAtOnceInEveryPartition() {
        Leaderboard fast = shared().build().wrap(board(2));
        Leaderboard room = fill(fast.partition("room"), 2);
        room.top(2);

        clock.advance(Duration.ofMillis(1));
        fast.suspend("m1");

        assertThat(members(room.top(2))).containsExactly("m2");
    }

    @Test
    void ownRanksAreStillEstimatedAfterAReshard() {
        Leaderboard board = board(5_000);
        Leaderboard fast = local().topSize(10)
                .estimateRanks(0.01)
                .build()
                .wrap(define("steps").build(store));
        fast.entry("m3000");

        BoardChange.of(board).shards(8).run();

        assertThat(fast.entry("m4000").orElseThrow())
                .matches(entry -> Math.abs(entry.rank() - 4_000) <= entry.rankMargin() && entry.rankMargin() > 0);
    }

    @Test
    void anErasureDropsSharedSnapshotsAndStoredFriends() {
        try (RedisServer server = RedisServer.start();
                RedisStore redis = redis().connect(server.uri())) {
            Leaderboard board = fill(Leaderboard.builder("steps").build(redis), 3);
            StoredFriends friends = StoredFriends.in(redis);
            friends.add("m1", List.of("m2"));
            friends.add("a {b}", List.of("m1", "m3"));
            SnapshotCache.hot(redis)
                    .timeout(Duration.ofSeconds(40))
                    .build()
                    .wrap(board)
                    .top(3);
            Await.until(
                    "the snapshot is shared",
                    () -> !server.cli("KEYS", "*:snapshot").isEmpty());

            SnapshotCache.hot(redis).build().wrap(board).erase(List.of("m1"));
            friends.erase(List.of("m1"));

            assertThat(server.cli("KEYS", "*:snapshot")).isEmpty();
            assertThat(List.of(friends.friendsOf("m1"), friends.friendsOf("a {b}")))
                    .containsExactly(Set.of(), Set.of("m3"));
        }
    }
}
