package io.leaderboard.cache;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import io.leaderboard.Degradation;
import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.RankEntry;
import io.leaderboard.RankPage;
import io.leaderboard.RankStyle;
import io.leaderboard.Reset;
import io.leaderboard.ScoreEncoding;
import io.leaderboard.Submission;
import io.leaderboard.internal.spi.ShardStore;
import io.leaderboard.testkit.BoardShape;
import io.leaderboard.testkit.InterceptedStore;
import io.leaderboard.testkit.ModelBoard;
import io.leaderboard.testkit.RedisServer;
import io.leaderboard.testkit.Row;
import io.leaderboard.testkit.Spread;
import java.lang.reflect.Method;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Own ranks from landmarks, against the model, on both stores. */
class EstimateTest extends Fixture {
    private static final double SHARE = 0.02;
    private static final Method READ =
            InterceptedStore.operation(ShardStore.class, store -> store.read(null, null, List.of()));
    private static final Method LOOK_UP =
            InterceptedStore.operation(ShardStore.class, store -> store.lookUp(null, null, List.of()));

    private final Random random = new Random(Long.getLong("leaderboard.seed", 0));
    private final Map<Method, Integer> calls = new ConcurrentHashMap<>();
    private final LeaderboardStore counted = new InterceptedStore(store, (operation, arguments, real) -> {
        calls.merge(operation, 1, Integer::sum);
        return real.get();
    });

    @ParameterizedTest
    @CsvSource({
        "UNIFORM, EXACT, ORDINAL, 7, 0",
        "UNIFORM, EXACT, DENSE, 1, 0",
        "UNIFORM, PACKED, DENSE, 1, 0",
        "UNIFORM, PACKED, COMPETITION, 3, 0",
        "LONG_TAILED, EXACT, ORDINAL, 1, 0",
        "LONG_TAILED, EXACT, COMPETITION, 7, 0",
        "ALL_TIED, EXACT, ORDINAL, 7, 0",
        "ALL_TIED, PACKED, ORDINAL, 3, 0",
        "ALL_TIED, EXACT, COMPETITION, 3, 0",
        "UNIFORM, EXACT, ORDINAL, 3, 1000",
        "LONG_TAILED, EXACT, COMPETITION, 1, 1000",
        "ALL_TIED, EXACT, ORDINAL, 3, 20"
    })
    void everyRankIsWithinItsMargin(Spread spread, ScoreEncoding encoding, RankStyle style, int shards, int exactTop) {
        BoardShape shape = BoardShape.plain(encoding, style, shards).withExactTop(exactTop);
        List<Submission> events = spread.submissions(10_000, random);
        ModelBoard model = new ModelBoard(shape);
        events.forEach(event -> model.submit(event, START));
        try (LeaderboardStore redis = redis().connect(RedisServer.shared().uri())) {
            for (LeaderboardStore each : List.of(store, redis)) {
                Leaderboard board = shape.applyTo(define("power")).build(each);
                board.submitAll(events);
                // The second cache takes the landmarks from their stored form.
                estimating().sharedIn(each).build().wrap(board).entry("m1");
                SnapshotCache second = estimating().sharedIn(each).build();
                checkEveryone(second.wrap(board), model.rows(), exactTop);
                assertThat(second.stats().rebuilds()).isZero();
                board.delete();
            }
        }
    }

    private static void checkEveryone(Leaderboard fast, List<Row> rows, int exactTop) {
        List<RankEntry> entries = rows.stream().map(row -> fast.async().entry(row.member())).toList().stream()
                .map(entry -> await(entry).orElseThrow())
                .toList();
        assertThat(entries).extracting(RankEntry::rank).isSorted();
        for (int i = 0; i < rows.size(); i++) {
            Row row = rows.get(i);
            row.assertEstimatedBy(entries.get(i));
            boolean sampled = exactTop > 0 && i >= exactTop;
            double allowed = SHARE * (double) row.rank() + (sampled ? 2_000 + 40 * Math.sqrt(i) : 0);
            assertThat((double) entries.get(i).rankMargin())
                    .as("margin of %s", row)
                    .isLessThanOrEqualTo(i < 20 ? 0 : allowed);
            if (i % 97 == 0) {
                long worse = rows.stream()
                        .skip(i)
                        .filter(other -> !other.score().equals(row.score()))
                        .count();
                double truth = 100.0 * (double) worse / rows.size();
                assertThat(fast.percentile(row.member()))
                        .hasValueCloseTo(truth, within(SHARE * (100 - truth) + (exactTop > 0 ? 35 : 0.011)));
            }
        }
    }

