package io.leaderboard.testkit.archive;

import static io.leaderboard.testkit.archive.DailyBoards.DAY;
import static io.leaderboard.testkit.archive.DailyBoards.FIRST_DAY;
import static io.leaderboard.testkit.archive.DailyBoards.day;
import static io.leaderboard.testkit.archive.DailyBoards.fill;
import static io.leaderboard.testkit.archive.DailyBoards.rows;
import static io.leaderboard.testkit.archive.DailyBoards.stored;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.leaderboard.DefinitionConflictException;
import io.leaderboard.InMemoryStore;
import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardListener;
import io.leaderboard.Progress;
import io.leaderboard.RankEntry;
import io.leaderboard.Rejection;
import io.leaderboard.Reset;
import io.leaderboard.Submission;
import io.leaderboard.archive.Archive;
import io.leaderboard.archive.ArchiveException;
import io.leaderboard.archive.History;
import io.leaderboard.archive.Tier;
import io.leaderboard.archive.spi.ArchivedRow;
import io.leaderboard.archive.spi.Manifest;
import io.leaderboard.internal.archive.ArchiveState;
import io.leaderboard.internal.facade.BoardHandle;
import io.leaderboard.internal.model.period.Table;
import io.leaderboard.internal.spi.StoredKind;
import io.leaderboard.internal.spi.Write;
import io.leaderboard.testkit.Row;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** What core does with any archive. */
class ArchivingTest {
    private final DailyBoards boards = new DailyBoards();
    private final MemoryArchive archive = new MemoryArchive();
    private final MemoryArchive last = new MemoryArchive();
    private final AtomicBoolean down = new AtomicBoolean();
    private final AtomicInteger refused = new AtomicInteger();
    private final Tier flaky = Tier.of(SteppedArchive.around(archive, call -> {
        if (down.get()) {
            refused.incrementAndGet();
            throw new ArchiveException("no connection");
        }
    }));

    @AfterEach
    void close() {
        boards.close();
    }

    @Test
    void aKillAfterEachOperationOnTheStoreLosesNothing() {
        assertThat(KilledMove.atEachStep(DailyBoards::new, archive, last, KilledMove::inStore))
                .isGreaterThan(40);
    }

    @Test
    void aPeriodIsCopiedOnceClosedAndFreedAtItsRetention() {
        List<Long> progress = new ArrayList<>();
        Leaderboard board = boards.builder(flaky)
                .listener(new LeaderboardListener() {
                    @Override
                    public void onArchiving(String name, String partition, String period, Progress of) {
                        progress.add(of.total() - of.done());
                    }
                })
                .build(boards.store);
        fill(board, 4_500);
        boards.keepHouseOn(0, board);
        assertThat(boards.copiesIn(archive)).isEmpty();

        boards.keepHouseOn(1, board);
        assertThat(boards.copiesIn(archive)).hasSize(1);
        assertThat(stored(board)).hasSize(1);

        boards.keepHouseOn(3, board);
        assertThat(stored(board)).isEmpty();
        assertThat(progress).containsExactly(2_500L, 500L, 0L);
        assertThat(board.submit(Submission.of("late", 1).at(FIRST_DAY)).rejection())
                .contains(Rejection.PERIOD_CLOSED);
    }

    @Test
    void anOutageDelaysShowsAndLosesNothing() {
        List<Boolean> ends = new ArrayList<>();
        Leaderboard board = boards.builder(flaky)
                .dropIdlePartitionsAfter(Duration.ofHours(1))
                .listener(new LeaderboardListener() {
                    @Override
                    public void onCall(String name, String operation, Duration took, Throwable failure) {
                        if (operation.equals("archive")) {
                            ends.add(failure == null);
                        }
                    }
                })
                .build(boards.store);
        IntStream.range(0, 9).forEach(room -> board.partition("room" + room).submit("ann", room));
        down.set(true);

        assertThatThrownBy(() -> boards.keepHouseOn(9, board)).hasMessageContaining("no connection");
        assertThat(refused).hasValue(2);
        assertThat(ends).containsExactly(false);
        assertThat(board.partitions()).hasSize(9);
        assertThat(board.partition("room3").periodAt(FIRST_DAY).size()).isEqualTo(1);

        down.set(false);
        board.housekeeping().run();
        assertThat(board.partitions()).isEmpty();
        assertThat(ends).filteredOn(ok -> ok).hasSize(9);
        assertThat(board.partition("room3").periodAt(FIRST_DAY).size()).isEqualTo(1);
    }

