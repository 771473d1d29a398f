package io.leaderboard.ingest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.leaderboard.Aggregation;
import io.leaderboard.BoardChange;
import io.leaderboard.InMemoryStore;
import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardListener;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.Outcome;
import io.leaderboard.RankEntry;
import io.leaderboard.Ranking;
import io.leaderboard.Rejection;
import io.leaderboard.Reset;
import io.leaderboard.Score;
import io.leaderboard.SortOrder;
import io.leaderboard.StoreException;
import io.leaderboard.Submission;
import io.leaderboard.SubmitResult;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.value.Names;
import io.leaderboard.redis.RedisStore;
import io.leaderboard.testkit.Await;
import io.leaderboard.testkit.MovableClock;
import io.leaderboard.testkit.RedisServer;
import io.leaderboard.testkit.Threads;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class WriteBehindTest {
    private static final Instant NOW = Instant.parse("2025-01-02T00:30:00Z");
    private static final Reset DAILY = Reset.daily(ZoneOffset.UTC);
    private static final Duration NEVER_DUE = Duration.ofMinutes(1);

    private final MovableClock clock = new MovableClock(NOW);
    private final LeaderboardStore store = InMemoryStore.create();
    private final AtomicInteger writes = new AtomicInteger();
    private final LeaderboardListener counter = new LeaderboardListener() {
        @Override
        public void onWrite(String board, SubmitResult result) {
            writes.incrementAndGet();
        }
    };

    @ParameterizedTest
    @EnumSource(Aggregation.class)
    void givesTheBoardThatDirectWritesGive(Aggregation aggregation) {
        for (int seed = 0; seed < 18; seed++) {
            Random random = new Random(seed);
            int columns = 1 + seed % 2;
            List<Reset> resets = aggregation == Aggregation.SUM
                    ? List.of(DAILY, Reset.never(), Reset.rolling(Duration.ofHours(2), Duration.ofHours(1)))
                    : List.of(DAILY, Reset.never());
            Function<String, Leaderboard> build = name -> Leaderboard.builder(name)
                    .aggregation(aggregation)
                    .order(Arrays.copyOf(new SortOrder[] {SortOrder.LOWEST_FIRST, SortOrder.HIGHEST_FIRST}, columns))
                    .resets(resets.toArray(Reset[]::new))
                    .keepMetadata()
                    .clock(clock)
                    .build(store);
            Leaderboard direct = build.apply("direct" + seed);
            Leaderboard buffered = build.apply("buffered" + seed);
            try (WriteBehind buffer = WriteBehind.builder(buffered)
                    .capacity(1 + random.nextInt(100))
                    .build()) {
                for (int i = 0; i < 200; i++) {
                    Submission submission = Submission.of(
                            "m" + random.nextInt(20),
                            random.longs(columns, -1, 2).toArray());
                    submission = random.nextInt(4) == 0
                            ? submission
                            : submission.at(NOW.minusSeconds(random.nextInt(seed % 3 == 0 ? 9_000 : 1_000)));
                    submission = random.nextInt(8) == 0 ? submission.id("e" + random.nextInt(3)) : submission;
                    submission = submission.metadata(random.nextBoolean() ? "" : "note " + i);
                    direct.submit(submission);
                    buffer.submit(submission);
                }
            }
            for (Reset reset : resets) {
                assertThat(rows(buffered.view(reset)))
                        .as("seed %d, %s", seed, reset)
                        .isEqualTo(rows(direct.view(reset)));
                assertThat(buffered.view(reset).stream().map(RankEntry::metadata))
                        .as("seed %d, %s", seed, reset)
                        .containsExactlyElementsOf(direct.view(reset).stream()
                                .map(RankEntry::metadata)
                                .toList());
            }
            assertThat(rows(buffered.periodAt(NOW.minusSeconds(3_600))))
                    .isEqualTo(rows(direct.periodAt(NOW.minusSeconds(3_600))));
        }
    }

    @Test
    void foldsDecayingPointsButNeverAttempts() {
        Leaderboard hot = Leaderboard.builder("hot")
                .halfLife(Duration.ofHours(1))
                .clock(clock)
                .build(store);
        Leaderboard arena =
                Leaderboard.builder("arena").maxAttempts(3, DAILY).clock(clock).build(store);
        try (WriteBehind likes = WriteBehind.builder(hot).delay(NEVER_DUE).build();
                WriteBehind games = WriteBehind.builder(arena).delay(NEVER_DUE).build()) {
            for (int hoursAgo = 0; hoursAgo < 5; hoursAgo++) {
                likes.submit(Submission.of("ann", 64).at(NOW.minus(Duration.ofHours(hoursAgo))));
                games.submit(Submission.of("ann", 1));
            }
            assertThat(List.of(likes.pending(), games.pending())).containsExactly(1, 5);
        }

        assertThat(PipelineTest.scores(hot)).isEqualTo(Map.of("ann", "124"));
        assertThat(PipelineTest.scores(arena)).isEqualTo(Map.of("ann", "3"));
    }

    @Test
    void eachSubmissionGetsItsOwnEntryInALogEvenOneThatWasSwitchedOnMeanwhile() {
        Leaderboard board = Leaderboard.builder("race").build(store);
        try (WriteBehind buffer = WriteBehind.builder(board).delay(NEVER_DUE).build()) {
            IntStream.of(1, 2).forEach(points -> buffer.submit(Submission.of("ann", points)));
            BoardChange.of(Leaderboard.open(store, "race"))
                    .keepSubmissions(Duration.ofDays(1))
                    .run();
            buffer.flush();
            IntStream.of(3, 4).forEach(points -> buffer.submit(Submission.of("ann", points)));
            buffer.submit(Submission.of("ann", 5).id("order"));
            assertThat(buffer.pending()).isEqualTo(3);
        }

        assertThat(board.submissions("ann"))
                .extracting(entry -> entry.values().get(0).intValue())
                .containsExactly(5, 4, 3, 2, 1);
        assertThat(board.submissions("ann").get(0).id()).isEqualTo("order");
    }

    @Test
    void foldsEachMembersWritesIntoOneAndSaysWhenItIsStored() {
        Leaderboard board = Leaderboard.builder("likes").listener(counter).build(store);
        try (WriteBehind buffer = WriteBehind.builder(board).delay(NEVER_DUE).build()) {
            CompletableFuture<SubmitResult> first =
                    buffer.submit(Submission.of("ann", 1)).toCompletableFuture();
            Threads.run(
                    4,
                    thread -> IntStream.range(0, 1_000).forEach(i -> {
                        buffer.submit(Submission.of("ann", 1));
                        buffer.submit("room", Submission.of("ann", 2));
                    }));
            assertThat(first).isNotDone();
            assertThat(buffer.pending()).isEqualTo(2);

            buffer.flush();

            assertThat(first.getNow(null).score()).contains(Score.of(4_001));
            assertThat(PipelineTest.scores(board.partition("room"))).isEqualTo(Map.of("ann", "8000"));
            assertThat(writes).hasValue(2);
        }
    }

    @Test
    void writesByItselfAfterTheDelayAndRefusesAfterClosing() {
        WriteBehind buffer = WriteBehind.builder(Leaderboard.builder("likes").build(store))
                .delay(Duration.ofMillis(5))
                .build();

        assertThat(buffer.submit(Submission.of("ann", 1))).succeedsWithin(Duration.ofMinutes(1));
        buffer.close();
        assertThatThrownBy(() -> buffer.submit(Submission.of("ann", 1))).hasMessageContaining("is closed");
    }

    @Test
    void aBadSubmissionDoesNotSpoilItsFold() {
        Leaderboard board = Leaderboard.builder("likes").clock(clock).build(store);
        try (WriteBehind buffer = WriteBehind.builder(board).build()) {
            buffer.submit(Submission.of("ann", Long.MAX_VALUE - 1));
            buffer.submit(Submission.of("ann", 5));
            assertThatThrownBy(() -> buffer.submit(Submission.of("ann", new BigDecimal("0.5"))))
                    .hasMessageContaining("keeps 0 decimal(s)");
            assertThat(buffer.submit(Submission.of("ann", 1).at(NOW.plus(Duration.ofDays(9))))
                            .toCompletableFuture()
                            .join()
                            .rejection())
                    .contains(Rejection.TIME_IN_FUTURE);
        }
        assertThat(board.entry("ann").orElseThrow().score()).isEqualTo(Score.of(Long.MAX_VALUE - 1));
    }

    @ParameterizedTest
    @EnumSource(WriteBehind.WhenFull.class)
    void aFullBufferBlocksRefusesOrKeepsTheNewest(WriteBehind.WhenFull whenFull) {
        CompletableFuture<Void> release = new CompletableFuture<>();
        Leaderboard board =
                Leaderboard.builder("steps").aggregation(Aggregation.LATEST).build(store);
        try (WriteBehind buffer = WriteBehind.builder(board)
                .delay(NEVER_DUE)
                .capacity(2)
                .whenFull(whenFull)
                .build()) {
            buffer.submit(Submission.of("slow", 1)).thenRun(release::join);
            buffer.submit(Submission.of("slower", 1));
            Await.until("the buffer's thread is held", () -> board.size() == 2);
            CompletionStage<SubmitResult> older =
                    buffer.submit(Submission.of("ann", 10).id("a"));
            buffer.submit(Submission.of("ann", 20).id("b"));

            CompletableFuture<Void> third = new CompletableFuture<>();
            Thread caller = new Thread(() -> Futures.onEnd(
                    CompletableFuture.runAsync(
                            () -> buffer.submit(Submission.of("ann", 30).id("c")), Runnable::run),
                    (value, failure) -> {
                        if (failure == null) {
                            third.complete(null);
                        } else {
                            third.completeExceptionally(failure);
                        }
                    }));
            caller.start();
            Await.until("it waits or ends", () -> third.isDone() || caller.getState() == Thread.State.WAITING);
            boolean waited = !third.isDone();
            release.complete(null);

            assertThat(waited).isEqualTo(whenFull == WriteBehind.WhenFull.BLOCK);
            if (whenFull == WriteBehind.WhenFull.REFUSE) {
                assertThatThrownBy(third::join).hasMessageContaining("try again later");
            } else {
                third.join();
            }
            buffer.flush();
            assertThat(board.entry("ann").orElseThrow().score().longValue())
                    .isEqualTo(whenFull == WriteBehind.WhenFull.REFUSE ? 20 : 30);
            assertThat(older.toCompletableFuture().join().score())
                    .contains(Score.of(whenFull == WriteBehind.WhenFull.KEEP_NEWEST ? 30 : 10));
        }
    }

    @Test
    void anOverloadKeepsNothingOfTheValuesThatItDrops() {
        CompletableFuture<Void> release = new CompletableFuture<>();
        Leaderboard board =
                Leaderboard.builder("steps").aggregation(Aggregation.LATEST).build(store);
        try (WriteBehind buffer = WriteBehind.builder(board)
                .delay(NEVER_DUE)
                .capacity(2)
                .whenFull(WriteBehind.WhenFull.KEEP_NEWEST)
                .build()) {
            buffer.submit(Submission.of("slow", 1)).thenRun(release::join);
            buffer.submit(Submission.of("slower", 1));
            Await.until("the buffer's thread is held", () -> board.size() == 2);

            List<CompletionStage<SubmitResult>> stages = IntStream.rangeClosed(1, 1_000)
                    .mapToObj(i -> buffer.submit(Submission.of("ann", i).id("e" + i)))
                    .distinct()
                    .toList();
            release.complete(null);
            buffer.flush();

            assertThat(stages)
                    .hasSize(2)
                    .allSatisfy(stage -> assertThat(
                                    stage.toCompletableFuture().getNow(null).score())
                            .contains(Score.of(1_000)));
        }
    }

    @Test
    void onlyRunningTotalsMayBeThinnedOut() {
        assertThatThrownBy(
                        () -> WriteBehind.builder(Leaderboard.builder("likes").build(store))
                                .whenFull(WriteBehind.WhenFull.KEEP_NEWEST))
                .hasMessageContaining("would lose points");
    }

    @Test
    @Tag("slow")
    void keepsItsWritesThroughAnOutage() {
        try (RedisServer redis = RedisServer.start();
                RedisStore remote =
                        RedisStore.builder().timeout(Duration.ofMillis(500)).connect(redis.uri())) {
            Leaderboard board = Leaderboard.builder("likes").listener(counter).build(remote);
            redis.ok("SAVE");
            redis.kill();
            assertThatThrownBy(board::size).isInstanceOf(StoreException.class);
            try (WriteBehind buffer =
                    WriteBehind.builder(board).delay(Duration.ofMillis(1)).build()) {
                CompletionStage<SubmitResult> stored = buffer.submit(Submission.of("ann", 7));
                Await.until("two attempts have failed", () -> writes.get() >= 2);
                redis.restart();

                assertThat(stored.toCompletableFuture().join().score()).contains(Score.of(7));
            }
        }
    }

    private static List<String> rows(Ranking ranking) {
        return ranking.stream()
                .map(entry -> entry.member() + " " + entry.score() + " " + entry.achievedAt())
                .toList();
    }

    @Test
    void aGiftToEachOfThousandsOfNewPartitionsIsApplied() {
        try (RedisServer own = RedisServer.start();
                LeaderboardStore redis = RedisStore.connect(own.uri())) {
            Leaderboard rooms =
                    Leaderboard.builder("gifts").manualHousekeeping().build(redis);
            List<CompletableFuture<SubmitResult>> gifts;

            try (WriteBehind writes = WriteBehind.builder(rooms).build()) {
                gifts = IntStream.range(0, 15_000)
                        .mapToObj(i -> writes.submit("room" + i, Submission.of("ann", 1))
                                .toCompletableFuture())
                        .toList();
            }

            assertThat(Futures.all(gifts).join())
                    .extracting(SubmitResult::outcome)
                    .containsOnly(Outcome.APPLIED);
        }
    }

    @Test
    void morePartitionsThanTheStoreMayHavePendingAreWrittenInTurns() {
        try (LeaderboardStore redis = RedisStore.builder()
                .keyPrefix("t" + Names.randomToken())
                .maxPending(40)
                .timeout(Duration.ofSeconds(60))
                .connect(RedisServer.shared().uri())) {
            Leaderboard rooms =
                    Leaderboard.builder("gifts").manualHousekeeping().build(redis);

            try (WriteBehind writes =
                    WriteBehind.builder(rooms).delay(Duration.ofMinutes(1)).build()) {
                IntStream.range(0, 300).forEach(i -> writes.submit("room" + i, Submission.of("ann", 1)));
            }

            assertThat(rooms.partitions()).hasSize(300);
        }
    }

    @Test
    @Timeout(30)
    void neitherAListenersErrorNorABusyExecutorStopsIt() {
        try (LeaderboardStore memory = InMemoryStore.create()) {
            Leaderboard rooms = Leaderboard.builder("gifts")
                    .executor(neverRuns -> {})
                    .listener(new LeaderboardListener() {
                        @Override
                        public void onWrite(String board, SubmitResult result) {
                            throw new NoClassDefFoundError("a class of the application");
                        }
                    })
                    .build(memory);

            try (WriteBehind writes =
                    WriteBehind.builder(rooms).delay(Duration.ofMinutes(1)).build()) {
                writes.submit("one", Submission.of("ann", 1));
                writes.flush();
                writes.submit("two", Submission.of("ann", 1));
                writes.submit("three", Submission.of("ann", 1));
            }

            assertThat(rooms.partitions()).hasSize(3);
        }
    }
}
