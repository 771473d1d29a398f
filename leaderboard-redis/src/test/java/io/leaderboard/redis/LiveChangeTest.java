package io.leaderboard.redis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.leaderboard.BoardChange;
import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardBuilder;
import io.leaderboard.Outcome;
import io.leaderboard.Reset;
import io.leaderboard.Score;
import io.leaderboard.ScoreEncoding;
import io.leaderboard.StoreException;
import io.leaderboard.Submission;
import io.leaderboard.SubmitResult;
import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.facade.BoardHandle;
import io.leaderboard.internal.maintenance.BoardReport;
import io.leaderboard.internal.spi.StoredKind;
import io.leaderboard.testkit.Await;
import io.leaderboard.testkit.FaultProxy;
import io.leaderboard.testkit.RedisCluster;
import io.leaderboard.testkit.RedisServer;
import io.leaderboard.testkit.archive.DailyBoards;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Changes and erasures, with what only a real server shows. */
@Timeout(300)
class LiveChangeTest {
    private static final Reset DAILY = Reset.daily(ZoneOffset.UTC);

    @AutoClose
    private final RedisServer server = RedisServer.start();

    @AutoClose
    private final RedisStore store = connect(server.uri());

    @Test
    void theFaultHistoryHoldsAcrossReshardsWhileRepliesAreLost() {
        try (RedisServer own = RedisServer.start();
                FaultProxy proxy = FaultProxy.to(own)) {
            proxy.cutAfterEvery(150, "EVAL");
            reshardUnderLoad(proxy.uri(), List.of(own), proxy::heal);
            assertThat(proxy.cuts()).isPositive();
        }
    }

    @Test
    void theFaultHistoryHoldsAcrossReshardsOnACluster() {
        try (RedisCluster cluster = RedisCluster.start(3)) {
            reshardUnderLoad(cluster.nodes().get(0).uri(), cluster.nodes(), () -> {});
        }
    }

    @Test
    void aWriteWhoseReplyIsLostAcrossTheSwitchCountsOnce() {
        try (FaultProxy proxy = FaultProxy.to(server);
                RedisStore cutOff = connect(proxy.uri())) {
            Leaderboard board = define().build(store);
            Leaderboard writer = define().build(cutOff);
            writer.submit("ann", 1);
            proxy.delayReplies(Duration.ofMinutes(1));
            CompletableFuture<SubmitResult> write =
                    writer.async().submit("ann", 10).toCompletableFuture();
            Await.until(
                    "the write has applied",
                    () -> board.entry("ann").orElseThrow().score().longValue() == 11);
            proxy.goDown();

            BoardChange.of(board).shards(4).run();
            proxy.heal();

            assertThat(write.join().score()).contains(Score.of(11));
            assertThat(writer.submit("ann", 100).score()).contains(Score.of(111));
        }
    }

    @Test
    void aChangeThatRunsOutOfMemoryLeavesTheBoardAsItWas() {
        Leaderboard board = define().build(store);
        DailyBoards.fill(board, 3_000);
        Set<String> keys = Set.copyOf(Fixtures.keys(server, "*:steps*:0:*"));

        assertThatThrownBy(() -> BoardChange.of(board)
                        .shards(4)
                        .onProgress(progress -> server.ok("CONFIG", "SET", "maxmemory", "1"))
                        .run())
                .isInstanceOfSatisfying(
                        StoreException.class,
                        e -> assertThat(e.reason()).isEqualTo(StoreException.Reason.OUT_OF_MEMORY));

        assertThat(Fixtures.keys(server, "*:steps*:[0-9]:*")).containsExactlyInAnyOrderElementsOf(keys);
        server.ok("CONFIG", "SET", "maxmemory", "0");
        BoardChange.of(board).shards(2).run();
        assertThat(board.stream()).hasSize(3_000);
    }

    @Test
    void aChangedBoardGoesOnAfterTheServerLosesItsDefinitionOrEverything() {
        Leaderboard board = define().build(store);
        Leaderboard behind = define().build(store);
        board.submit("ann", 1);
        BoardChange.of(board).shards(2).run();

        server.cli("DEL", "lb:{boards}");
        assertThatThrownBy(behind.housekeeping()::run).hasMessageContaining("lost the definition");
        board.housekeeping().run();
        assertThat(behind.submit("ann", 1).score()).contains(Score.of(2));

        board.suspend("eve");
        server.ok("FLUSHALL");
        Leaderboard fresh = define().build(store);
        List.of(board, behind, fresh).forEach(handle -> handle.submit("ann", 1));
        assertThat(fresh.top(5).entries()).hasToString("[#1 ann 3]");
        board.housekeeping().run();
        assertThat(board.submit("eve", 1).outcome()).isEqualTo(Outcome.APPLIED);
    }