    @Test
    void anIdlePartitionWaitsForItsCopyWhichMovesOnAfterTheDrop() {
        Leaderboard board = boards.builder(Tier.of(archive).retention(DAY.multipliedBy(5)), Tier.of(last))
                .dropIdlePartitionsAfter(Duration.ofHours(1))
                .build(boards.store);
        List<Row> expected = fill(board.partition("room"), 3);
        boards.clock.advance(Duration.ofHours(2));
        board.housekeeping().run();
        assertThat(board.partitions()).containsExactly("room");

        boards.keepHouseOn(1, board);
        assertThat(board.partitions()).isEmpty();
        boards.keepHouseOn(7, board);
        assertThat(boards.copiesIn(archive)).isEmpty();
        assertThat(rows(board.partition("room").periodAt(FIRST_DAY))).isEqualTo(expected);
    }

    @Test
    void anIdlePartitionsCopyIsVerifiedAgainBeforeTheDrop() {
        Leaderboard board = boards.builder(flaky)
                .retention(DAY.multipliedBy(30))
                .dropIdlePartitionsAfter(DAY.multipliedBy(5))
                .build(boards.store);
        List<Row> expected = fill(board.partition("room"), 3);
        boards.keepHouseOn(1, board);
        archive.rowsOf(boards.copiesIn(archive).get(0)).remove(2);

        down.set(true);
        assertThatThrownBy(() -> boards.keepHouseOn(9, board)).hasMessageContaining("no connection");
        assertThat(board.partitions()).containsExactly("room");

        down.set(false);
        board.housekeeping().run();
        assertThat(board.partitions()).isEmpty();
        assertThat(rows(board.partition("room").periodAt(FIRST_DAY))).isEqualTo(expected);
    }

    @Test
    void anEarlierBoardsPeriodOfAnotherLengthIsNotPassedOffAsOurs() {
        Leaderboard old = boards.builder(flaky)
                .resets(Reset.season("long", day(-1), day(2)))
                .build(boards.store);
        fill(old, 3);
        boards.keepHouseOn(9, old);
        Leaderboard board = boards.builder(flaky)
                .resets(Reset.season("short", day(-1), day(1)))
                .build(InMemoryStore.create());

        assertThatThrownBy(() -> board.periodAt(FIRST_DAY).top(3))
                .isInstanceOf(DefinitionConflictException.class)
                .hasMessageContaining("period long");
        board.history().erase(day(-1), day(1));
        assertThat(board.periodAt(FIRST_DAY).size()).isZero();
    }

    @Test
    void anEarlierBoardsDaysInAnotherZoneAreNotListedAsEmptyOnes() {
        Leaderboard old = boards.build(flaky);
        fill(old, 3);
        boards.keepHouseOn(3, old);
        Leaderboard board =
                boards.builder(flaky).resets(Reset.daily(ZoneOffset.ofHours(8))).build(InMemoryStore.create());

        assertThat(board.history().latestArchived()).isEmpty();
        assertThat(board.periods()).isEmpty();
    }

    @Test
    void anInstanceWithoutTiersFreesNothingUntilTheyAreForgotten() {
        fill(boards.build(flaky), 3);
        Leaderboard plain = boards.builder().dropIdlePartitionsAfter(DAY).build(boards.store);
        fill(plain.partition("room"), 3);

        boards.keepHouseOn(9, plain);
        assertThat(stored(plain)).hasSize(1);
        assertThat(plain.partitions()).hasSize(1);

        plain.housekeeping().forgetArchives();
        plain.housekeeping().run();
        assertThat(stored(plain)).isEmpty();
        assertThat(plain.partitions()).isEmpty();
    }

    @Test
    void aFailingHandlerKeepsThePeriodInTheStore() {
        Leaderboard board = boards.builder(flaky)
                .onClose("pay", settlement -> {
                    throw new IllegalStateException("bank closed");
                })
                .build(boards.store);
        fill(board, 3);

        assertThatThrownBy(() -> boards.keepHouseOn(9, board)).hasMessageContaining("bank closed");
        assertThat(stored(board)).hasSize(1);
    }

