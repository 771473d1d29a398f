package io.leaderboard.testkit.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.leaderboard.BoardChange;
import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardBuilder;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.Outcome;
import io.leaderboard.Progress;
import io.leaderboard.Rejection;
import io.leaderboard.Reset;
import io.leaderboard.Submission;
import io.leaderboard.SubmitResult;
import io.leaderboard.internal.catalog.BoardState;
import io.leaderboard.internal.facade.BoardHandle;
import io.leaderboard.internal.spi.ShardMoves;
import io.leaderboard.testkit.InterceptedStore;
import io.leaderboard.testkit.Threads;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Splitting a board's shards while it is in use. */
abstract class ReshardContract extends Topic {
    private static final Reset DAILY = Reset.daily(ZoneOffset.UTC);
    private static final Reset WINDOW = Reset.daily(ZoneOffset.UTC).last(2);
    private static final long DAY_MILLIS = Duration.ofDays(1).toMillis();

    ReshardContract(StoreContract contract) {
        super(contract);
    }

    @Test
    void everythingMovesAndEarlierHandlesAndSettingsFollow() {
        Function<Integer, LeaderboardBuilder> on = shards -> define("steps")
                .shards(shards)
                .resets(Reset.never(), DAILY, WINDOW)
                .keepMetadata()
                .maxAttempts(9, Reset.never());
        Leaderboard board = build(on.apply(2));
        Leaderboard reader = on.apply(2).build(store());
        Leaderboard writer = on.apply(2).build(store());
        for (Leaderboard each : List.of(board, board.partition("room"))) {
            each.submitAll(IntStream.range(0, 1_500)
                    .mapToObj(i -> event("m" + i % 900, i % 7, i % 2 * DAY_MILLIS + i)
                            .metadata(i % 3 == 0 ? "" : "note " + i)
                            .id("e" + i))
                    .toList());
            each.view(DAILY).periodAt(at(0)).close();
            each.ban("m5");
        }
        List<String> before = everything(board);
        board.suspend("m6");
        List<Progress> reports = new ArrayList<>();

        BoardChange.of(board).shards(6).onProgress(reports::add).run();

        assertThat(reports).last().matches(last -> last.done() == last.total() && last.total() > 5_000);
        assertThat(writer.partition("room").submit("m6", 1).rejection()).contains(Rejection.SUSPENDED);
        board.reinstate("m6");
        assertThat(everything(reader)).isEqualTo(before);
        for (Leaderboard each : List.of(
                writer,
                on.apply(2).build(store()).partition("room"),
                on.apply(6).build(store()))) {
            assertThat(each.submit(Submission.of("m1", 1).id("e1")).outcome()).isEqualTo(Outcome.DUPLICATE);
            assertThat(each.submit("m5", 1).rejection()).contains(Rejection.BANNED);
            assertThat(each.submit(event("new", 1, 0)).rejection()).contains(Rejection.PERIOD_CLOSED);
            assertThat(each.attemptsLeft("m1")).isEqualTo(7);
        }
        assertThatThrownBy(() -> on.apply(4).build(store())).hasMessageContaining("shards is 6 in the store");
        clock.advance(Duration.ofDays(1));
        assertThat(scores(reader.view(WINDOW)))
                .containsExactlyInAnyOrderElementsOf(scores(reader.view(DAILY).periodAt(NOW)));
    }

    @Test
    void whatHappensDuringTheCopyIsCarriedOver() {
        LeaderboardBuilder definition = define();
        Leaderboard board = filled(definition, 700);
        Leaderboard other = definition.build(store());
        other.partition("dropped").submit("old", 1);
        other.partition("replaced").submit("old", 1);
        AtomicBoolean done = new AtomicBoolean();

        BoardChange.of(board)
                .shards(3)
                .onProgress(progress -> {
                    if (progress.done() == progress.total() && !done.getAndSet(true)) {
                        other.remove("m1");
                        other.ban("m2");
                        other.submit("m700", 5_000);
                        other.partition("dropped").delete();
                        other.partition("dropped").submit("new", 1);
                        other.partition("born").submit("new", 1);
                        other.partition("replaced").replaceWith(Stream.of(Submission.of("new", 1)));
                        other.partition("born").currentPeriod().close();
                    }
                })
                .run();

        assertThat(members(board.top(2))).containsExactly("m700", "m3");
        assertThat(board.isBanned("m2")).isTrue();
        assertThat(board.partitions().map(name -> name + members(board.partition(name))))
                .containsExactly("born[new]", "dropped[new]", "replaced[new]");
        assertThat(board.partition("born").currentPeriod().isClosed()).isTrue();
    }

