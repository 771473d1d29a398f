package io.leaderboard.cache;

import static io.leaderboard.cache.Fixture.fill;
import static io.leaderboard.cache.Fixture.members;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.ZoneOffset.UTC;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.leaderboard.BoardBackup;
import io.leaderboard.BoardChange;
import io.leaderboard.BoardDeletedException;
import io.leaderboard.Freshness;
import io.leaderboard.InMemoryStore;
import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardException;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.RankEntry;
import io.leaderboard.RankPage;
import io.leaderboard.RankStyle;
import io.leaderboard.RankedResult;
import io.leaderboard.Ranking;
import io.leaderboard.Rejection;
import io.leaderboard.Reset;
import io.leaderboard.ScoreEncoding;
import io.leaderboard.StoreException;
import io.leaderboard.Submission;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.facade.BoardHandle;
import io.leaderboard.internal.spi.ChangeFeed;
import io.leaderboard.internal.spi.Shard;
import io.leaderboard.internal.spi.ShardStore;
import io.leaderboard.internal.value.MemberHash;
import io.leaderboard.testkit.Await;
import io.leaderboard.testkit.InterceptedStore;
import io.leaderboard.testkit.ReadCheck;
import io.leaderboard.testkit.RedisServer;
import io.leaderboard.testkit.Row;
import io.leaderboard.testkit.Threads;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** A mirror on both stores. The board {@code other} stands for another process. */
@ParameterizedClass
@ValueSource(booleans = {false, true})
@Timeout(120)
class MirrorTest extends MirrorFixture {
    @Parameter
    boolean onRedis;

    private final AtomicInteger storeReads = new AtomicInteger();
    private final AtomicReference<CompletableFuture<?>> feedOpens = new AtomicReference<>(CompletableFuture.allOf());
    private LeaderboardStore store;
    private LeaderboardStore watched;

    @BeforeEach
    void open() {
        store = closing(onRedis ? Fixture.redis().connect(RedisServer.shared().uri()) : InMemoryStore.create());
        watched = new InterceptedStore(store, (operation, arguments, real) -> {
            storeReads.addAndGet(operation.getDeclaringClass() == ShardStore.class ? 1 : 0);
            return operation.getDeclaringClass() == ChangeFeed.class
                    ? feedOpens.get().thenCompose(open -> real.get())
                    : real.get();
        });
    }

    @Test
    void everyReadIsExactPastTheEdgeAndAsksNoShard() {
        for (RankStyle style : List.of(RankStyle.ORDINAL, RankStyle.COMPETITION)) {
            Leaderboard board = Leaderboard.builder("power-" + style)
                    .manualHousekeeping()
                    .exactTop(20)
                    .shards(3)
                    .rankStyle(style)
                    .build(watched);
            Random random = new Random(1);
            List<String> ids = IntStream.range(0, 2_500).mapToObj(i -> "m" + i).toList();
            board.submitAll(ids.stream()
                    .map(id -> Submission.of(id, random.nextInt(300)))
                    .toList());
            List<Row> rows = board.among(ids).stream().map(Row::of).toList();
            assertThat(board.entry(rows.get(2_000).member()).orElseThrow().rankMargin())
                    .isPositive();
            Leaderboard fast = loaded(board).board();
            storeReads.set(0);

            ReadCheck check = new ReadCheck(fast, rows, style, random);
            check.run(20);
            check.among();

            assertThat(fast.entry(rows.get(2_000).member()).orElseThrow().rankMargin())
                    .isZero();
            assertThat(Stream.of(
                            fast.async().page(1, 20, "m7"),
                            fast.async().around("m7", 2, 2),
                            fast.async().size()))
                    .allMatch(stage -> stage.toCompletableFuture().isDone());
            assertThat(storeReads).hasValue(0);
        }
    }

