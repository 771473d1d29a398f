package io.leaderboard.testkit.archive;

import static io.leaderboard.testkit.archive.DailyBoards.DAY;
import static io.leaderboard.testkit.archive.DailyBoards.FIRST_DAY;
import static io.leaderboard.testkit.archive.DailyBoards.day;
import static io.leaderboard.testkit.archive.DailyBoards.fill;
import static io.leaderboard.testkit.archive.DailyBoards.rows;
import static io.leaderboard.testkit.archive.DailyBoards.stored;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.leaderboard.Aggregation;
import io.leaderboard.BoardPeriod;
import io.leaderboard.Cursor;
import io.leaderboard.InMemoryStore;
import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardException;
import io.leaderboard.LeaderboardListener;
import io.leaderboard.Progress;
import io.leaderboard.RankEntry;
import io.leaderboard.RankStyle;
import io.leaderboard.Ranking;
import io.leaderboard.Reset;
import io.leaderboard.ScoreEncoding;
import io.leaderboard.SortOrder;
import io.leaderboard.Submission;
import io.leaderboard.archive.Archive;
import io.leaderboard.archive.ArchiveException;
import io.leaderboard.archive.History;
import io.leaderboard.archive.PeriodEntry;
import io.leaderboard.archive.Tier;
import io.leaderboard.archive.spi.Manifest;
import io.leaderboard.testkit.Await;
import io.leaderboard.testkit.BoardShape;
import io.leaderboard.testkit.ReadCheck;
import io.leaderboard.testkit.Row;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** What every archive must do, tested through boards. The tests share one archive, and each has a board of its own. */
public abstract class ArchiveContract {
    private static final List<String> AWKWARD_NAMES = List.of(
            "ann",
            "Ann",
            "ANN",
            "ann ",
            " ann",
            "ánn",
            "a\u0301nn",
            "straße",
            "strasse",
            "李雷",
            "😀",
            "😁",
            "\uffff",
            "a\0b",
            "a",
            "\0",
            "o'brien",
            "'); DROP TABLE leaderboard_entries; --",
            "back\\slash\\",
            "\"quoted\"",
            "100%",
            "_",
            "*",
            "?",
            "{x}",
            "\\N",
            "null",
            "tab\tand\r\nline",
            "007",
            "7",
            ".",
            "..",
            "../up",
            "a/b",
            "a=b",
            "a+b",
            "a b",
            "a%20b",
            "__HIVE_DEFAULT_PARTITION__",
            "é".repeat(128),
            "'".repeat(256));

    private final DailyBoards boards = new DailyBoards();

    /** Returns the archive under test, with its schema. */
    protected abstract Archive archive();

    @AfterEach
    void closeStore() {
        boards.close();
    }

    static Stream<BoardShape> shapes() {
        SortOrder high = SortOrder.HIGHEST_FIRST;
        SortOrder low = SortOrder.LOWEST_FIRST;
        return Stream.of(
                new BoardShape(ScoreEncoding.EXACT, Aggregation.BEST, List.of(high), RankStyle.ORDINAL, 0, 3, 0),
                new BoardShape(
                        ScoreEncoding.EXACT,
                        Aggregation.BEST,
                        List.of(low, high, low, high, high),
                        RankStyle.COMPETITION,
                        18,
                        2,
                        0),
                new BoardShape(ScoreEncoding.EXACT, Aggregation.LATEST, List.of(high, low), RankStyle.DENSE, 2, 1, 0),
                new BoardShape(ScoreEncoding.PACKED, Aggregation.BEST, List.of(low), RankStyle.COMPETITION, 3, 3, 250));
    }

