package io.leaderboard.redis;

import static io.leaderboard.redis.Fixtures.events;
import static io.leaderboard.redis.Fixtures.keys;
import static io.leaderboard.redis.Fixtures.newPrefix;
import static io.leaderboard.redis.Fixtures.scriptCalls;
import static org.assertj.core.api.Assertions.assertThat;

import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardListener;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.RankEntry;
import io.leaderboard.RankStyle;
import io.leaderboard.ScoreEncoding;
import io.leaderboard.SubmitResult;
import io.leaderboard.testkit.Await;
import io.leaderboard.testkit.FaultProxy;
import io.leaderboard.testkit.RedisCluster;
import io.leaderboard.testkit.RedisServer;
import io.lettuce.core.cluster.SlotHash;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What operations cost, counted in calls and bytes and never in time. */
@Timeout(120)
class EfficiencyTest {
    @Test
    void writesThatWaitShareScriptCalls() {
        List<Integer> batches = new CopyOnWriteArrayList<>();
        try (RedisServer server = RedisServer.start();
                LeaderboardStore store = reportingTo(batches).connect(server.uri())) {
            Leaderboard board = Leaderboard.builder("steps").build(store);
            board.submit("ann", 1);
            server.ok("CONFIG", "RESETSTAT");
            submitWhileFrozen(server, board, 1_000);

            Await.until("every batch is reported", () -> sum(batches) == 1_001);
            assertThat(scriptCalls(server)).isBetween(2L, 10L).isEqualTo(batches.size() - 1);
        }
    }

    private static RedisStoreBuilder reportingTo(List<Integer> batches) {
        return RedisStore.builder().timeout(Duration.ofSeconds(60)).listener(new LeaderboardListener() {
            @Override
            public void onBatch(String board, int writes, int pending, Duration took) {
                batches.add(writes);
            }
        });
    }

    private static void submitWhileFrozen(RedisServer server, Leaderboard board, int count) {
        server.freeze();
        List<CompletableFuture<SubmitResult>> writes = events(count).stream()
                .map(event -> board.async().submit(event).toCompletableFuture())
                .toList();
        server.thaw();
        writes.forEach(CompletableFuture::join);
    }

    private static int sum(List<Integer> batches) {
        return batches.stream().mapToInt(size -> size).sum();
    }

    @Test
    void aReadOfOneShardIsOneCall() {
        try (RedisServer server = RedisServer.start();
                LeaderboardStore store = RedisStore.connect(server.uri())) {
            Leaderboard board = Leaderboard.builder("steps")
                    .rankStyle(RankStyle.COMPETITION)
                    .build(store);
            board.submitAll(events(500));
            List<Runnable> reads = List.of(
                    () -> board.page(30, 10),
                    () -> board.entry("m7"),
                    () -> board.around("m1", 5, 5),
                    () -> board.percentile("m7"));
            reads.forEach(Runnable::run);
            server.ok("CONFIG", "RESETSTAT");
            reads.forEach(Runnable::run);

            assertThat(scriptCalls(server)).isEqualTo(reads.size());
        }
    }

    @ParameterizedTest
    @EnumSource(ScoreEncoding.class)
    void topPagesAndLookUpsRunNoScript(ScoreEncoding encoding) {
        try (RedisServer server = RedisServer.start();
                LeaderboardStore store = RedisStore.connect(server.uri())) {
            Leaderboard board = Leaderboard.builder("steps")
                    .encoding(encoding)
                    .rankStyle(RankStyle.COMPETITION)
                    .shards(3)
                    .manualHousekeeping()
                    .build(store);
            board.submitAll(events(500));
            server.ok("CONFIG", "RESETSTAT");

            assertThat(board.top(2).entries()).extracting(RankEntry::member).containsExactly("m499", "m498");
            assertThat(board.among(List.of("m7", "stranger", "m9")).stream())
                    .extracting(RankEntry::member)
                    .containsExactly("m9", "m7");

            assertThat(scriptCalls(server)).isZero();
        }
    }

    @ParameterizedTest
    @EnumSource(ScoreEncoding.class)
    void aDeepShardedPageDoesNotTransferItsOffset(ScoreEncoding encoding) {
        try (FaultProxy proxy = FaultProxy.to(RedisServer.shared());
                LeaderboardStore store =
                        RedisStore.builder().keyPrefix(newPrefix()).connect(proxy.uri())) {
            Leaderboard board =
                    Leaderboard.builder("steps").encoding(encoding).shards(7).build(store);
            board.submitAll(events(20_000));
            long start = proxy.replyBytes();
            board.top(1_000);
            long shallow = proxy.replyBytes() - start;

            assertThat(board.page(1_501, 10).entries().get(0).member()).isEqualTo("m4999");
            assertThat(proxy.replyBytes() - start - shallow)
                    .as("bytes for ten entries at rank 15,001")
                    .isLessThan(shallow);
        }
    }

    @Test
    void tenShardsSpreadEvenlyOverThreeNodes() {
        RedisCluster cluster = RedisCluster.shared();
        String prefix = newPrefix();
        try (LeaderboardStore store = RedisStore.builder().keyPrefix(prefix).connect(cluster.uri())) {
            Leaderboard.builder("steps").shards(10).build(store).submitAll(events(200));

            assertThat(cluster.nodes().stream()
                            .map(node -> keys(node, prefix + ":*steps*").stream()
                                    .filter(key -> !key.contains("board:steps"))
                                    .map(SlotHash::getSlot)
                                    .distinct()
                                    .count()))
                    .containsExactlyInAnyOrder(3L, 3L, 4L);
        }
    }

    @Test
    void readsThatWaitShareScriptCallsAndEachGetsItsOwnAnswer() {
        try (RedisServer server = RedisServer.start();
                LeaderboardStore store =
                        RedisStore.builder().timeout(Duration.ofSeconds(60)).connect(server.uri())) {
            Leaderboard board = Leaderboard.builder("steps").build(store);
            board.submitAll(events(300));
            board.top(1);
            server.ok("CONFIG", "RESETSTAT");
            server.freeze();
            List<CompletableFuture<Long>> ranks = IntStream.range(0, 300)
                    .mapToObj(i -> board.async()
                            .entry("m" + i)
                            .thenCombine(
                                    board.async().top(1 + i % 3),
                                    (own, top) -> own.orElseThrow().rank() * 10
                                            + top.entries().size())
                            .toCompletableFuture())
                    .toList();
            server.thaw();

            assertThat(ranks.stream().map(CompletableFuture::join))
                    .containsExactlyElementsOf(IntStream.range(0, 300)
                            .mapToObj(i -> (300L - i) * 10 + 1 + i % 3)
                            .toList());
            assertThat(scriptCalls(server)).isBetween(2L, 5L);
        }
    }
}
