package io.leaderboard.redis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.leaderboard.BoardDeletedException;
import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.Outcome;
import io.leaderboard.Score;
import io.leaderboard.StoreException;
import io.leaderboard.testkit.FaultProxy;
import io.leaderboard.testkit.RedisServer;
import java.time.Duration;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Going on after the server has lost data or its role. */
@Timeout(120)
class RecoveryTest {
    @AutoClose
    private final RedisServer server = RedisServer.start();

    @Test
    void writesFollowAnAddressThatHasMovedToANewPrimary() {
        try (RedisServer next = RedisServer.start();
                FaultProxy address = FaultProxy.to(server);
                LeaderboardStore store =
                        RedisStore.builder().timeout(Duration.ofSeconds(30)).connect(address.uri())) {
            Leaderboard board = Leaderboard.builder("steps").build(store);
            address.pointAt(next);
            server.ok("REPLICAOF", next.host(), Integer.toString(next.port()));

            assertThat(board.submit("ann", 1).outcome()).isEqualTo(Outcome.APPLIED);
            assertThat(Fixtures.keys(next, "*:ranks")).hasSize(1);
        }
    }

    @Test
    void aBoardWhoseDefinitionIsLostOpensWithItsOldSettingsOnly() {
        try (LeaderboardStore store = RedisStore.connect(server.uri())) {
            Leaderboard.builder("steps").build(store).delete();
            Leaderboard.builder("steps").decimals(2).build(store).submit("ann", 1);
            server.cli("DEL", "lb:{boards}");

            Fixtures.assertFails(
                    StoreException.Reason.DAMAGED,
                    () -> Leaderboard.builder("steps").build(store));
            assertThat(Fixtures.score(Leaderboard.builder("steps").decimals(2).build(store), "ann"))
                    .isOne();
        }
    }

    @Test
    void aDeletedHandleStaysDeletedOnAFlushedServer() {
        try (LeaderboardStore store = RedisStore.connect(server.uri())) {
            Leaderboard old = Leaderboard.builder("steps").build(store);
            old.delete();
            Leaderboard live = Leaderboard.builder("steps").build(store);
            server.ok("FLUSHALL");

            assertThatExceptionOfType(BoardDeletedException.class).isThrownBy(() -> old.submit("ann", 1));
            assertThat(live.submit("ann", 1).outcome()).isEqualTo(Outcome.APPLIED);
        }
    }

    @Test
    void aReplyThatIsCutInTheMiddleIsAskedForAgain() {
        try (FaultProxy proxy = FaultProxy.to(server);
                LeaderboardStore store =
                        RedisStore.builder().timeout(Duration.ofSeconds(30)).connect(proxy.uri())) {
            Leaderboard board = Leaderboard.builder("steps").build(store);
            board.submit("ann", 1);
            board.top(1);
            long total = 1;
            for (int bytes : new int[] {2, 4, 8, 12}) {
                proxy.tearNextReply(bytes);
                assertThat(board.submit("ann", 1).score()).contains(Score.of(++total));
                proxy.tearNextReply(bytes);
                assertThat(Fixtures.score(board, "ann")).isEqualTo(total);
            }
            assertThat(proxy.cuts()).isEqualTo(8);
        }
    }
}
