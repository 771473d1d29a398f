package io.leaderboard.redis;

import static io.leaderboard.redis.Fixtures.keys;
import static io.leaderboard.redis.Fixtures.newPrefix;
import static io.leaderboard.redis.Fixtures.score;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.leaderboard.BoardDeletedException;
import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardBuilder;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.Outcome;
import io.leaderboard.RankEntry;
import io.leaderboard.Score;
import io.leaderboard.ScoreEncoding;
import io.leaderboard.StoreException;
import io.leaderboard.Submission;
import io.leaderboard.SubmitResult;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.testkit.Await;
import io.leaderboard.testkit.FaultProxy;
import io.leaderboard.testkit.RedisServer;
import io.leaderboard.testkit.Threads;
import io.lettuce.core.ClientOptions;
import io.lettuce.core.RedisClient;
import io.lettuce.core.RedisURI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A write counts once, whichever side of the server its connection is cut on. */
@Timeout(180)
class CountsOnceTest {
    private final RedisServer server = RedisServer.shared();
    private final String prefix = newPrefix();

    @AutoClose
    private final FaultProxy proxy = FaultProxy.to(server);

    private RedisStoreBuilder store() {
        return RedisStore.builder().keyPrefix(prefix).timeout(Duration.ofSeconds(60));
    }

    @ParameterizedTest
    @EnumSource(ScoreEncoding.class)
    void thirtyTwoThreadsInTwoStoresAddExactlyThroughConstantCuts(ScoreEncoding encoding) {
        LeaderboardBuilder definition =
                Leaderboard.builder("gifts").encoding(encoding).shards(3);
        Map<String, Long> expected = new ConcurrentHashMap<>();
        Set<String> totalsSeen = ConcurrentHashMap.newKeySet();
        try (LeaderboardStore one = store().connect(proxy.uri());
                LeaderboardStore other = store().connect(proxy.uri())) {
            List<Leaderboard> boards = List.of(definition.build(one), definition.build(other));
            proxy.cutAfterEvery(7, "EVAL");
            Threads.run(32, thread -> {
                Random random = new Random(thread);
                for (int i = 0; i < 60; i++) {
                    String member = "m" + random.nextInt(10);
                    long amount = 1L + random.nextInt(1_000);
                    SubmitResult result = boards.get(thread % 2).submit(member, amount);

                    long total = result.score().orElseThrow().longValue();
                    assertThat(total
                                    - result.previousScore()
                                            .map(Score::longValue)
                                            .orElse(0L))
                            .isEqualTo(amount);
                    assertThat(totalsSeen.add(member + "=" + total)).isTrue();
                    expected.merge(member, amount, Long::sum);
                }
            });
        }

        assertThat(proxy.cuts()).isGreaterThan(10);
        try (LeaderboardStore direct = store().connect(server.uri())) {
            assertThat(definition.build(direct).stream()
                            .collect(Collectors.toMap(
                                    RankEntry::member, entry -> entry.score().longValue())))
                    .isEqualTo(expected);
        }
    }

    @Test
    void aLostReplyIsGivenAgainUnchanged() {
        try (LeaderboardStore store = store().connect(proxy.uri())) {
            Leaderboard board = Leaderboard.builder("gifts").build(store);
            board.submit("ann", 1);

            proxy.cutAfterNext("EVAL");
            SubmitResult result = board.submit(Submission.of("ann", 5).id("e1"));
            assertThat(result.outcome()).isEqualTo(Outcome.APPLIED);
            assertThat(result.previousScore()).contains(Score.of(1));

            proxy.cutBeforeNext("EVAL");
            assertThat(board.submit("ann", 10).score()).contains(Score.of(16));
            proxy.cutAfterNext("EVAL");
            assertThat(score(board, "ann")).isEqualTo(16);
            proxy.cutAfterNext("EVAL");
            assertThat(board.remove("ann")).isTrue();
            assertThat(proxy.cuts()).isEqualTo(4);
        }
    }

    @Test
    void buildingAndDeletingSurviveCuts() {
        try (LeaderboardStore store = store().connect(proxy.uri())) {
            proxy.cutAfterEvery(3, "EVAL");
            for (int round = 0; round < 3; round++) {
                Leaderboard board = Leaderboard.builder("gifts").build(store);
                assertThat(board.submit("ann", 1).score()).contains(Score.of(1));
                board.delete();
            }
            assertThat(proxy.cuts()).isPositive();
            assertThat(keys(server, prefix + ":*")).hasSize(1);
        }
    }