    @ParameterizedTest
    @EnumSource
    void erasingRewritesOnlyThePeriodsThatHoldAMember(RankStyle style) {
        Leaderboard board = boards.builder(Tier.of(archive()))
                .rankStyle(style)
                .keepMetadata()
                .build(boards.store);
        Leaderboard expected = Leaderboard.builder("expected").rankStyle(style).build(boards.store);
        for (int i = 0; i < 9; i++) {
            Submission submission = Submission.of("m" + i, i / 2).at(FIRST_DAY);
            board.submit(submission.metadata("of m" + i));
            expected.submit(submission);
        }
        board.partition("alone").submit("m8", 1);
        board.partition("other").submit("ann", 1);
        boards.keepHouseOn(3, board);
        List<Manifest> before = boards.copiesIn(archive());
        List<String> erased = List.of("m8", "m4");
        erased.forEach(expected::remove);

        assertThat(board.erase(erased).pending()).isEmpty();

        assertThat(DailyBoards.rows(board.periodAt(FIRST_DAY))).isEqualTo(DailyBoards.rows(expected));
        assertThat(board.periodAt(FIRST_DAY).stream())
                .allMatch(entry -> entry.metadata().equals(Optional.of("of " + entry.member())));
        assertThat(board.partition("alone").periodAt(FIRST_DAY).size()).isZero();
        assertThat(boards.copiesIn(archive()))
                .hasSize(3)
                .filteredOn(before::contains)
                .extracting(copy -> copy.series().partition())
                .containsExactly("other");
        assertThat(before)
                .filteredOn(copy -> !copy.series().partition().equals("other"))
                .allMatch(this::hasNoRows);
    }

    @Test
    void metadataIsReadVerifiedRestoredAndErasedWithItsRows() {
        Leaderboard board = boards.builder(Tier.of(archive())).keepMetadata().build(boards.store);
        IntFunction<String> text =
                i -> i == 7 ? "é".repeat(1_024) : i % 3 == 0 ? "" : AWKWARD_NAMES.get(i % AWKWARD_NAMES.size());
        board.submitAll(IntStream.range(0, 2_300)
                .mapToObj(i -> Submission.of("m" + i, i).metadata(text.apply(i)))
                .toList());
        Predicate<RankEntry> hasItsText = entry -> entry.metadata().orElse("").equals(text.apply((int)
                entry.score().longValue()));

        boards.keepHouseOn(3, board);

        assertThat(stored(board)).isEmpty();
        assertThat(board.periodAt(FIRST_DAY).stream()).hasSize(2_300).allMatch(hasItsText);
        assertThat(board.periodAt(FIRST_DAY).among(List.of("m7", "m9", "m2299")).stream())
                .hasSize(3)
                .allMatch(hasItsText);
        assertThat(board.history()
                        .entries("m7", FIRST_DAY, FIRST_DAY.plus(DAY))
                        .get(0)
                        .entry())
                .matches(hasItsText);
        board.history().restore(FIRST_DAY, DAY);
        assertThat(boards.builder().keepMetadata().build(boards.store).periodAt(FIRST_DAY).stream())
                .hasSize(2_300)
                .allMatch(hasItsText);

        Manifest copy = boards.copiesIn(archive()).get(0);
        board.history().erase(FIRST_DAY, FIRST_DAY.plus(DAY));
        assertThat(archive().metadata(copy, List.of(0L, 1L, 2L))).isEmpty();
    }

    @Test
    void aNameThatIsUsedAgainHasNoHistoryButErasingAndRetentionReachTheOldOne() {
        Tier tier = Tier.of(archive()).retention(DAY.multipliedBy(20));
        Leaderboard old = boards.build(tier);
        fill(old.partition("room"), 2);
        boards.keepHouseOn(3, old);
        old.delete();

        Leaderboard board = boards.build(tier);
        Leaderboard room = board.partition("room");
        assertThat(room.periodAt(FIRST_DAY).size()).isZero();
        fill(room, 3);
        boards.keepHouseOn(6, board);
        assertThat(room.periodAt(day(3)).size()).isEqualTo(3);

        boards.build().partition("room").delete();
        assertThat(room.history().latestArchived()).isEmpty();
        assertThat(room.periods()).isEmpty();
        fill(room, 4);
        boards.keepHouseOn(9, board);
        assertThat(room.periods()).extracting(BoardPeriod::size).containsExactly(4L);

        assertThat(board.erase(List.of("m0")).pending()).isEmpty();
        assertThat(boards.copiesIn(archive())).extracting(Manifest::total).containsExactlyInAnyOrder(1L, 2L, 3L);
        boards.keepHouseOn(30, board);
        assertThat(boards.copiesIn(archive())).isEmpty();
    }

