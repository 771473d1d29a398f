package io.leaderboard.watch;

import static io.leaderboard.watch.Recorder.members;
import static java.time.ZoneOffset.UTC;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.tuple;

import io.leaderboard.BoardDeletedException;
import io.leaderboard.Degradation;
import io.leaderboard.InMemoryStore;
import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.RankEntry;
import io.leaderboard.RankPage;
import io.leaderboard.RankStyle;
import io.leaderboard.Ranking;
import io.leaderboard.Reset;
import io.leaderboard.StoreException;
import io.leaderboard.Submission;
import io.leaderboard.cache.SnapshotCache;
import io.leaderboard.testkit.Await;
import io.leaderboard.testkit.MovableClock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class WatchTest {
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    private final MovableClock clock = new MovableClock(Instant.parse("2025-03-05T12:00:00Z"));
    private final LeaderboardStore store = InMemoryStore.create(clock);
    private final Leaderboard board = Leaderboard.builder("gifts").clock(clock).build(store);

    @AfterEach
    void close() {
        store.close();
    }

    private static BoardWatch watch(Ranking ranking, int size) {
        return BoardWatch.of(ranking, size, Duration.ofMillis(10));
    }

    @Test
    void aTopThatStopsAtTheEdgeSaysSoUntilItIsRefilled() throws Exception {
        Leaderboard power =
                Leaderboard.builder("power").exactTop(10).manualHousekeeping().build(store);
        IntStream.range(0, 100).forEach(i -> power.submit("m" + i, 100 - i));
        IntStream.range(0, 20).forEach(i -> power.remove("m" + i));
        Recorder<TopPage> reader = Recorder.of(watch(power, 10).pages());

        assertThat(reader.next().degradations()).containsExactly(Degradation.DEPTH_CAPPED);
        power.housekeeping().run();
        assertThat(reader.until(page -> page.degradations().isEmpty()).entries())
                .hasSize(10);
    }

    @Test
    void newMetadataAloneIsAChange() throws Exception {
        Leaderboard laps = Leaderboard.builder("laps").keepMetadata().build(store);
        laps.submit("ann", 5);
        Recorder<TopPage> reader = Recorder.of(watch(laps, 1).pages());
        reader.next();

        laps.submit(Submission.of("ann", 0).metadata("red car"));

        assertThat(reader.next().entries().get(0).metadata()).contains("red car");
    }

    @Test
    void aDifferenceSaysWhoEnteredLeftMovedAndScored() throws Exception {
        List.of("ann", "bob", "cat", "dan").forEach(member -> board.submit(member, 500 - 4 * member.charAt(0)));
        BoardWatch watch = watch(board, 4);
        Recorder<TopDifference> reader = Recorder.of(watch.differences(), 1);
        TopDifference first = reader.next();
        assertThat(first.since()).isZero();
        assertThat(first.changes()).hasSize(4).allMatch(Change::entered);

        board.submit("bob", 1);
        board.submit("eve", 105);
        Recorder.of(watch.pages()).until(page -> members(page).contains("eve"));
        reader.subscription.request(1);

        TopDifference second = reader.next();
        assertThat(second.since()).isEqualTo(first.sequence());
        assertThat(second.changes())
                .extracting(Change::member, Change::entered, Change::left, Change::moved, Change::scoreChanged)
                .containsExactly(
                        tuple("bob", false, false, false, true),
                        tuple("eve", true, false, false, false),
                        tuple("cat", false, false, true, false),
                        tuple("dan", false, true, false, false));
        assertThatIllegalArgumentException().isThrownBy(() -> second.applyTo(List.of()));
    }

    @ParameterizedTest
    @EnumSource(RankStyle.class)
    void applyingTheDifferencesAlwaysGivesThePage(RankStyle style) throws Exception {
        Leaderboard tied = Leaderboard.builder("tied").rankStyle(style).build(store);
        BoardWatch watch = watch(tied, 6);
        Recorder<TopDifference> quick = Recorder.of(watch.differences());
        Recorder<TopDifference> slow = Recorder.of(watch.differences(), 1);
        List<RankEntry> quickCopy = List.of();
        List<RankEntry> slowCopy = slow.next().applyTo(List.of());
        Random random = new Random(8);
        for (int round = 1; round <= 30; round++) {
            for (int i = 0; i < 4; i++) {
                String member = "m" + random.nextInt(10);
                if (random.nextInt(3) == 0) {
                    tied.remove(member);
                } else {
                    tied.submit(member, random.nextInt(5) - 2);
                }
            }
            RankPage expected = tied.top(6);
            while (!quickCopy.equals(expected.entries())) {
                TopDifference difference = quick.next();
                quickCopy = difference.applyTo(quickCopy);
                assertThat(quickCopy).isEqualTo(difference.page().entries());
            }
            if (round % 5 == 0) {
                slow.subscription.request(1);
                TopDifference jump = slow.next();
                slowCopy = jump.applyTo(slowCopy);
                assertThat(slowCopy).isEqualTo(jump.page().entries());
            }
        }
    }

    @Test
    void blockedSubscribersDelayNobodyAndThenSkipToTheLatest() throws Exception {
        BoardWatch watch = watch(board, 3);
        CompletableFuture<Void> released = new CompletableFuture<>();
        List<Recorder<TopPage>> blocked = new ArrayList<>();
        for (int i = 0; i < 40; i++) {
            Recorder<TopPage> recorder = new Recorder<>(Long.MAX_VALUE) {
                @Override
                public void onNext(TopPage page) {
                    super.onNext(page);
                    released.join();
                }
            };
            watch.pages().subscribe(recorder);
            recorder.next();
            blocked.add(recorder);
        }
        Recorder<TopPage> quick = Recorder.of(watch.pages());
        TopPage last = quick.next();
        for (int i = 0; i < 5; i++) {
            board.submit("ann", 1);
            TopPage page = quick.next();
            assertThat(page.sequence()).isEqualTo(last.sequence() + 1);
            last = page;
        }
        released.complete(null);
        for (Recorder<TopPage> recorder : blocked) {
            assertThat(recorder.next()).isSameAs(last);
        }
    }

    @Test
    void aSubscriberThatThrowsIsDroppedAlone() throws Exception {
        BoardWatch watch = watch(board, 3);
        Recorder<TopPage> sound = Recorder.of(watch.pages());
        watch.pages().subscribe(new Recorder<>(1) {
            @Override
            public void onNext(TopPage page) {
                throw new IllegalStateException("on purpose");
            }
        });
        Await.until("it is dropped", () -> watch.subscribers() == 1);
        board.submit("ann", 1);
        assertThat(members(sound.until(page -> page.total() == 1))).containsExactly("ann");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void followsViewsPeriodsWindowsAndPartitionsThroughTime(boolean cached) throws Exception {
        Reset window = Reset.rolling(Duration.ofHours(2), Duration.ofHours(1));
        Leaderboard plain = Leaderboard.builder("timed")
                .resets(Reset.daily(UTC), window)
                .clock(clock)
                .manualHousekeeping()
                .build(store);
        Leaderboard room = (cached ? SnapshotCache.hot(store).build().wrap(plain) : plain).partition("room");
        Recorder<TopPage> today = Recorder.of(watch(room, 3).pages());
        Recorder<TopPage> thatDay = Recorder.of(watch(room.currentPeriod(), 3).pages());
        Recorder<TopPage> rolling =
                Recorder.of(watch(room.view(window).currentPeriod(), 3).pages());

        plain.submit("outsider", 9);
        plain.partition("room").submit("ann", 1);
        for (Recorder<TopPage> reader : List.of(today, thatDay, rolling)) {
            assertThat(members(reader.until(page -> page.total() > 0))).containsExactly("ann");
        }

        clock.advance(Duration.ofDays(1));
        assertThat(today.next().entries()).isEmpty();
        assertThat(rolling.next().entries()).isEmpty();
        room.submit("bob", 1);
        assertThat(members(today.next())).containsExactly("bob");
        assertThat(thatDay.items).isEmpty();
    }

    @Test
    void aCachedBoardIsWatchedPastItsSnapshotWithItsDetails() throws Exception {
        Leaderboard cached = SnapshotCache.hot(store)
                .ttl(Duration.ofHours(1))
                .details(ids -> ids.stream().collect(Collectors.toMap(id -> id, id -> Map.of("name", "Dr " + id))))
                .build()
                .wrap(board);
        board.submit("ann", 1);
        cached.top(3);
        Recorder<TopPage> reader = Recorder.of(watch(cached, 3).pages());
        reader.next();

        board.submit("bob", 2);

        assertThat(reader.next().entries())
                .extracting(entry -> entry.details().get("name"))
                .containsExactly("Dr bob", "Dr ann");
        assertThat(cached.top(3).total()).isEqualTo(1);
    }

    @Test
    void aRankingWithoutCountersIsReadInstead() throws Exception {
        board.submit("ann", 1);
        board.submit("bob", 2);
        assertThat(members(Recorder.of(watch(board.among(List.of("ann")), 3).pages())
                        .next()))
                .containsExactly("ann");
    }

    @Test
    void endsWithTheWatchTheBoardOrTheStore() throws Exception {
        BoardWatch closing = watch(board, 3);
        Recorder<TopPage> early = Recorder.of(closing.pages());
        closing.close();
        assertThat(early.end).succeedsWithin(PATIENCE);
        assertThat(Recorder.of(closing.pages()).end).succeedsWithin(PATIENCE);

        Recorder<TopPage> deleted = Recorder.of(watch(board, 3).pages());
        deleted.next();
        board.delete();
        assertThat(deleted.end)
                .failsWithin(PATIENCE)
                .withThrowableThat()
                .withCauseInstanceOf(BoardDeletedException.class);

        Recorder<TopPage> closed =
                Recorder.of(watch(Leaderboard.builder("other").build(store), 3).pages());
        store.close();
        assertThat(closed.end).failsWithin(PATIENCE).withThrowableThat().withCauseInstanceOf(StoreException.class);
    }

    @Test
    void refusesBadArguments() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> BoardWatch.of(board, 10_001))
                .withMessageContaining("size");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> BoardWatch.of(board, 10, Duration.ZERO))
                .withMessageContaining("interval");
        assertThat(Recorder.of(watch(board, 3).pages(), 0).end)
                .failsWithin(PATIENCE)
                .withThrowableThat()
                .withCauseInstanceOf(IllegalArgumentException.class);
    }
}
