package io.leaderboard.redis;

import static io.leaderboard.redis.Fixtures.assertFails;
import static io.leaderboard.redis.Fixtures.score;
import static org.assertj.core.api.Assertions.assertThat;

import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.StoreException.Reason;
import io.leaderboard.testkit.FaultProxy;
import io.leaderboard.testkit.RedisServer;
import java.time.Duration;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** A server that has become a replica still answers reads, with data that may be old. */
@Timeout(120)
class FormerPrimaryTest {
    @AutoClose
    private final RedisServer old = RedisServer.start();

    @AutoClose
    private final RedisServer next = old.startReplica();

    private static Leaderboard steps(LeaderboardStore store) {
        return Leaderboard.builder("steps").manualHousekeeping().build(store);
    }

    /** The old primary never catches up, because the new one refuses it. */
    private void swapRolesAndScore() {
        next.ok("REPLICAOF", "NO", "ONE");
        next.ok("ACL", "SETUSER", "default", "-psync", "-sync");
        old.ok("REPLICAOF", next.host(), Integer.toString(next.port()));
        try (LeaderboardStore other = RedisStore.connect(next.uri())) {
            steps(other).submit("ann", 500);
        }
    }

    @Test
    void readsFollowAnAddressThatHasMoved() {
        try (FaultProxy address = FaultProxy.to(old);
                LeaderboardStore store = RedisStore.connect(address.uri())) {
            Leaderboard board = steps(store);
            board.submit("ann", 1);
            address.pointAt(next);
            swapRolesAndScore();

            assertThat(score(board, "ann")).isEqualTo(501);
        }
    }

    @Test
    void readsFailWithTheCauseIfTheAddressStays() {
        try (LeaderboardStore store =
                RedisStore.builder().timeout(Duration.ofSeconds(2)).connect(old.uri())) {
            Leaderboard board = steps(store);
            board.submit("ann", 1);
            swapRolesAndScore();

            assertThat(assertFails(Reason.UNAVAILABLE, () -> board.top(1))).hasMessageContaining("is a replica");
        }
    }
}