    @Test
    void aRankedWriteAsksTheStoreOnlyToWrite() {
        Leaderboard board =
                Leaderboard.builder("gifts").manualHousekeeping().shards(3).build(watched);
        board.submitAll(IntStream.range(1, 9)
                .mapToObj(i -> Submission.of("m" + i, 10L * i))
                .toList());
        Leaderboard fast = loaded(board).board();
        storeReads.set(0);

        RankedResult ranked = fast.submitAndRank(Submission.of("m5", 25));

        assertThat(ranked.previousRank()).hasValue(4);
        assertThat(ranked.overtaken()).extracting(RankEntry::member).containsExactly("m7", "m6");
        assertThat(storeReads).hasValue(1);
    }

    @Test
    void denseRanksAreRightInBothEncodings() {
        for (ScoreEncoding encoding : ScoreEncoding.values()) {
            Leaderboard board = Leaderboard.builder("power-" + encoding)
                    .encoding(encoding)
                    .rankStyle(RankStyle.DENSE)
                    .build(store);
            board.submitAll(IntStream.range(0, 40)
                    .mapToObj(i -> Submission.of("m" + i, i % 9 - 4))
                    .toList());

            new ReadCheck(loaded(board).board(), board.stream().map(Row::of).toList(), RankStyle.DENSE, new Random(1))
                    .run(20);
        }
    }

    @Test
    void followsScoresAndModerationWithoutLoadingAgain() {
        Leaderboard other = fill(define().shards(2).keepMetadata().exactTop(10).build(store), 1_200);
        BoardMirror mirror =
                loaded(define().shards(2).keepMetadata().exactTop(10).build(store));

        for (Runnable change : List.<Runnable>of(
                () -> other.submit(Submission.of("m900", 5_000).metadata("red car")),
                () -> other.set(Submission.of("m1", 3)),
                () -> other.remove("m2"),
                () -> other.ban("m3"),
                () -> other.suspend("m4"),
                () -> other.reinstate("m4"),
                () -> other.erase(List.of("m5")),
                () -> IntStream.rangeClosed(6, 40).forEach(i -> other.remove("m" + i)),
                () -> other.housekeeping().run(),
                () -> other.currentPeriod().close())) {
            change.run();
            assertShows(mirror, other);
        }

        assertThat(mirror.stats().reloads()).isZero();
        assertThat(mirror.stats().members()).isEqualTo(1_162);
    }

    @Test
    void followsTrimmingAndShowsNobodyPastTheCap() {
        for (ScoreEncoding encoding : ScoreEncoding.values()) {
            Leaderboard other = Leaderboard.builder("power-" + encoding)
                    .encoding(encoding)
                    .keepBest(5)
                    .shards(3)
                    .build(store);
            BoardMirror mirror = loaded(other);
            IntStream.range(0, 60).forEach(i -> other.submit("m" + i, i));

            assertShows(mirror, other);
            new ReadCheck(mirror.board(), other.stream().map(Row::of).toList(), RankStyle.ORDINAL, new Random(1))
                    .alsoAskingFor(List.of("m52", "m53", "m54"))
                    .run(30);
            assertThat(mirror.board().among(List.of("m54", "m55")).size()).isEqualTo(1);
            assertThat(mirror.stats().members()).isEqualTo(15);
            assertThat(mirror.stats().reloads()).isZero();
        }
    }

    @Test
    void followsAReplacementASplitARestoreAndADeletion() throws IOException {
        Leaderboard other = fill(define().shards(2).build(store), 1_500);
        BoardMirror mirror = loaded(define().shards(2).build(store));
        Iterator<RankEntry> begun = mirror.board().stream().iterator();
        begun.next();

        other.replaceWith(IntStream.range(0, 1_300).mapToObj(i -> Submission.of("n" + i, i)));
        assertShows(mirror, other);
        assertThatThrownBy(() -> begun.forEachRemaining(entry -> {})).hasMessageContaining("was replaced");

        BoardChange.of(other).shards(6).run();
        other.remove("n7");
        assertShows(mirror, other);

        Leaderboard empty = Leaderboard.builder("restored").clock(clock).build(store);
        BoardMirror ofRestored = loaded(empty);
        ByteArrayOutputStream backup = new ByteArrayOutputStream();
        BoardBackup.write(other, backup);
        BoardBackup.restore(new ByteArrayInputStream(backup.toByteArray()), empty);
        assertShows(ofRestored, other);

        other.delete();
        assertThatThrownBy(() -> mirror.awaitLoaded(PATIENCE)).isInstanceOf(BoardDeletedException.class);
        assertThatThrownBy(() -> mirror.board().top(3)).isInstanceOf(BoardDeletedException.class);
        assertThat(mirror.stats().memoryBytes()).isZero();
    }

