package io.leaderboard.redis;

import static io.leaderboard.redis.Fixtures.assertFails;
import static io.leaderboard.redis.Fixtures.scriptCalls;
import static org.assertj.core.api.Assertions.assertThat;

import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardBuilder;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.Outcome;
import io.leaderboard.Reset;
import io.leaderboard.Score;
import io.leaderboard.StoreException;
import io.leaderboard.StoreException.Reason;
import io.leaderboard.Submission;
import io.leaderboard.SubmitResult;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.testkit.Await;
import io.leaderboard.testkit.MovableClock;
import io.leaderboard.testkit.RedisServer;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Work that the library multiplies does not overload a healthy server. The stores have the default deadline. */
@Timeout(240)
class FanOutTest {
    private static final Instant NOW = Instant.parse("2025-06-10T12:00:00Z");

    @AutoClose
    private final RedisServer server = RedisServer.start();

    @AutoClose
    private final LeaderboardStore store = RedisStore.connect(server.uri());

    private static LeaderboardBuilder define(String name) {
        return Leaderboard.builder(name).clock(new MovableClock(NOW)).manualHousekeeping();
    }

    private static List<CompletableFuture<SubmitResult>> giveToNewRooms(Leaderboard board, int rooms) {
        return IntStream.range(0, rooms)
                .mapToObj(i ->
                        board.partition("room" + i).async().submit("ann", 1).toCompletableFuture())
                .toList();
    }

    @Test
    @Tag("slow")
    void writesToThousandsOfNewPartitionsApplyAndAnotherBoardGoesOn() {
        Leaderboard other = define("other").build(store);

        CompletableFuture<List<SubmitResult>> gifts =
                Futures.all(giveToNewRooms(define("gifts").build(store), 15_000));
        long calls = 0;
        while (!gifts.isDone()) {
            other.submit("ann", 1);
            assertThat(Fixtures.score(other, "ann")).isEqualTo(++calls);
        }

        assertThat(gifts.join()).extracting(SubmitResult::outcome).containsOnly(Outcome.APPLIED);
    }

    /** Taking turns at the deadline, they would need more than a quarter of an hour. */
    @Test
    @Tag("slow")
    void callsThatWaitForTheirTurnAllFailWhenTheServerHangs() {
        Leaderboard board = define("gifts").build(store);
        server.freeze();

        List<CompletableFuture<SubmitResult>> gifts = giveToNewRooms(board, 60_000);

        Await.until("all have failed", () -> gifts.stream().allMatch(CompletableFuture::isCompletedExceptionally));
        StoreException last = assertFails(Reason.UNAVAILABLE, () -> Futures.awaitWrite(gifts.get(5_000)));
        assertThat(last.mayHaveApplied()).isFalse();
        server.thaw();
    }

    @Test
    void aFirstWriteToAPartitionTakesNineScripts() {
        Leaderboard board = define("gifts").build(store);
        board.partition("loads the scripts").submit("ann", 1);
        long before = scriptCalls(server);

        board.partition("room").submit("ann", 1);

        assertThat(scriptCalls(server) - before).isEqualTo(9);
    }

    @Test
    @Tag("slow")
    void housekeepingAndDeletingCopeWithManyPartitionsOnManyShards() {
        Leaderboard board = define("gifts").shards(1_024).build(store);
        IntStream.range(0, 256).forEach(i -> board.partition("room" + i).submit("ann", 1));

        board.housekeeping().run();
        assertThat(board.partitions()).hasSize(256);
        board.delete();

        assertThat(Fixtures.keys(server, "*")).containsExactly("lb:{boards}");
    }

    @Test
    void writesThatAlternateBetweenPeriodsShareScriptsAndKeepEachMembersOrder() {
        Reset daily = Reset.daily(ZoneOffset.UTC);
        Leaderboard board = define("days").resets(Reset.never(), daily).build(store);
        int members = 5_001;
        List<Submission> writes = IntStream.range(0, 50_000)
                .mapToObj(i -> Submission.of("m" + i % members, 1).at(NOW.minus(Duration.ofDays(i % 2))))
                .toList();
        long before = scriptCalls(server);

        List<SubmitResult> results = board.submitAll(writes);

        assertThat(scriptCalls(server) - before).isLessThan(500);
        for (int i = 0; i < results.size(); i++) {
            assertThat(results.get(i).score()).contains(Score.of(i / members + 1));
        }
    }

    @Test
    void aMembersWritesKeepTheirOrderWhereverTheyCanBeGrouped() {
        Leaderboard board = define("days")
                .resets(Reset.never(), Reset.daily(ZoneOffset.UTC))
                .build(store);
        Random random = new Random(1);
        List<Submission> writes = Stream.generate(() ->
                        Submission.of("m" + random.nextInt(200), 1).at(NOW.minus(Duration.ofDays(random.nextInt(3)))))
                .limit(2_000)
                .toList();
        List<SubmitResult> results = new ArrayList<>(board.submitAll(writes));
        long before = scriptCalls(server);

        server.freeze();
        List<CompletableFuture<SubmitResult>> single = writes.stream()
                .map(write -> board.async().submit(write).toCompletableFuture())
                .toList();
        server.thaw();
        results.addAll(Futures.all(single).join());

        assertThat(scriptCalls(server) - before).isLessThan(200);
        Map<String, Long> counts = new HashMap<>();
        results.forEach(
                result -> assertThat(result.score()).contains(Score.of(counts.merge(result.member(), 1L, Long::sum))));
    }

    @Test
    void resultsThatWaitForTheExecutorCountAgainstTheBound() {
        Queue<Runnable> waiting = new ConcurrentLinkedQueue<>();
        try (LeaderboardStore small = RedisStore.builder().maxPending(100).connect(server.uri())) {
            Leaderboard board = define("steps").executor(waiting::add).build(small);
            IntStream.range(0, 100).forEach(i -> board.async().submit("ann", 1));
            Await.until("all are answered", () -> waiting.size() == 100);

            CompletableFuture<SubmitResult> refused =
                    board.async().submit("ann", 1).toCompletableFuture();
            CompletableFuture<List<SubmitResult>> refusedAll =
                    board.async().submitAll(Fixtures.events(2)).toCompletableFuture();

            assertThat(refused).isDone();
            assertThat(assertFails(Reason.QUEUE_FULL, () -> Futures.awaitWrite(refused))
                            .mayHaveApplied())
                    .isFalse();
            assertThat(refusedAll.getNow(List.of()))
                    .extracting(SubmitResult::outcome)
                    .containsExactly(Outcome.FAILED, Outcome.FAILED);
            assertThat(Fixtures.score(board, "ann")).isEqualTo(100);

            waiting.forEach(Runnable::run);
            board.async().submit("ann", 1);
            Await.until("it is taken", () -> Fixtures.score(board, "ann") == 101);
        }
    }

    /** The pool refuses to block once it has started all its spare threads. */
    @Test
    void aBlockingWriteInACallbackGetsItsResult() {
        ForkJoinPool pool = new ForkJoinPool(
                1, ForkJoinPool.defaultForkJoinWorkerThreadFactory, null, false, 1, 1, 1, null, 1, TimeUnit.MINUTES);
        try {
            Leaderboard board = define("steps").executor(pool).build(store);

            Futures.each(
                            300,
                            i -> board.async()
                                    .submit("ann", 1)
                                    .thenApplyAsync(first -> board.submit("ann", 1), pool)
                                    .toCompletableFuture())
                    .join();

            assertThat(Fixtures.score(board, "ann")).isEqualTo(600);
        } finally {
            pool.shutdown();
        }
    }
}