    @Test
    void anOwnEntryCostsOneLookUpAndTheUnwrappedBoardStaysExact() {
        Leaderboard board = fill(define("steps").shards(5).build(counted), 5_000);
        Leaderboard fast = estimating().build().wrap(board);
        fast.entry("m1");
        calls.clear();

        RankEntry own = fast.page(1, 20, "m4000").ownEntry().orElseThrow();
        assertThat(fast.entry("m4000")).contains(own);
        assertThat(fast.percentile("m4000")).hasValueCloseTo(20.0, within(1.6));

        assertThat(calls).containsExactly(Map.entry(LOOK_UP, 3));
        assertThat(own.rankMargin()).isBetween(1L, 80L);
        assertThat(board.entry("m4000").orElseThrow()).hasToString("#4000 m4000 1001");
        assertThat(fast.page(200, 20, "m4000").ownEntry().orElseThrow()).hasToString("#4000 m4000 1001");
        assertThat(fast.page(100, 20, "m4000").ownEntry()).contains(own);
    }

    @Test
    void pastTheLimitOfWaitingLookUpsAPageComesAtOnceWithoutItsOwnEntry() {
        CompletableFuture<Void> released = new CompletableFuture<>();
        LeaderboardStore held = new InterceptedStore(
                store,
                (operation, arguments, real) ->
                        operation.equals(LOOK_UP) ? released.thenCompose(ignored -> real.get()) : real.get());
        Leaderboard fast = estimating().build().wrap(fill(define("steps").build(held), 20));
        fast.top(1);
        List<CompletionStage<Optional<RankEntry>>> waiting =
                Stream.generate(() -> fast.async().entry("m5")).limit(16_001).toList();

        assertThat(fast.page(1, 3, "m9").degradations()).containsExactly(Degradation.OWN_ENTRY_DROPPED);

        released.complete(null);
        assertThat(waiting).allMatch(entry -> await(entry).orElseThrow().rank() == 5);
    }

    @Test
    void aSmallBoardReadsNoLandmarks() {
        Leaderboard fast = estimating().build().wrap(fill(define("steps").build(counted), 50));
        calls.clear();

        assertThat(fast.entry("m50").orElseThrow()).hasToString("#50 m50 1");
        assertThat(calls).containsOnly(Map.entry(READ, 1), Map.entry(LOOK_UP, 1));
    }

    /** Only one member moves after each snapshot, so the snapshot with that move is the board itself. */
    @ParameterizedTest
    @CsvSource({"ORDINAL, 30", "ORDINAL, 120", "COMPETITION, 30", "COMPETITION, 120", "DENSE, 30", "DENSE, 120"})
    void aMemberThatHasMovedSinceTheSnapshotAgreesWithItsPage(RankStyle style, int members) {
        Leaderboard board = fill(define("steps").rankStyle(style).build(store), members);
        Leaderboard fast = estimating().build().wrap(board);
        for (int round = 0; round < 300; round++) {
            clock.advance(TTL.multipliedBy(20));
            fast.entry("m1");
            String member = "m" + (1 + random.nextInt(round % 10 == 0 ? members + 10 : members));
            board.set(Submission.of(member, random.nextInt(members + 5)));

            int number = 1 + random.nextInt(5);
            RankPage page = fast.page(number, 10, member);
            RankPage live = board.page(number, 10, member);
            assertThat(page.entries()).isEqualTo(live.entries());
            assertThat(page.next()).isEqualTo(live.next());
            RankEntry truth = live.ownEntry().orElseThrow();
            RankEntry own = page.ownEntry().orElseThrow();
            assertThat(own.score()).isEqualTo(truth.score());
            assertThat(fast.entry(member).orElseThrow().score()).isEqualTo(truth.score());
            // The landmarks may still count the member's old place as ahead of its new one.
            long allowed = board.top(49).entries().contains(truth) ? 0 : own.rankMargin() + 1;
            assertThat(Math.abs(own.rank() - truth.rank()))
                    .as("%s, truly %s", own, truth)
                    .isLessThanOrEqualTo(allowed);
        }
    }

