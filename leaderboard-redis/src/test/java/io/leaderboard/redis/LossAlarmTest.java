package io.leaderboard.redis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.leaderboard.BoardDeletedException;
import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardListener;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.Outcome;
import io.leaderboard.testkit.RedisServer;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The listener of each handle hears of each loss once. */
@Timeout(120)
class LossAlarmTest {
    @AutoClose
    private final RedisServer server = RedisServer.start();

    @AutoClose
    private final LeaderboardStore store =
            RedisStore.builder().timeout(Duration.ofSeconds(60)).connect(server.uri());

    private final List<String> losses = new CopyOnWriteArrayList<>();

    private Leaderboard handle(String name) {
        return Leaderboard.builder("steps")
                .manualHousekeeping()
                .executor(Runnable::run)
                .listener(new LeaderboardListener() {
                    @Override
                    public void onDataLoss(String board, String partition) {
                        losses.add(name + " " + board + "/" + partition);
                    }
                })
                .build(store);
    }

    private static Leaderboard in(Leaderboard board, String partition) {
        return partition.isEmpty() ? board : board.partition(partition);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "room"})
    void eachHandleHearsOfAnEvictionOnce(String partition) {
        Leaderboard writer = in(handle("writer"), partition);
        Leaderboard reader = in(handle("reader"), partition);
        writer.submit("ann", 1);
        server.cli("EVAL", "redis.call('DEL', unpack(redis.call('KEYS', '*:steps*:0:*')))", "0");

        for (int call = 0; call < 2; call++) {
            assertThat(writer.submit("bob", 1).outcome()).isEqualTo(Outcome.APPLIED);
            reader.housekeeping().run();
        }

        assertThat(losses).containsExactlyInAnyOrder("writer steps/" + partition, "reader steps/" + partition);
    }

    @Test
    void anEmptiedServerIsOneLossOfTheWholeBoard() {
        Leaderboard board = handle("one");
        board.partition("a").submit("ann", 1);
        board.partition("b").submit("ann", 1);
        server.ok("FLUSHALL");

        board.partition("a").submit("ann", 1);
        assertThat(board.partition("b").size()).isZero();

        assertThat(losses).containsExactly("one steps/");
    }

    @Test
    void whatWasDeletedOrNeverWrittenIsNoLoss() {
        Leaderboard board = handle("one");
        assertThat(board.size()).isZero();
        server.ok("FLUSHALL");
        board.partition("room").submit("ann", 1);
        Leaderboard other = handle("other");
        other.partition("room").delete();

        assertThat(board.partition("room").size()).isZero();
        assertThat(board.partition("unused").size()).isZero();
        board.partition("room").submit("ann", 1);
        other.delete();
        assertThatThrownBy(board::size).isInstanceOf(BoardDeletedException.class);

        assertThat(losses).isEmpty();
    }

    @Test
    void aLossIsReportedThoughANewInstanceHasStoredTheBoardAgain() {
        Leaderboard running = handle("running");
        running.submit("ann", 1);
        server.ok("FLUSHALL");
        handle("new").submit("bob", 1);

        running.housekeeping().run();
        running.submit("cy", 1);
        running.housekeeping().run();

        assertThat(losses).containsExactly("running steps/");
    }

    @Test
    void aLostListOfBoardsIsNoLossOfScores() {
        Leaderboard board = handle("one");
        board.submit("ann", 1);
        server.cli("DEL", "lb:{boards}");

        board.housekeeping().run();

        assertThat(board.size()).isOne();
        assertThat(losses).isEmpty();
    }

    @Test
    void aPartitionThatIsDeletedAndMadeAgainWhileItIsReadIsNoLoss() {
        Leaderboard reader = handle("reader").partition("room");
        Leaderboard room = handle("writer").partition("room");
        CompletableFuture<Void> resetting = CompletableFuture.runAsync(() -> {
            for (int round = 0; round < 300; round++) {
                room.submit("ann", 1);
                reader.top(1);
                room.delete();
            }
        });
        while (!resetting.isDone()) {
            reader.top(1);
        }
        resetting.join();

        assertThat(losses).isEmpty();
    }
}