    @Test
    void aCopyThatDoesNotReadBackIsNotPublished() {
        Leaderboard board = boards.build(Tier.of(SteppedArchive.around(archive, call -> {
            if (call.equals("rows")) {
                archive.rowsOf(boards.copiesIn(archive).get(0)).set(1, new ArchivedRow(1, 2, "M1", new long[] {1}, 0));
            }
        })));
        fill(board, 3);

        assertThatThrownBy(() -> boards.keepHouseOn(9, board)).hasMessageContaining("did not give back");
        assertThat(boards.copiesIn(archive)).noneMatch(Manifest::isPublished);
        assertThat(stored(board)).hasSize(1);
    }

    @Test
    void aCopyThatIsDamagedLaterIsMadeAgainOrElseLeftWhereItIs() {
        Leaderboard board = boards.build(Tier.of(archive).retention(DAY.multipliedBy(5)), Tier.of(last));
        List<Row> expected = fill(board, 3);
        boards.keepHouseOn(1, board);
        archive.rowsOf(boards.copiesIn(archive).get(0)).remove(2);

        boards.keepHouseOn(3, board);
        assertThat(rows(board.periodAt(FIRST_DAY))).isEqualTo(expected);

        archive.rowsOf(boards.copiesIn(archive).get(0)).remove(2);
        assertThatThrownBy(() -> boards.keepHouseOn(9, board)).hasMessageContaining("lost or changed rows");
        assertThatThrownBy(() -> board.periodAt(FIRST_DAY).top(3)).hasMessageContaining("has 2 of the 3 rows");
        assertThat(boards.copiesIn(archive)).hasSize(1);
    }

    @Test
    void historyOutlivesItsBoardHiddenUntilItsMarkIsRestored() {
        Leaderboard old = boards.build(flaky);
        List<Row> first = fill(old, 3);
        boards.keepHouseOn(3, old);
        old.delete();
        Leaderboard board = boards.build(flaky);
        assertThat(rows(board.periodAt(FIRST_DAY))).isEmpty();

        boards.clock.set(FIRST_DAY.plusSeconds(5));
        List<Row> second = fill(board, 2);
        boards.keepHouseOn(3, board);
        assertThat(rows(board.periodAt(FIRST_DAY))).isEqualTo(second);

        BoardHandle.behind(boards.build()).board().known().nameReuse().restoreMark(Optional.empty());
        assertThat(rows(board.periodAt(FIRST_DAY))).isEqualTo(first);
        board.history().erase(FIRST_DAY, FIRST_DAY.plusSeconds(1));
        assertThat(boards.copiesIn(archive)).isEmpty();
    }

    @Test
    void aBoardOfTheSameNameInAnotherStoreNeverOverwritesHistory() {
        Leaderboard old = boards.build(flaky);
        List<Row> first = fill(old, 3);
        boards.keepHouseOn(3, old);
        try (InMemoryStore other = InMemoryStore.create();
                InMemoryStore third = InMemoryStore.create()) {
            boards.clock.set(FIRST_DAY.plusSeconds(5));
            Leaderboard board = boards.builder(flaky).build(other);
            fill(board, 2);

            assertThatThrownBy(() -> boards.keepHouseOn(3, board)).hasMessageContaining("already has another ranking");
            assertThat(rows(old.periodAt(FIRST_DAY))).isEqualTo(first);
            assertThatThrownBy(() -> boards.builder(flaky)
                            .decimals(2)
                            .build(third)
                            .periodAt(FIRST_DAY)
                            .top(1))
                    .isInstanceOf(DefinitionConflictException.class);
        }
    }

    @Test
    void deletingAPartitionWithoutArchivedPeriodsLeavesNoRecord() {
        Leaderboard board = boards.build(flaky);
        fill(board.partition("room"), 1);

        board.partition("room").delete();

        assertThat(BoardHandle.behind(board)
                        .board()
                        .registration()
                        .records(StoredKind.PARTITION_MARKS)
                        .records())
                .isEmpty();
    }