    @Test
    void aRankingThatIsReplacedLateIsNotLeftForThePause() {
        LeaderboardBuilder definition = define();
        Leaderboard board = filled(definition, 10);
        Leaderboard early = board.partition("early");
        early.submit("ann", 1);
        Deque<Leaderboard> toReplace = new ArrayDeque<>(List.of(board, early));
        AtomicLong loadedUnderSeal = new AtomicLong();
        LeaderboardStore counting = new InterceptedStore(store(), (operation, arguments, real) -> {
            if (operation.getName().equals("load") && ((ShardMoves.Round) arguments[1]).sealed()) {
                loadedUnderSeal.addAndGet(((List<?>) arguments[3]).size());
            }
            return real.get();
        });
        AtomicLong reports = new AtomicLong();

        // The board is replaced when its first copy is done, and the partition while the board is being copied again.
        BoardChange.of(definition.build(counting))
                .shards(2)
                .onProgress(progress -> {
                    if (progress.done() == progress.total() && reports.incrementAndGet() <= 2) {
                        toReplace
                                .remove()
                                .replaceWith(IntStream.range(0, 2_500).mapToObj(i -> Submission.of("m" + i, i)));
                    }
                })
                .run();

        assertThat(List.of(board.size(), early.size(), loadedUnderSeal.get())).containsExactly(2_500L, 2_500L, 0L);
    }

    @Test
    void underLoadNoCallFailsAndEveryWriteCountsOnceAndInOrder() {
        LeaderboardBuilder definition = define();
        Leaderboard board = filled(definition, 1_000);
        AtomicBoolean changing = new AtomicBoolean(true);
        Threads.run(4, thread -> {
            Leaderboard own = definition.build(store());
            if (thread == 0) {
                IntStream.of(2, 4, 12)
                        .forEach(shards -> BoardChange.of(own).shards(shards).run());
                changing.set(false);
            } else if (thread == 1) {
                while (changing.get()) {
                    assertThat(members(own.top(2_000)))
                            .doesNotHaveDuplicates()
                            .filteredOn(member -> member.startsWith("m"))
                            .hasSize(1_000);
                }
            } else {
                Leaderboard target = thread == 2 ? own : own.partition("room");
                for (long sent = 0; changing.get(); sent += 50) {
                    List<CompletableFuture<SubmitResult>> results = Stream.generate(
                                    () -> target.async().submit("counter", 1).toCompletableFuture())
                            .limit(50)
                            .toList();
                    assertThat(results.stream()
                                    .map(result ->
                                            result.join().score().orElseThrow().longValue()))
                            .containsExactlyElementsOf(LongStream.rangeClosed(sent + 1, sent + 50)
                                    .boxed()
                                    .toList());
                }
            }
        });

        assertThat(BoardHandle.behind(board)
                        .shardSet()
                        .shards()
                        .inventory()
                        .join()
                        .shards())
                .hasSize(12);
    }

    @Test
    void aCopyThatIsCutShortIsFinishedOrCalledOff() {
        assumeTrue(isExact());
        Set<Integer> ends = new HashSet<>();
        cutAtEachStep(
                this::define,
                board -> List.of(board, board.partition("room"))
                        .forEach(each -> each.submitAll(
                                List.of(Submission.of("ann", 3), Submission.of("bob", 2), Submission.of("cy", 1)))),
                board -> BoardChange.of(board).shards(2).run(),
                board -> {
                    board.submit("cy", 10);
                    assertThat(scores(board.partition("room"))).containsExactly("ann=3", "bob=2", "cy=1");
                    board.housekeeping().run();
                    assertThat(scores(board)).containsExactly("cy=11", "ann=3", "bob=2");
                    BoardState state = BoardHandle.behind(board).board().state();
                    assertThat(state.revision().work()).isNull();
                    ends.add(state.definition().shards());
                });
        assertThat(ends).containsExactlyInAnyOrder(1, 2);
    }

    @Test
    void aNumberThatIsNoMultipleAndASecondChangeAreRefused() {
        LeaderboardBuilder definition = define().shards(2).lease(Duration.ofSeconds(1));
        Leaderboard board = filled(definition, 1);
        List<Throwable> refusals = new ArrayList<>();

        assertThatIllegalArgumentException()
                .isThrownBy(() -> BoardChange.of(board).shards(3).run())
                .withMessageContaining("multiple of the present 2");
        BoardChange.of(board)
                .shards(4)
                .onProgress(progress -> refusals.add(
                        catchThrowable(() -> BoardChange.of(board).shards(8).run())))
                .run();

        assertThat(refusals).singleElement().asString().contains("one runs at a time");
    }

    private static List<String> everything(Leaderboard board) {
        return Stream.of(board, board.partition("room"))
                .flatMap(each ->
                        Stream.of(each, each.view(DAILY), each.view(DAILY).periodAt(at(0)), each.view(WINDOW)))
                .flatMap(ranking -> entries(ranking).stream())
                .toList();
    }
}