    @ParameterizedTest
    @MethodSource("shapes")
    void everyReadAnswersAsTheStoreDid(BoardShape shape) {
        Random random = new Random(7);
        Leaderboard board = shape.applyTo(boards.builder(Tier.of(archive()))).build(boards.store);
        long[] values = shape.encoding() == ScoreEncoding.EXACT
                ? new long[] {Long.MIN_VALUE, -1, 0, (1L << 53) + 1, 1L << 53, Long.MAX_VALUE - 1, Long.MAX_VALUE}
                : new long[] {-1_000_000_000_000L, -123_456_789, 0, 899, 1_000_003, 999_999_999_999L};
        Stream.concat(AWKWARD_NAMES.stream(), IntStream.range(0, 400).mapToObj(i -> "m" + i))
                .forEach(member -> board.submit(Submission.of(
                                member,
                                shape.order().stream()
                                        .map(column -> BigDecimal.valueOf(
                                                values[random.nextInt(values.length)], shape.decimals()))
                                        .toArray(BigDecimal[]::new))
                        .at(FIRST_DAY.minusNanos(random.nextInt(4) * 1_000_000_007L))));
        List<Row> expected = rows(board);
        Cursor fromTheStore = board.top(7).next().orElseThrow();
        assertThat(expected).hasSize(shape.keepBest() == 0 ? 400 + AWKWARD_NAMES.size() : shape.keepBest());

        boards.keepHouseOn(3, board);

        assertThat(stored(board)).isEmpty();
        Ranking period = board.periodAt(FIRST_DAY);
        ReadCheck check =
                new ReadCheck(period, expected, shape.rankStyle(), random).alsoAskingFor(List.of("aNN", "m1 "));
        check.run(8);
        check.among();
        assertThat(Row.of(period.entries(AWKWARD_NAMES)))
                .isEqualTo(expected.stream()
                        .filter(row -> AWKWARD_NAMES.contains(row.member()))
                        .toList());
        assertThat(Row.of(period.page(fromTheStore, 5).entries())).isEqualTo(expected.subList(7, 12));
        assertThat(Row.of(period.async().top(3).toCompletableFuture().join().entries()))
                .isEqualTo(expected.subList(0, 3));

        board.history().restore(FIRST_DAY, DAY);
        assertThat(rows(shape.applyTo(boards.builder()).build(boards.store).periodAt(FIRST_DAY)))
                .isEqualTo(expected);
    }

    @Test
    void namesOfBoardsPartitionsAndSeasonsAreData() {
        try (DailyBoards odd = new DailyBoards(InMemoryStore.create(), "../it's \"a\" b/oard\\ 榜 %")) {
            String season = "../S'1 %/季";
            Leaderboard board = odd.builder(Tier.of(archive()))
                    .resets(Reset.season(season, day(-1), day(1)))
                    .build(odd.store);
            AWKWARD_NAMES.forEach(name -> board.partition(name).submit(name, 1));
            board.submit("root", 1);

            odd.keepHouseOn(4, board);

            for (String name : AWKWARD_NAMES) {
                assertThat(stored(board.partition(name))).isEmpty();
                assertThat(rows(board.partition(name).periodAt(FIRST_DAY)))
                        .extracting(Row::member)
                        .containsExactly(name);
            }
            assertThat(board.periods()).extracting(BoardPeriod::id).containsExactly(season);
            assertThat(odd.copiesIn(archive()))
                    .extracting(copy -> copy.series().partition())
                    .containsExactlyInAnyOrderElementsOf(
                            Stream.concat(AWKWARD_NAMES.stream(), Stream.of("")).toList());
        }
    }

    @Test
    @Tag("slow")
    void pagesGoBeyondTheTenThousandthEntry() {
        Leaderboard board = boards.build(Tier.of(archive()));
        List<Row> expected = fill(board, 21_000);
        boards.keepHouseOn(3, board);

        Ranking period = board.periodAt(FIRST_DAY);
        assertThat(stored(board)).isEmpty();
        assertThat(Row.of(period.page(2, 10_000).entries())).isEqualTo(expected.subList(10_000, 20_000));
        assertThat(Row.of(period.around("m10", 1, 1).entries())).isEqualTo(expected.subList(20_988, 20_991));
        assertThat(period.countByScore(100, 15_099)).isEqualTo(15_000);
        assertThat(period.among(IntStream.range(0, 2_500)
                                .mapToObj(i -> "m" + i * 9)
                                .toList())
                        .size())
                .isEqualTo(2_334);
    }