    @Test
    void landmarksAreRefreshedLikeASnapshotAndTheScoreIsAlwaysLive() {
        Leaderboard board = board(1_000);
        Leaderboard fast = estimating().build().wrap(board);
        fast.entry("m900");
        board.submitAll(IntStream.range(0, 500)
                .mapToObj(i -> Submission.of("n" + i, 2_000))
                .toList());
        board.submit("m900", 400);

        RankEntry before = fast.entry("m900").orElseThrow();
        assertThat(before.score().longValue()).isEqualTo(501);
        assertThat(before.rank()).isBetween(490L, 510L);

        clock.advance(TTL);
        assertThat(fast.entry("m900").orElseThrow().rank()).isBetween(980L, 1_020L);
    }

    @Test
    void aMemberThatFallsFromTheTopIsNotCountedAheadOfItself() {
        Leaderboard fast = local().topSize(50).estimateRanks(0.005).build().wrap(board(120));
        fast.entry("m1");

        fast.set(Submission.of("m1", 0));

        assertThat(fast.entry("m1").orElseThrow()).hasToString("#120 m1 0");
    }

    @Test
    void aRemovalKeepsTheLandmarksAndAReplacementDoesNot() {
        SnapshotCache cache = estimating().build();
        Leaderboard fast = cache.wrap(board(1_000));
        fast.entry("m900");

        fast.remove("m3");
        fast.entry("m900");
        assertThat(cache.stats().rebuilds()).as("two tops and the landmarks").isEqualTo(3);

        fast.replaceWith(IntStream.rangeClosed(501, 1_000).mapToObj(i -> Submission.of("m" + i, -i)));
        assertThat(fast.entry("m900").orElseThrow().rank()).isBetween(392L, 408L);
    }

    @Test
    void aMemberPastACapIsNotRanked() {
        Leaderboard fast = estimating()
                .build()
                .wrap(fill(define("steps").shards(3).keepBest(500).build(store), 1_200));

        assertThat(fast.entry("m300").orElseThrow().rankMargin()).isPositive();
        assertThat(fast.entry("m500").orElseThrow().rank()).isEqualTo(500);
        assertThat(fast.entry("m501")).isEmpty();
        assertThat(fast.percentile("m300")).hasValueCloseTo(40.0, within(1.2));
    }

    @Test
    void eachViewAndPartitionHasItsOwnLandmarks() {
        Reset week = Reset.daily(ZoneOffset.UTC).last(7);
        Leaderboard board = define("steps").resets(Reset.never(), week).build(store);
        fill(board.partition("room"), 1_000);
        clock.advance(Duration.ofDays(8));
        board.partition("room")
                .submitAll(IntStream.rangeClosed(501, 1_000)
                        .mapToObj(i ->
                                Submission.of("m" + i, 1).at(clock.instant().plusMillis(i)))
                        .toList());
        Leaderboard fast = estimating().build().wrap(board);

        assertThat(fast.partition("room").entry("m900").orElseThrow().rank()).isBetween(882L, 918L);
        assertThat(fast.partition("room").view(week).entry("m900").orElseThrow().rank())
                .isBetween(392L, 408L);
        assertThat(fast.entry("m900")).isEmpty();
    }

    @Test
    void aSnapshotThatEndsAtTheEdgeSaysSo() {
        Leaderboard fast =
                estimating().build().wrap(fill(define("steps").exactTop(10).build(store), 500));

        for (int read = 0; read < 2; read++) {
            assertThat(fast.top(10).degradations()).isEmpty();
            assertThat(fast.top(40).degradations()).containsExactly(Degradation.DEPTH_CAPPED);
            assertThat(fast.page(2, 20, "m30").degradations()).containsExactly(Degradation.DEPTH_CAPPED);
            assertThat(fast.page(2, 20, "m30").ownEntry().orElseThrow().rankMargin())
                    .isPositive();
        }
    }

    @Test
    void badSettingsAreRefused() {
        for (double margin : new double[] {0, -0.01, 0.5, Double.NaN}) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> local().estimateRanks(margin))
                    .withMessageContaining("estimateRanks must be from 0.001 to 0.1");
        }
        assertThatIllegalArgumentException()
                .isThrownBy(() -> SnapshotCache.cold(store).estimateRanks(0.01).build())
                .withMessageContainingAll("estimateRanks", "maxMemory");
    }

    private SnapshotCacheBuilder estimating() {
        return local().topSize(50).estimateRanks(SHARE);
    }
}