    @Test
    void holdsTheCurrentPeriodOfTheViewsThatWereAskedFor() {
        Reset window = Reset.rolling(Duration.ofHours(2), Duration.ofHours(1));
        Leaderboard other =
                fill(define().resets(Reset.daily(UTC), window, Reset.never()).build(store), 300);
        BoardMirror mirror = start(BoardMirror.builder(other).views(window));
        Leaderboard fast = mirror.board();

        for (int hours : new int[] {1, 2, 24}) {
            clock.advance(Duration.ofHours(hours));
            other.submit("m" + hours, 7);
            mirror.awaitLoaded(PATIENCE);
            assertShows(fast.view(window), other.view(window));
            assertShows(fast.currentPeriod(), other);
        }

        assertThat(fast.size()).isEqualTo(1);
        assertThat(fast.currentPeriod().previous().orElseThrow().top(1).freshness())
                .isEqualTo(Freshness.LIVE);
        assertThat(fast.view(Reset.never()).top(1).freshness()).isEqualTo(Freshness.LIVE);
        assertThat(fast.partition("room").top(1).freshness()).isEqualTo(Freshness.LIVE);
        assertThat(mirror.stats().reloads()).isZero();
        assertThatThrownBy(() ->
                        BoardMirror.builder(other).views(Reset.weekly(UTC)).start())
                .hasMessageContaining("but not");
    }

    @Test
    void aPartitionHasAMirrorOfItsOwnFromBeforeItsFirstWrite() {
        Leaderboard rooms = define().shards(4).build(store);
        BoardMirror mirror = loaded(rooms.partition("red"));
        fill(rooms.partition("blue"), 9);
        mirror.board().submit("ann", 5);
        assertThat(members(mirror.board().top(9))).containsExactly("ann");

        fill(rooms.partition("red"), 20);
        rooms.ban("m1");
        assertShows(mirror, rooms.partition("red"));

        rooms.partition("red").delete();
        rooms.partition("red").submit("bob", 1);
        assertShows(mirror, rooms.partition("red"));
    }

    @Test
    void ownWritesShowWhenTheyReturnAlsoWhileItLoads() {
        Leaderboard fast = start(BoardMirror.builder(fill(define().shards(3).build(store), 6_000)))
                .board();

        for (int i = 1; i <= 60; i++) {
            String member = "own" + i;
            fast.submit(member, 10_000L * i);
            assertThat(members(fast.top(1))).containsExactly(member);
            Fixture.await(fast.async().submitAll(List.of(Submission.of(member, 1), Submission.of("m1", 1))));
            assertThat(fast.entry(member).orElseThrow().score().longValue()).isEqualTo(10_000L * i + 1);
            fast.ban(member);
            assertThat(members(fast.top(1))).containsExactly("m1");
        }
    }

    @Test
    void readsGoToTheStoreUntilItIsLoadedAndAfterItIsClosed() {
        Leaderboard board = fill(define().build(watched), 5);
        CompletableFuture<Boolean> open = new CompletableFuture<>();
        feedOpens.set(open);
        BoardMirror mirror = start(BoardMirror.builder(board));

        assertThat(mirror.board().top(9).freshness()).isEqualTo(Freshness.LIVE);
        assertThat(mirror.stats().isLoaded()).isFalse();
        assertThatThrownBy(() -> mirror.awaitLoaded(Duration.ZERO)).hasMessageContaining("was not loaded within 0 ms");

        open.complete(true);
        assertShows(mirror, board);

        mirror.close();
        mirror.board().submit("ann", 9);
        assertThat(mirror.board().top(9).freshness()).isEqualTo(Freshness.LIVE);
        assertThatThrownBy(() -> mirror.awaitLoaded(PATIENCE)).isInstanceOf(IllegalStateException.class);
    }