    @Test
    void anAsyncDeletionOfAPartitionHidesItsArchivedPeriods() {
        Leaderboard board = boards.build(flaky);
        Leaderboard room = board.partition("room");
        fill(room, 2);
        boards.keepHouseOn(3, board);

        room.async().delete().toCompletableFuture().join();

        assertThat(room.periods()).isEmpty();
    }

    @Test
    void twoTiersInOnePlaceDeleteNothing() {
        Leaderboard board = boards.build(Tier.of(archive).retention(DAY.multipliedBy(5)), flaky);
        List<Row> expected = fill(board, 3);

        assertThatThrownBy(() -> boards.keepHouseOn(9, board)).hasMessageContaining("the same place");
        assertThat(rows(board.periodAt(FIRST_DAY))).isEqualTo(expected);
    }

    @Test
    void aLaterTierAnswersWhileAnEarlierOneIsDown() {
        Leaderboard board = boards.build(flaky.retention(DAY.multipliedBy(5)), Tier.of(last));
        List<Row> expected = fill(board, 3);
        boards.keepHouseOn(9, board);
        down.set(true);

        assertThat(rows(board.periodAt(FIRST_DAY))).isEqualTo(expected);
        assertThatThrownBy(() -> board.periodAt(day(1)).size()).isInstanceOf(ArchiveException.class);
    }

    @Test
    void aReadFollowsAPeriodThatMovesUnderIt() {
        Function<Archive, Leaderboard> on =
                first -> boards.build(Tier.of(first).retention(DAY.multipliedBy(5)), Tier.of(last));
        Leaderboard mover = on.apply(archive);
        fill(mover, 3);
        boards.keepHouseOn(3, mover);
        Leaderboard reader = on.apply(SteppedArchive.around(archive, call -> {
            if (call.equals("lookUp")) {
                boards.keepHouseOn(9, mover);
            }
        }));

        assertThat(reader.periodAt(FIRST_DAY).entry("m1").orElseThrow().rank()).isEqualTo(2);
        assertThat(boards.copiesIn(archive)).isEmpty();
    }

    @Test
    void aStreamSurvivesAMoveButNotACut() {
        Leaderboard board = boards.build(
                Tier.of(archive).retention(DAY.multipliedBy(5)), Tier.of(last).keepBest(10));
        List<Row> expected = fill(board, 2_500);
        Iterator<RankEntry> stream = board.currentPeriod().stream().iterator();
        IntStream.range(0, 1_000).forEach(i -> stream.next());

        boards.keepHouseOn(3, board);
        IntStream.range(1_000, 2_000)
                .forEach(i -> assertThat(Row.of(stream.next())).isEqualTo(expected.get(i)));

        boards.keepHouseOn(9, board);
        assertThatThrownBy(stream::next).hasMessageContaining("start again");
    }

    @Test
    void aRestoredPeriodStaysClosedIsNotSettledAgainAndIsFreedLater() {
        AtomicInteger settled = new AtomicInteger();
        Leaderboard board = boards.builder(flaky)
                .onClose("pay", settlement -> settled.incrementAndGet())
                .dropIdlePartitionsAfter(Duration.ofHours(1))
                .build(boards.store);
        Leaderboard room = board.partition("room");
        List<Row> expected = fill(room, 5);
        boards.keepHouseOn(3, board);
        assertThat(board.partitions()).isEmpty();

        room.history().restore(FIRST_DAY, DAY.multipliedBy(2));
        room.history().restore(FIRST_DAY, DAY);
        down.set(true);
        boards.keepHouseOn(4, board);
        assertThat(rows(room.periodAt(FIRST_DAY))).isEqualTo(expected);
        assertThat(room.submit(Submission.of("late", 1).at(FIRST_DAY)).rejection())
                .contains(Rejection.PERIOD_CLOSED);

        down.set(false);
        boards.keepHouseOn(6, board);
        assertThat(board.partitions()).isEmpty();
        assertThat(settled).hasValue(1);
        assertThat(rows(room.periodAt(FIRST_DAY))).isEqualTo(expected);
    }