    @Test
    void historySpansTheStoreAndBothTiers() {
        MemoryArchive last = new MemoryArchive();
        Leaderboard board = boards.build(Tier.of(archive()).retention(DAY.multipliedBy(5)), Tier.of(last));
        List<List<Row>> days = new ArrayList<>();
        for (int day = 0; day < 9; day++) {
            boards.keepHouseOn(day, board);
            if (day != 4) {
                board.submit("ann", day == 3 || day == 7 ? 100 : 2);
                fill(board, 4 + day);
            }
            days.add(rows(board));
        }
        assertThat(stored(board)).hasSize(3);
        assertThat(boards.copiesIn(archive())).hasSize(4);
        assertThat(boards.copiesIn(last)).hasSize(3);

        History history = board.history();
        List<PeriodEntry> own = history.entries("ann", day(-5), day(20));
        assertThat(own)
                .extracting(found -> Row.of(found.entry()))
                .isEqualTo(days.stream()
                        .flatMap(List::stream)
                        .filter(row -> row.member().equals("ann"))
                        .toList());
        assertThat(own).extracting(PeriodEntry::period).hasSize(8).isEqualTo(board.periods());
        assertThat(history.entries("Ann", day(0), day(9))).isEmpty();
        assertThat(history.bestRank("ann", Duration.ofDays(30))
                        .orElseThrow()
                        .period()
                        .id())
                .isEqualTo("2025-06-04");
        assertThat(history.bestRank("ann", Duration.ofDays(3))
                        .orElseThrow()
                        .period()
                        .id())
                .isEqualTo("2025-06-08");
        assertThat(history.top(2, day(2), day(6)))
                .extracting(top -> Row.of(top.page().entries()))
                .isEqualTo(Stream.of(2, 3, 5, 6)
                        .map(day -> days.get(day).subList(0, 2))
                        .toList());
        assertThat(rows(history.latestArchived().orElseThrow())).isEqualTo(days.get(7));
    }

    @Test
    void aTierKeepsItsBestAndDeletesThemInTheEnd() {
        Leaderboard board = boards.build(
                Tier.of(new MemoryArchive()).retention(DAY.multipliedBy(4)),
                Tier.of(archive()).keepBest(5).retention(DAY.multipliedBy(8)));
        List<Row> expected = fill(board, 30);

        boards.keepHouseOn(6, board);
        new ReadCheck(board.periodAt(FIRST_DAY), expected.subList(0, 5), RankStyle.ORDINAL, new Random(1))
                .alsoAskingFor(List.of("m0"))
                .run(2);
        Manifest copy = boards.copiesIn(archive()).get(0);
        assertThat(copy.total()).isEqualTo(30);

        boards.keepHouseOn(10, board);
        assertThat(board.periodAt(FIRST_DAY).size()).isZero();
        assertThat(boards.copiesIn(archive())).isEmpty();
        Await.until("the rows are gone", () -> archive().rows(copy, 0, 10).isEmpty());
    }

    @Test
    void aPeriodThatEverybodyLeftIsArchivedEmpty() {
        Leaderboard board = boards.build(Tier.of(archive()));
        board.submit("ann", 1);
        board.remove("ann");

        boards.keepHouseOn(3, board);

        assertThat(stored(board)).isEmpty();
        new ReadCheck(board.periodAt(FIRST_DAY), List.of(), RankStyle.ORDINAL, new Random(1)).run(1);
    }

    @Test
    @Tag("slow")
    void aKillAtEachStepOfAMoveLosesNothing() {
        assertThat(KilledMove.atEachStep(DailyBoards::new, archive(), new MemoryArchive(), KilledMove::inArchive))
                .isGreaterThan(25);
    }