    @Test
    void aMirrorThatFallsBehindSaysSoAndNeverShowsWhomItsOwnCallerRemoved() {
        Leaderboard other = fill(define().build(store), 5);
        BoardMirror mirror = loaded(define().build(watched));
        Leaderboard fast = mirror.board();
        CompletableFuture<Boolean> open = new CompletableFuture<>();
        feedOpens.set(open);
        Await.until("the mirror waits", () -> open.getNumberOfDependents() > 0);
        other.submit("ann", 9);
        clock.advance(Duration.ofMinutes(1));
        ticker.addAndGet(Duration.ofSeconds(1).toNanos());

        RankPage old = fast.page(1, 1, "m2");
        assertThat(old.freshness()).isEqualTo(Freshness.STALE);
        assertThat(old.asOf()).isEqualTo(Fixture.START);
        assertThat(members(old)).containsExactly("m1");
        assertThat(mirror.stats().lag()).contains(Duration.ofSeconds(1));
        assertThat(fast.entry("m2").orElseThrow().rank()).as("from the store").isEqualTo(3);

        fast.ban("m1");
        assertThat(members(fast.top(2))).containsExactly("ann", "m2");

        open.complete(true);
        assertShows(mirror, other);
        assertThat(fast.top(1).asOf()).isEqualTo(clock.instant());
    }

    @Test
    void aGapLoadsTheShardAgainAndDropsWhoLeftMeanwhile() {
        Leaderboard other = fill(define().shards(2).build(store), 4_000);
        BoardMirror mirror = loaded(define().shards(2).build(watched));
        CompletableFuture<Boolean> open = new CompletableFuture<>();
        feedOpens.set(open);
        Await.until("the mirror waits", () -> open.getNumberOfDependents() > 0);

        other.submit("ann", 9_000);
        // An erasure trims the feed, and this mirror has not read it.
        other.erase(List.of("m1", "m2", "m3", "m4", "m3999"), progress -> {});
        open.complete(true);

        Await.until("it is loaded again", () -> {
            assertThat(mirror.board().top(1).freshness()).isNotEqualTo(Freshness.LIVE);
            return mirror.stats().members() == 3_996 && mirror.board().top(1).freshness() == Freshness.FRESH;
        });
        assertShows(mirror, other);
        assertThat(mirror.stats().reloads()).isEqualTo(2);
    }

    @Test
    void aBoardThatDoesNotFitIsRefusedOrGivenUpWithTheSizeThatItNeeds() {
        Leaderboard board = fill(define().build(store), 1_000);
        BoardMirror refused = start(BoardMirror.builder(board).maxMemory(20_000));
        BoardMirror stopped = start(BoardMirror.builder(board).maxMemory(150_000));
        assertShows(stopped, board);

        fill(board, 4_000);

        for (BoardMirror mirror : List.of(refused, stopped)) {
            assertThatThrownBy(() -> mirror.awaitLoaded(PATIENCE))
                    .isInstanceOf(LeaderboardException.class)
                    .hasMessageMatching(
                            "a mirror of board 'power' needs about \\d+ bytes for \\d+ members, but maxMemory is .*");
            assertThat(mirror.stats().memoryBytes()).isZero();
            assertThat(mirror.board().top(1).freshness()).isEqualTo(Freshness.LIVE);
        }
        assertThatThrownBy(() -> BoardMirror.builder(board).maxMemory(Long.MAX_VALUE))
                .hasMessageContaining("maxMemory");
    }

    @Test
    void friendRankingsComeFromTheMirrorAndACacheServesTheRest() {
        Leaderboard board =
                fill(define().resets(Reset.never(), Reset.daily(UTC)).build(watched), 900);
        SnapshotCache cache = SnapshotCache.builder()
                .friends(user -> IntStream.range(2, 700).mapToObj(i -> "m" + i).toList())
                .build();
        Leaderboard fast = loaded(board).board();
        Leaderboard both = cache.wrap(fast);
        storeReads.set(0);

        for (Ranking mirrored : List.of(fast, both)) {
            assertThat(cache.amongFriends(mirrored, "m800")
                            .entry("m800")
                            .orElseThrow()
                            .rank())
                    .isEqualTo(699);
        }
        assertThat(storeReads).hasValue(0);
        assertThat(both.view(Reset.daily(UTC)).top(1).freshness()).isEqualTo(Freshness.FRESH);
        assertThat(cache.stats().rebuilds()).isEqualTo(1);
        assertThat(cache.age(both)).isEmpty();
    }

