package io.leaderboard.testkit.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.leaderboard.BoardCopy;
import io.leaderboard.BoardPeriod;
import io.leaderboard.DefinitionConflictException;
import io.leaderboard.Degradation;
import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.Outcome;
import io.leaderboard.RankEntry;
import io.leaderboard.RankStyle;
import io.leaderboard.Ranking;
import io.leaderboard.Reset;
import io.leaderboard.ScoreEncoding;
import io.leaderboard.Submission;
import io.leaderboard.SubmitResult;
import io.leaderboard.archive.Tier;
import io.leaderboard.internal.spi.TableAdmin;
import io.leaderboard.testkit.BoardShape;
import io.leaderboard.testkit.EdgeCheck;
import io.leaderboard.testkit.InterceptedStore;
import io.leaderboard.testkit.ModelBoard;
import io.leaderboard.testkit.ReadCheck;
import io.leaderboard.testkit.Row;
import io.leaderboard.testkit.Spread;
import io.leaderboard.testkit.archive.MemoryArchive;
import java.lang.reflect.Method;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Boards that keep only their best members in order. */
abstract class ExactTopContract extends Topic {
    private static final Reset DAILY = Reset.daily(ZoneOffset.UTC);

    @SuppressWarnings("NullAway") // The call only names the operation.
    private static final Method REFILL =
            InterceptedStore.operation(TableAdmin.class, tables -> tables.refill(null, null));

    private final Random random = new Random(Long.getLong("leaderboard.seed", 0));

    ExactTopContract(StoreContract contract) {
        super(contract);
    }

    @BeforeEach
    void needsTheExactEncoding() {
        assumeTrue(isExact());
    }

    @Test
    void settingsThatCannotBeRightWithItAreRefused() {
        Map.of(
                        "PACKED", define().encoding(ScoreEncoding.PACKED),
                        "DENSE", define().rankStyle(RankStyle.DENSE),
                        "keepBest", define().keepBest(100),
                        "rolling window",
                                define().resets(
                                                Reset.never(),
                                                Reset.daily(ZoneOffset.UTC).last(7)))
                .forEach((cause, builder) -> assertThatIllegalArgumentException()
                        .isThrownBy(() -> build(builder.exactTop(10)))
                        .withMessageContainingAll("exactTop", cause));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> define().exactTop(0))
                .withMessageContaining("exactTop");

