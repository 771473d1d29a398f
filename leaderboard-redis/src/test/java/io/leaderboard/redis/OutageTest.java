package io.leaderboard.redis;

import static io.leaderboard.redis.Fixtures.assertFails;
import static io.leaderboard.redis.Fixtures.events;
import static io.leaderboard.redis.Fixtures.score;
import static org.assertj.core.api.Assertions.assertThat;

import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.Outcome;
import io.leaderboard.Score;
import io.leaderboard.StoreException;
import io.leaderboard.StoreException.Reason;
import io.leaderboard.Submission;
import io.leaderboard.SubmitResult;
import io.leaderboard.testkit.RedisServer;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** A server that hangs, crashes or forgets. */
@Timeout(120)
class OutageTest {
    @AutoClose
    private final RedisServer server = RedisServer.start("--appendonly", "yes", "--appendfsync", "always");

    private LeaderboardStore connect(Duration timeout) {
        return RedisStore.builder().timeout(timeout).connect(server.uri());
    }

    private static Leaderboard steps(LeaderboardStore store) {
        Leaderboard board = Leaderboard.builder("steps").build(store);
        board.submit("ann", 1);
        return board;
    }

    @Test
    void theDeadlineEndsACallAndAnEventIdMakesTheRetrySafe() {
        try (LeaderboardStore store = connect(Duration.ofMillis(600))) {
            Leaderboard board = steps(store);
            Submission order = Submission.of("ann", 5).id("order-17");
            // The server must have the script for event ids, or it would only answer that it lacks it.
            board.submit(Submission.of("bob", 1).id("order-16"));
            server.freeze();

            assertThat(assertFails(Reason.UNAVAILABLE, () -> board.submit(order))
                            .mayHaveApplied())
                    .isTrue();
            assertThat(assertFails(Reason.UNAVAILABLE, () -> board.top(1)).mayHaveApplied())
                    .isFalse();
            server.thaw();
            assertThat(board.submit(order).outcome()).isEqualTo(Outcome.DUPLICATE);
            assertThat(score(board, "ann")).isEqualTo(6);
        }
    }

    @Test
    void aFullQueueRefusesAtOnceAndLosesNothingThatItAccepted() {
        try (LeaderboardStore store = RedisStore.builder()
                .timeout(Duration.ofSeconds(60))
                .maxPending(200)
                .connect(server.uri())) {
            Leaderboard board = steps(store);
            server.freeze();
            List<CompletableFuture<SubmitResult>> accepted = IntStream.range(0, 200)
                    .mapToObj(i -> board.async().submit("ann", 1).toCompletableFuture())
                    .toList();

            StoreException failure = assertFails(Reason.QUEUE_FULL, () -> board.submit("ann", 1_000));
            assertThat(failure).hasMessageContaining("200");
            assertThat(failure.mayHaveApplied()).isFalse();
            assertFails(Reason.QUEUE_FULL, board::size);
            server.thaw();
            accepted.forEach(CompletableFuture::join);
            assertThat(score(board, "ann")).isEqualTo(201);
        }
    }

    @Test
    void submitAllPacesItselfToASmallQueue() {
        try (LeaderboardStore store = RedisStore.builder().maxPending(200).connect(server.uri())) {
            List<SubmitResult> results =
                    Leaderboard.builder("steps").shards(7).build(store).submitAll(events(5_000));

            assertThat(results.stream().map(SubmitResult::outcome).distinct()).containsExactly(Outcome.APPLIED);
        }
    }

    @Test
    void anInterruptEndsTheWaitAndKeepsTheFlag() {
        try (LeaderboardStore store = connect(Duration.ofSeconds(60))) {
            Leaderboard board = steps(store);
            server.freeze();
            Thread.currentThread().interrupt();

            StoreException failure = assertFails(Reason.INTERRUPTED, () -> board.submit("ann", 1));
            assertThat(Thread.interrupted()).isTrue();
            server.thaw();
            assertThat(score(board, "ann")).isBetween(1L, failure.mayHaveApplied() ? 2L : 1L);
        }
    }

    @Test
    void writesRideOutCrashesAndCountOnce() {
        try (LeaderboardStore store = connect(Duration.ofSeconds(60))) {
            Leaderboard board = steps(store);
            AtomicLong total = new AtomicLong(1);
            try (Load load = new Load(8, () -> {
                board.submit("ann", 1);
                total.incrementAndGet();
            })) {
                for (int crash = 0; crash < 3; crash++) {
                    load.awaitMore(30);
                    server.restart();
                }
                load.awaitMore(30);
            }

            assertThat(score(board, "ann")).isEqualTo(total.get());
        }
    }

    @Test
    void flushedScriptsAreLoadedAgain() {
        try (LeaderboardStore store = connect(Duration.ofSeconds(10))) {
            Leaderboard board = steps(store);
            assertThat(score(board, "ann")).isOne();
            server.ok("SCRIPT", "FLUSH");

            assertThat(board.submit("ann", 1).score()).contains(Score.of(2));
            assertThat(score(board, "ann")).isEqualTo(2);
        }
    }

    @Test
    void afterFlushallAHandleCarriesOnWithAnEmptyBoard() {
        try (LeaderboardStore store = connect(Duration.ofSeconds(10))) {
            Leaderboard board = steps(store);
            server.ok("FLUSHALL");

            assertThat(board.size()).isZero();
            assertThat(board.submit("ann", 5).score()).contains(Score.of(5));
            assertThat(score(Leaderboard.builder("steps").build(store), "ann")).isEqualTo(5);
            assertThat(board.submit("ann", 5).score()).contains(Score.of(10));
        }
    }

    @Test
    void aWriteWaitsWhileAnotherClientsScriptKeepsTheServerBusy() {
        try (LeaderboardStore store = connect(Duration.ofSeconds(60))) {
            Leaderboard board = steps(store);
            server.ok("CONFIG", "SET", "lua-time-limit", "10");
            String spin = "local function now() local t = redis.call('TIME') return t[1] + t[2] / 1e6 end "
                    + "local stop = now() + 0.6 while now() < stop do end";
            CompletableFuture<String> busy = CompletableFuture.supplyAsync(() -> server.cli("EVAL", spin, "0"));
            long total = 1;
            while (!busy.isDone()) {
                assertThat(board.submit("ann", 1).score()).contains(Score.of(++total));
            }

            assertThat(server.cli("INFO", "errorstats")).contains("errorstat_BUSY");
        }
    }
}