    @Test
    void aHalfWrittenPeriodIsNeverShownAndIsClearedAway() {
        AtomicInteger batches = new AtomicInteger();
        Leaderboard board = boards.build(Tier.of(SteppedArchive.around(archive(), call -> {
            if (call.equals("batch") && batches.incrementAndGet() == 2) {
                throw new ArchiveException("cut off");
            }
        })));
        List<Row> expected = fill(board, 2_100);

        assertThatThrownBy(() -> boards.keepHouseOn(3, board)).hasMessageContaining("cut off");
        Manifest draft = boards.copiesIn(archive()).get(0);
        assertThat(draft.isPublished()).isFalse();
        assertThat(board.history().latestArchived()).isEmpty();
        assertThat(stored(board)).hasSize(1);

        board.housekeeping().run();
        assertThat(stored(board)).isEmpty();
        assertThat(rows(board.periodAt(FIRST_DAY))).isEqualTo(expected);
        assertThat(boards.copiesIn(archive())).hasSize(1).doesNotContain(draft);
        Await.until(
                "the draft's rows are gone", () -> archive().rows(draft, 0, 10).isEmpty());
    }

    @Test
    @Tag("slow")
    void instancesThatRunAtOnceMakeOneCopy() {
        Leaderboard board = boards.build(Tier.of(archive()));
        List<Row> expected = fill(board, 50);
        boards.clock.set(day(3));

        IntStream.range(0, 4)
                .mapToObj(i -> CompletableFuture.runAsync(
                        boards.build(Tier.of(archive())).housekeeping()::run, task -> new Thread(task).start()))
                .toList()
                .forEach(CompletableFuture::join);

        assertThat(stored(board)).isEmpty();
        assertThat(boards.copiesIn(archive())).hasSize(1);
        assertThat(rows(board.periodAt(FIRST_DAY))).isEqualTo(expected);
    }

    @Test
    void copiesAreListedByIdAPageAtATime() {
        Leaderboard board = boards.build(Tier.of(archive()));
        IntStream.range(0, 5).forEach(room -> board.partition("room" + room).submit("ann", 1));
        boards.keepHouseOn(1, board);
        List<Manifest> all = boards.copiesIn(archive());
        long end = all.get(0).endMillis();

        assertThat(all).extracting(Manifest::id).hasSize(5).isSorted();
        assertThat(archive().endedBy(boards.name, end, all.get(1).id(), 2)).isEqualTo(all.subList(2, 4));
        assertThat(archive().endedBy(boards.name, end - 1, 0, 9)).isEmpty();
    }

    /** For an archive with a server: kills it in the middle of a copy, and expects a delay and no loss. */
    protected final void checkOutageOf(ServerProcess server) {
        AtomicBoolean killed = new AtomicBoolean();
        Leaderboard board = boards.builder(Tier.of(archive()))
                .listener(new LeaderboardListener() {
                    @Override
                    public void onArchiving(String name, String partition, String period, Progress progress) {
                        if (progress.done() > 2_000 && !killed.getAndSet(true)) {
                            server.kill();
                        }
                    }
                })
                .build(boards.store);
        List<Row> small = fill(board, 10);
        boards.keepHouseOn(3, board);
        List<Row> large = fill(board, 4_100);

        try {
            assertThatThrownBy(() -> boards.keepHouseOn(6, board)).hasCauseInstanceOf(ArchiveException.class);
            assertThatThrownBy(() -> board.periodAt(FIRST_DAY).top(1)).isInstanceOf(ArchiveException.class);
            assertThat(rows(board.periodAt(day(3)))).isEqualTo(large);
        } finally {
            server.restart();
        }

        Await.until("the archive is back", () -> {
            try {
                board.housekeeping().run();
                return true;
            } catch (LeaderboardException stillStarting) {
                return false;
            }
        });
        assertThat(stored(board)).isEmpty();
        assertThat(rows(board.periodAt(FIRST_DAY))).isEqualTo(small);
        assertThat(rows(board.periodAt(day(3)))).isEqualTo(large);
    }

    /** An archive of files fails to read a copy whose files are gone. */
    private boolean hasNoRows(Manifest copy) {
        try {
            return archive().rows(copy, 0, 9).isEmpty();
        } catch (ArchiveException gone) {
            return true;
        }
    }
}