        build(define("power").exactTop(10));
        assertThatThrownBy(() -> build(define("power")))
                .isInstanceOf(DefinitionConflictException.class)
                .hasMessageContaining("exactTop is 10 in the store but not set here");
    }

    @ParameterizedTest
    @CsvSource({
        "UNIFORM, ORDINAL, 1",
        "UNIFORM, COMPETITION, 5",
        "LONG_TAILED, ORDINAL, 5",
        "ALL_TIED, ORDINAL, 5",
        "ALL_TIED, COMPETITION, 1"
    })
    void theBestAreExactAndEveryOtherRankIsWithinItsMargin(Spread spread, RankStyle style, int shards) {
        assumeTrue(showsEdges());
        BoardShape shape = BoardShape.plain(encoding(), style, shards).withExactTop(600);
        Leaderboard board = build(shape.applyTo(define()));
        ModelBoard model = new ModelBoard(shape);
        submit(board, model, spread.submissions(12_000, random));
        List<Row> rows = model.rows();

        EdgeCheck check = new EdgeCheck(board, rows, random);
        assertThat(check.depth()).isBetween(600, 1_500);
        check.run(15);
        List<Row> some =
                IntStream.range(0, 1_000).mapToObj(i -> rows.get(12 * i)).toList();
        List<RankEntry> entries = board.entries(some.stream().map(Row::member).toList());
        for (int i = 0; i < some.size(); i++) {
            some.get(i).assertEstimatedBy(entries.get(i));
            assertThat((double) entries.get(i).rankMargin())
                    .isLessThan(1_100 + 32 * Math.sqrt((double) entries.get(i).rank()));
        }
        assertThat(entries).extracting(RankEntry::rank).isSorted();
        new ReadCheck(board, rows, style, random).among();
    }

    @Test
    void aMemberPastTheEdgeKeepsItsSumAndComesBackWithIt() {
        assumeTrue(showsEdges());
        Leaderboard board = filled(define().exactTop(10), 200);
        assertThat(entry(board, "m150").rankMargin()).isPositive();

        board.submit(Submission.of("m150", 100).id("gift"));
        assertThat(board.submit(Submission.of("m150", 100).id("gift")).outcome())
                .isEqualTo(Outcome.DUPLICATE);
        board.submit("m150", 100);

        assertThat(entry(board, "m150"))
                .hasToString("#1 m150 251")
                .isEqualTo(board.top(1).entries().get(0));
    }

    @Test
    void aMemberPastTheEdgeIsNotTakenForAnUnrankedOne() {
        assumeTrue(showsEdges());
        Leaderboard board = filled(define().exactTop(10), 200);

        assertThat(board.around("m150", 1, 1).degradations()).containsExactly(Degradation.DEPTH_CAPPED);
        assertThat(board.entry("m150")).isPresent();
        assertThat(board.around("stranger", 1, 1).degradations()).isEmpty();
    }

    @Test
    void housekeepingRefillsWhatRemovalsHaveEmptiedInEveryViewAndPartition() {
        Leaderboard board = build(define().exactTop(10).resets(Reset.never(), DAILY));
        Leaderboard room = board.partition("room");
        room.submitAll(IntStream.range(0, 2_000)
                .mapToObj(i -> Submission.of("m" + i, 5_000 - i))
                .toList());
        IntStream.range(0, 20).forEach(i -> room.ban("m" + i));
        assertThat(room.top(10).entries()).isEmpty();
        assertThat(room.top(10).degradations()).containsExactly(Degradation.DEPTH_CAPPED);

        assertThat(room.view(DAILY).history().top(3, NOW, NOW.plusSeconds(1))).hasSize(1);

        board.housekeeping().run();

        for (Ranking view : List.of(room, room.view(DAILY))) {
            assertThat(members(view.top(10)))
                    .isEqualTo(IntStream.range(20, 30).mapToObj(i -> "m" + i).toList());
            assertThat(entry(view, "m500").rankMargin()).isPositive();
        }
    }

    /** The writes between the steps raise members past the write edge, so trims move it while the scan goes on. */
    @ParameterizedTest
    @ValueSource(ints = {1, 3})
    void everyReadIsRightAfterEachStepOfARefillUnderWrites(int shards) {
        assumeTrue(showsEdges());
        BoardShape shape =
                BoardShape.plain(encoding(), RankStyle.ORDINAL, shards).withExactTop(40);
        Leaderboard board = build(shape.applyTo(define("power")));
        ModelBoard model = new ModelBoard(shape);
        submit(board, model, Spread.UNIFORM.submissions(4_000, random));
        submit(
                board,
                model,
                model.rows().stream()
                        .limit(150)
                        .map(row -> event(row.member(), -500, 1))
                        .toList());
        assertThat(new EdgeCheck(board, model.rows(), random).depth()).isLessThan(40);

        AtomicInteger steps = new AtomicInteger();
        LeaderboardStore stepping = new InterceptedStore(
                store(),
                (operation, arguments, real) -> !operation.equals(REFILL)
                        ? real.get()
                        : real.get().thenApplyAsync(more -> {
                            steps.incrementAndGet();
                            submit(
                                    board,
                                    model,
                                    Stream.generate(() ->
                                                    event("m" + random.nextInt(4_100), random.nextInt(301) - 100, 2))
                                            .limit(200)
                                            .toList());
                            String gone = model.rows().get(random.nextInt(60)).member();
                            assertThat(board.remove(gone)).isEqualTo(model.remove(gone));
                            new EdgeCheck(board, model.rows(), random).run(2);
                            return more;
                        }));
        shape.applyTo(define("power")).build(stepping).housekeeping().run();

        // A store without a server has every member in order, so it needs only one step.
        assertThat(steps).hasValueGreaterThan(store().backend().time().millis().isPresent() ? 6 : 0);
        board.housekeeping().run();
        assertThat(new EdgeCheck(board, model.rows(), random).depth()).isGreaterThanOrEqualTo(40);
    }

    @Test
    void aHandlerGetsEveryMemberWithItsExactRank() {
        clock.set(at(0));
        List<RankEntry> paid = new ArrayList<>();
        Leaderboard board = filled(
                define().exactTop(10)
                        .shards(3)
                        .resets(DAILY)
                        .closeAfter(Duration.ofDays(1))
                        .onClose("pay", settlement -> settlement.standings().forEach(paid::add)),
                2_500);
        clock.advance(Duration.ofDays(2));

        board.housekeeping().run();

        assertThat(paid)
                .hasSize(2_500)
                .allMatch(entry -> entry.member().equals("m" + entry.rank()) && entry.rankMargin() == 0);
    }

    @Test
    void aPeriodThatIsClosedByHandIsInOrderWhenTheCallReturns() {
        Leaderboard board = filled(define().exactTop(10).shards(3).resets(DAILY), 1_500);
        BoardPeriod day = board.periodAt(at(0));
        assertThatThrownBy(() -> members(day)).hasMessageContaining("exactTop");

        day.close();

        assertThat(members(day)).hasSize(1_500).endsWith("m1499", "m1500");
        assertThat(day.countByScore(1, 700)).isEqualTo(700);
    }

    @Test
    void anArchiveGetsEveryMemberAndRestoringBringsThemAllBackInOrder() {
        Tier tier = Tier.of(new MemoryArchive());
        Leaderboard board = filled(
                define().exactTop(10)
                        .shards(3)
                        .resets(DAILY)
                        .closeAfter(Duration.ofDays(1))
                        .retention(Duration.ZERO)
                        .archive(tier),
                1_500);
        clock.advance(Duration.ofDays(1));
        BoardPeriod day = board.periodAt(at(0));

        board.housekeeping().run();
        assertThat(entry(day, "m1200")).hasToString("#1200 m1200 301");

        board.history().restore(at(0), Duration.ofDays(1));
        board.housekeeping().run();
        assertThat(members(day)).hasSize(1_500);
        assertThat(entry(day, "m1200")).hasToString("#1200 m1200 301");
    }

    @Test
    void aCopyCarriesEveryoneInBothDirections() {
        Leaderboard ordered = filled(define(), 2_500);
        ordered.submit("only zeros", 0);
        Leaderboard top = build(define().exactTop(10).shards(3));
        Leaderboard back = build(define().shards(2));

        assertThat(BoardCopy.from(ordered).to(top).run().done()).isEqualTo(2_501);
        assertThat(BoardCopy.from(top).to(back).run().done()).isEqualTo(2_501);

        assertThat(back.stream().toList()).isEqualTo(ordered.stream().toList());
        assertThat(BoardCopy.from(top).to(back).verify()).isEmpty();
        back.submit("m2000", 1);
        assertThat(BoardCopy.from(top).to(back).verify())
                .singleElement()
                .asString()
                .contains("m2000");
    }

    @Test
    void aReplacementBringsItsOwnEdge() {
        assumeTrue(showsEdges());
        Leaderboard board = filled(define().exactTop(10), 300);

        board.replaceWith(IntStream.rangeClosed(1, 900).mapToObj(i -> Submission.of("n" + i, -i)));
        assertThat(members(board.top(3))).containsExactly("n1", "n2", "n3");
        assertThat(entry(board, "n800").rankMargin()).isPositive();

        board.replaceWith(Stream.of(Submission.of("ann", 1)));
        assertThat(scores(board)).containsExactly("ann=1");
    }

    private void submit(Leaderboard board, ModelBoard model, List<Submission> events) {
        events.forEach(event -> model.submit(event, clock.instant()));
        assertThat(board.submitAll(events))
                .extracting(SubmitResult::outcome)
                .isSubsetOf(Outcome.APPLIED, Outcome.UNCHANGED);
    }
}