    @ParameterizedTest
    @EnumSource(ClientOptions.DisconnectedBehavior.class)
    void itHoldsWhateverOptionsABorrowedClientHas(ClientOptions.DisconnectedBehavior behavior) {
        try (RedisClient client = RedisClient.create()) {
            client.setOptions(
                    ClientOptions.builder().disconnectedBehavior(behavior).build());
            try (LeaderboardStore store = store().connect(client, RedisURI.create(proxy.uri()))) {
                Leaderboard board = Leaderboard.builder("gifts").build(store);
                proxy.cutAfterEvery(4, "EVAL");
                for (int i = 1; i <= 20; i++) {
                    assertThat(board.submit("ann", 1).score()).contains(Score.of(i));
                }
                assertThat(proxy.cuts()).isGreaterThan(3);
            }
        }
    }

    @Test
    void writesThatTimeOutApplyAtMostOnceAndAreHonestAboutIt() {
        try (LeaderboardStore store = store().timeout(Duration.ofMillis(400)).connect(proxy.uri());
                LeaderboardStore direct = store().connect(server.uri())) {
            Leaderboard board = Leaderboard.builder("gifts").build(store);
            board.submit("warm", 1);
            proxy.delayReplies(Duration.ofMillis(700));
            List<SubmitResult> results = board.submitAll(IntStream.range(0, 600)
                    .mapToObj(i -> Submission.of("m" + i, 1))
                    .toList());
            proxy.heal();
            Await.until(
                    "the store writes again",
                    () -> board.submitAll(List.of(Submission.of("warm", 1)))
                            .get(0)
                            .failure()
                            .isEmpty());

            Map<String, Long> stored = Leaderboard.builder("gifts").build(direct).stream()
                    .collect(Collectors.toMap(
                            RankEntry::member, entry -> entry.score().longValue()));
            assertThat(results).extracting(SubmitResult::outcome).containsOnly(Outcome.FAILED);
            assertThat(stored).containsKey("m0");
            for (SubmitResult result : results) {
                long most = result.failure().orElseThrow().mayHaveApplied() ? 1 : 0;
                assertThat(stored.getOrDefault(result.member(), 0L))
                        .as(result.member())
                        .isBetween(0L, most);
            }
        }
    }

    @Test
    void aRefusedRepeatDoesNotDenyTheFirstSending() {
        try (LeaderboardStore store = store().connect(proxy.uri());
                LeaderboardStore direct = store().connect(server.uri())) {
            Leaderboard board = Leaderboard.builder("gifts").build(store);
            Leaderboard observer = Leaderboard.builder("gifts").build(direct);
            board.submit("ann", 1);
            proxy.delayReplies(Duration.ofMinutes(1));
            CompletableFuture<SubmitResult> write =
                    board.async().submit("ann", 5).toCompletableFuture();
            Await.until("the write has run", () -> score(observer, "ann") == 6);
            proxy.goDown();
            server.cli("DEL", keys(server, prefix + ":*:state").get(0));
            proxy.heal();

            StoreException failure =
                    Fixtures.assertFails(StoreException.Reason.DAMAGED, () -> Futures.awaitWrite(write));
            assertThat(failure.mayHaveApplied()).isTrue();
        }
    }

    @Test
    void aRepeatedBatchDoesNotReachTheBoardsSuccessor() {
        LeaderboardBuilder definition = Leaderboard.builder("gifts");
        try (LeaderboardStore store = store().connect(proxy.uri());
                LeaderboardStore direct = store().connect(server.uri())) {
            Leaderboard board = definition.build(store);
            Leaderboard observer = definition.build(direct);
            board.submit("ann", 1);
            proxy.delayReplies(Duration.ofMinutes(1));
            CompletableFuture<SubmitResult> write =
                    board.async().submit("ann", 5).toCompletableFuture();
            Await.until("the write has run", () -> score(observer, "ann") == 6);
            proxy.goDown();
            observer.delete();
            Leaderboard successor = definition.build(direct);
            successor.submit("bob", 1);
            proxy.heal();

            assertThatThrownBy(write::join).hasCauseInstanceOf(BoardDeletedException.class);
            assertThat(successor.stream().map(RankEntry::member)).containsExactly("bob");
        }
    }
}