    @Test
    void aRestoredPeriodKeepsAMemberWhoHasBeenBannedSince() {
        Leaderboard board = boards.build(flaky);
        List<Row> expected = fill(board, 5);
        boards.keepHouseOn(3, board);
        board.ban("m2");

        board.history().restore(FIRST_DAY, DAY);

        assertThat(stored(board)).hasSize(1);
        assertThat(rows(board.periodAt(FIRST_DAY))).isEqualTo(expected);
    }

    @Test
    void aRestoreThatWasCutShortIsNotShownAndIsClearedAway() {
        Leaderboard board = boards.build(flaky);
        List<Row> expected = fill(board, 5);
        boards.keepHouseOn(3, board);
        ArchiveState.change(BoardHandle.behind(board).shardSet(), "day:2025-06-01", null, ArchiveState.PARTIAL);
        Table partial = BoardHandle.behind(board)
                .board()
                .registration()
                .periodOf("day:2025-06-01")
                .orElseThrow()
                .table()
                .reopened();
        BoardHandle.behind(board)
                .shardSet()
                .writer()
                .applyAll(List.of(
                        new Write(Write.Kind.COPY, "m2".getBytes(UTF_8), new long[] {1}, 0, null, List.of(partial), 0)))
                .join();

        assertThatThrownBy(() -> board.history().restore(day(1), DAY)).hasMessageContaining("no archive has");
        assertThat(rows(board.periodAt(FIRST_DAY))).isEqualTo(expected);
        board.housekeeping().run();
        assertThat(stored(board)).isEmpty();
    }

    @Test
    void eachViewThatEndsIsArchivedByItself() {
        Reset weekly = Reset.weekly(ZoneOffset.UTC);
        Leaderboard board = boards.builder(flaky)
                .resets(Reset.daily(ZoneOffset.UTC), weekly, Reset.never())
                .build(boards.store);
        for (int day = 1; day < 3; day++) {
            boards.clock.set(day(day));
            board.submit("ann", 10);
        }

        boards.keepHouseOn(30, board);

        assertThat(stored(board)).containsExactly("all");
        assertThat(board.history().entries("ann", day(0), day(30)))
                .extracting(found -> found.entry().score().longValue())
                .containsExactly(10L, 10L);
        assertThat(board.view(weekly).history().entries("ann", day(0), day(30)))
                .extracting(found -> found.entry().score().longValue())
                .containsExactly(20L);
    }

    @Test
    void badSettingsAndRangesAreRefused() {
        assertThatThrownBy(() -> boards.builder(flaky, Tier.of(last)))
                .hasMessageContaining("longer than the one before");
        assertThatThrownBy(() -> boards.builder(flaky.retention(DAY), flaky)).hasMessageContaining("given twice");
        assertThatThrownBy(() -> boards.build(flaky.retention(DAY))).hasMessageContaining("longer than the store");
        assertThatThrownBy(() -> boards.builder(flaky).resets(Reset.never()).build(boards.store))
                .hasMessageContaining("periods end");
        History history = boards.build(flaky).history();
        assertThatThrownBy(() -> history.entries("ann", day(1), day(0))).hasMessageContaining("must not be after");
        assertThatThrownBy(() -> history.entries("ann", day(0), day(20_000)))
                .hasMessageContaining("at most 10000 periods");
        assertThatThrownBy(() -> history.top(10_000, day(0), day(30))).hasMessageContaining("100000");
        assertThatThrownBy(() -> history.entries("", day(0), day(1))).hasMessageContaining("empty");
    }

    @Test
    void aPeriodStaysInTheStoreIfTheArchiveLosesItsMetadata() {
        try (DailyBoards own = new DailyBoards()) {
            MemoryArchive real = new MemoryArchive();
            Archive forgetful = SteppedArchive.around(real, step -> {
                if (step.equals("metadata")) {
                    own.copiesIn(real).forEach(draft -> real.writeMetadata(draft, Collections.emptyIterator()));
                }
            });
            Leaderboard board = own.builder(Tier.of(forgetful)).keepMetadata().build(own.store);
            board.submit(Submission.of("ann", 1).metadata("red car"));

            assertThatThrownBy(() -> own.keepHouseOn(3, board)).hasMessageContaining("did not give back");
            assertThat(DailyBoards.stored(board)).hasSize(1);
        }
    }
}