    @Test
    void housekeepingAnnouncesALateSeasonThatItsBuilderHasLeft() {
        Leaderboard board = Leaderboard.builder("late")
                .resets(DAILY, Reset.season("one", Instant.EPOCH, Instant.parse("2200-01-01T00:00:00Z")))
                .manualHousekeeping()
                .build(store);
        Board stored = BoardHandle.behind(board).board();
        int revision = stored.state().revision().number();
        stored.registration()
                .records(StoredKind.LATE_SEASONS)
                .putIfAbsent("one", "-")
                .join();

        board.housekeeping().run();

        assertThat(stored.state().revision().number()).isGreaterThan(revision);
        assertThat(BoardReport.of(ShardSet.root(stored)).unfinishedWork()).isEmpty();
    }

    @Test
    void suspensionsTakeNoRoomInPartitionsWithoutTheMember() {
        Leaderboard board = define().build(store);
        IntStream.range(0, 20).forEach(room -> board.partition("room" + room).submit("ann", 1));
        board.partition("room3").submit("suspect", 1);

        board.suspend("suspect");

        assertThat(keysWith("suspect")).hasSize(2).anyMatch(key -> key.contains("room3"));
    }

    @Test
    void noKeyHasAnErasedIdEvenInAnEdgeOrAnEarlierLayout() {
        Leaderboard board = define().resets(DAILY, Reset.never())
                .exactTop(2)
                .keepMetadata()
                .maxAttempts(5, DAILY)
                .build(store);
        Leaderboard window = Leaderboard.builder("window")
                .encoding(ScoreEncoding.PACKED)
                .resets(Reset.daily(ZoneOffset.UTC).last(2))
                .build(store);
        List<String> members =
                IntStream.range(0, 300).mapToObj(i -> "private-" + i).toList();
        for (Leaderboard each : List.of(board, board.partition("room"), window)) {
            each.submitAll(members.stream()
                    .map(member ->
                            Submission.of(member, member.hashCode() % 50).metadata(each.equals(window) ? "" : member))
                    .toList());
            each.submit("stays", -99);
            each.ban("private-1");
        }
        board.suspend("private-2");
        BoardChange.of(board).shards(2).run();
        assertThat(keysWith("private-")).hasSizeGreaterThan(20);

        board.erase(members);
        window.erase(members);

        assertThat(keysWith("private-")).isEmpty();
        board.housekeeping().run();
        assertThat(board.top(5).entries()).hasToString("[#1 stays -99]");
    }

    private List<String> keysWith(String text) {
        Map<String, List<String>> readers = Map.of(
                "hash",
                List.of("HGETALL"),
                "set",
                List.of("SMEMBERS"),
                "string",
                List.of("GET"),
                "zset",
                List.of("ZRANGE", "0", "-1"));
        return Fixtures.keys(server, "*").stream()
                .filter(key -> {
                    List<String> command = new ArrayList<>(readers.get(server.cli("TYPE", key)));
                    command.add(1, key);
                    command.add(0, "--no-raw");
                    return (key + server.cli(command.toArray(String[]::new))).contains(text);
                })
                .toList();
    }

    private static void reshardUnderLoad(String uri, List<RedisServer> nodes, Runnable calm) {
        try (Workload load = new Workload(
                RedisStore.builder().timeout(Duration.ofSeconds(60)),
                uri,
                Leaderboard.builder("steps")
                        .keepMetadata()
                        .keepSubmissions(Duration.ofDays(300))
                        .maxAttempts(WriteHistory.WRITES_PER_MEMBER, Reset.never()))) {
            try (RedisStore own = connect(nodes.get(0).uri())) {
                Leaderboard board = load.build(own);
                load.awaitProgress();
                for (BoardChange change : List.of(
                        BoardChange.of(board).shards(6),
                        BoardChange.of(board).exactTop(30),
                        BoardChange.of(board).shards(12))) {
                    change.run();
                    load.awaitProgress();
                }
            }
            calm.run();
            WriteHistory.Verdict verdict = load.finish(nodes);
            Workload.assertSoundAndComplete("across reshards", verdict);
            assertThat(verdict.refused() + verdict.unknown())
                    .as("failed writes")
                    .isZero();
        }
    }

    private static LeaderboardBuilder define() {
        return Leaderboard.builder("steps").manualHousekeeping();
    }

    private static RedisStore connect(String uri) {
        return RedisStore.builder().timeout(Duration.ofSeconds(60)).connect(uri);
    }
}