    @Test
    void aCacheServesFriendsOnceTheMirrorDoesNot() {
        SnapshotCache cache = SnapshotCache.builder()
                .friends(user -> IntStream.range(2, 30).mapToObj(i -> "m" + i).toList())
                .friendThreshold(10)
                .build();
        BoardMirror mirror = loaded(cache.wrap(fill(define().build(store), 30)));
        mirror.close();

        assertThat(cache.amongFriends(mirror.board(), "m1").size()).isEqualTo(29);
        assertThat(cache.stats().rebuilds()).isEqualTo(1);
        mirror.board().top(1);
        assertThat(cache.age(mirror.board())).isPresent();
    }

    @Test
    void aShardThatIsDownHoldsUpNoOther() {
        Leaderboard other = fill(define().shards(2).build(store), 5);
        AtomicBoolean down = new AtomicBoolean();
        BoardMirror mirror = loaded(define().shards(2)
                .build(withFeed((shard, real) -> down.get() && shard.id().index() == 0
                        ? Futures.delay(Duration.ofMillis(50))
                                .thenCompose(late -> failing(StoreException.Reason.UNAVAILABLE))
                        : real.get())));
        String member = IntStream.range(0, 99)
                .mapToObj(i -> "new" + i)
                .filter(id -> MemberHash.shardOf(id.getBytes(UTF_8), 2) == 1)
                .findFirst()
                .orElseThrow();
        down.set(true);
        Await.until("the mirror notices", () -> mirror.stats().failure().isPresent());

        other.submit(member, 99);

        Await.until("it shows", () -> members(mirror.board().top(1)).contains(member));
        mirror.board().submit(member, 1);
        assertThat(mirror.board().top(1).entries().get(0).score().longValue()).isEqualTo(100);
        assertThat(mirror.board().top(1).freshness()).isEqualTo(Freshness.STALE);
        assertThat(mirror.stats().failure()).isPresent();
        down.set(false);
        assertShows(mirror, other);
        assertThat(mirror.stats().failure()).isEmpty();
        assertThat(mirror.stats().reloads()).isZero();
    }

    @Test
    void aRefusalStandsUntilAShardAnswers() {
        AtomicInteger calls = new AtomicInteger();
        BoardMirror mirror = start(BoardMirror.builder(define().build(withFeed((shard, real) ->
                calls.incrementAndGet() == 1 ? failing(StoreException.Reason.REFUSED) : new CompletableFuture<>()))));

        Await.until("it tries again", () -> calls.get() == 2);

        assertThat(mirror.stats().failure()).isPresent();
    }

    @Test
    void aReplacementThatFitsIsLoadedAfterOneThatDidNot() {
        Leaderboard board = define().build(store);
        board.submitAll(IntStream.range(0, 500)
                .mapToObj(i -> Submission.of("x".repeat(250) + i, i))
                .toList());
        BoardMirror mirror = start(BoardMirror.builder(board).maxMemory(100_000));
        assertThatThrownBy(() -> mirror.awaitLoaded(PATIENCE)).hasMessageContaining("maxMemory");

        board.replaceWith(IntStream.range(0, 800).mapToObj(i -> Submission.of("m" + i, i)));

        Await.until("it is loaded", () -> mirror.stats().isLoaded());
        assertShows(mirror, board);
    }

    @Test
    void noFreshPageHasAMemberWhomItsCallerKnowsToBeExcluded() {
        Leaderboard other = fill(define().build(store), 5);
        Leaderboard fast = loaded(define().build(withFeed((shard, real) -> real.get()
                        .thenCompose(
                                step -> Futures.delay(Duration.ofMillis(80)).thenApply(late -> step)))))
                .board();

        other.ban("m1");
        assertThat(fast.isBanned("m1")).isTrue();
        assertFreshPageHas(fast, "m2");
        other.suspend("m2");
        assertThat(fast.isSuspended("m2")).isTrue();
        assertFreshPageHas(fast, "m3");
    }

    @Test
    void aFreshPageIsFinalOnceAWriteHasFoundThePeriodClosed() {
        for (int i = 0; i < 8; i++) {
            Leaderboard other = fill(Leaderboard.builder("power" + i).shards(4).build(store), 20);
            Leaderboard fast = loaded(other).board();
            other.submit("ann" + i, 99);
            other.currentPeriod().close();

            assertThat(fast.submit("bob", 1).rejection()).contains(Rejection.PERIOD_CLOSED);
            assertFreshPageHas(fast, "ann" + i);
        }
    }

    @Test
    void aStreamGoesOnInTheStoreIfThePartitionBeganWithAReplacement() {
        Leaderboard room = define().build(store).partition("red");
        BoardMirror mirror = loaded(define().build(watched).partition("red"));
        CompletableFuture<Boolean> open = new CompletableFuture<>();
        feedOpens.set(open);
        Await.until("the mirror waits", () -> open.getNumberOfDependents() > 0);
        room.replaceWith(IntStream.range(0, 1_100).mapToObj(i -> Submission.of("m" + i, i)));
        open.complete(true);
        mirror.awaitLoaded(PATIENCE);
        Iterator<RankEntry> begun = mirror.board().stream().iterator();
        begun.next();

        mirror.close();

        assertThat(begun).toIterable().hasSize(1_099);
    }

    @Test
    void aSplitLeavesNoIdsInTheOldFeed() {
        Leaderboard board = fill(define().build(store), 5);
        ShardSet shardSet = BoardHandle.behind(board).shardSet();
        Shard parent = shardSet.shards().list().get(0).inAnyRevision();
        loaded(board).board().submit("mallory", 1);

        BoardChange.of(board).shards(2).run();

        assertThat(shardSet.board().backend().changes().end(parent).join()).isZero();
    }

    /** Each batch moves one point between two members and shuffles others, so only a torn read can see another sum. */
    @Test
    void concurrentReadersSeeOneStateEach() {
        Leaderboard other = fill(define().build(store), 300);
        Leaderboard fast = loaded(other).board();
        AtomicBoolean writing = new AtomicBoolean(true);

        Threads.run(3, thread -> {
            Random random = new Random(thread);
            for (int i = 0; thread == 0 && i < 600; i++) {
                long points = random.nextInt(300);
                fast.submitAll(List.of(
                        Submission.of("m" + (1 + random.nextInt(300)), points),
                        Submission.of("m" + (1 + random.nextInt(300)), -points)));
            }
            if (thread == 0) {
                writing.set(false);
            }
            while (writing.get()) {
                String member = "m" + (1 + random.nextInt(300));
                RankPage page = fast.page(1, random.nextBoolean() ? 300 : 2_000, member);
                RankEntry own = page.ownEntry().orElseThrow();
                assertThat(page.entries().stream()
                                .mapToLong(entry -> entry.score().longValue())
                                .sum())
                        .isEqualTo(300 * 301 / 2);
                assertThat(page.entries().get((int) own.rank() - 1)).isEqualTo(own);
            }
        });
        assertShows(fast, other);
    }

    private LeaderboardStore withFeed(
            BiFunction<Shard, Supplier<CompletableFuture<?>>, CompletableFuture<?>> intercept) {
        return new InterceptedStore(
                store,
                (operation, arguments, real) -> operation.getDeclaringClass() == ChangeFeed.class
                        ? intercept.apply((Shard) arguments[0], real)
                        : real.get());
    }

    private static CompletableFuture<?> failing(StoreException.Reason reason) {
        return CompletableFuture.failedFuture(new StoreException(reason, "the shard does not answer", false, null));
    }

    /** On a slow machine the mirror may give up waiting, but then its page says so. */
    private static void assertFreshPageHas(Ranking mirrored, String first) {
        RankPage page = mirrored.top(1);
        if (page.freshness() != Freshness.STALE) {
            assertThat(members(page)).containsExactly(first);
        }
    }
}
