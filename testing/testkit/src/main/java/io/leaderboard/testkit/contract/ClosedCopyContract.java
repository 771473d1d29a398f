package io.leaderboard.testkit.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.leaderboard.BoardCopy;
import io.leaderboard.BoardPeriod;
import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardBuilder;
import io.leaderboard.LeaderboardException;
import io.leaderboard.Reset;
import io.leaderboard.archive.Tier;
import io.leaderboard.internal.archive.ArchiveState;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.facade.BoardHandle;
import io.leaderboard.testkit.archive.DailyBoards;
import io.leaderboard.testkit.archive.MemoryArchive;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A copy of closed, settled and archived periods is whole, and pays nobody. */
abstract class ClosedCopyContract extends Topic {
    private static final Duration DAY = Duration.ofDays(1);

    private final List<String> paid = new ArrayList<>();

    ClosedCopyContract(StoreContract contract) {
        super(contract);
    }

    private LeaderboardBuilder daily() {
        return define().resets(Reset.daily(ZoneOffset.UTC)).closeAfter(Duration.ZERO);
    }

    private LeaderboardBuilder paying(String handler, String label) {
        return daily().onClose(
                        handler,
                        settlement -> paid.add(label + " " + settlement.period().id()));
    }

    private void play(Leaderboard board, int members) {
        DailyBoards.fill(board, members);
        clock.advance(DAY);
        board.housekeeping().run();
    }

    private Leaderboard settled(int members) {
        Leaderboard source = build(paying("rewards", "source"));
        play(source, members);
        return source;
    }

    private static List<Long> sizes(Leaderboard board) {
        return board.periods().stream().map(BoardPeriod::size).toList();
    }

    @Test
    void theTargetsHousekeepingWaitsForTheCopy() {
        Leaderboard source = settled(2_500);
        Leaderboard target = build(paying("rewards", "target").shards(3));
        BoardCopy copy = BoardCopy.from(source)
                .to(target)
                .onProgress(progress -> target.housekeeping().run());

        copy.run();
        play(target, 1);

        assertThat(sizes(target)).containsExactly(2_500L, 1L);
        assertThat(paid).containsExactly("source 2025-06-01", "target 2025-06-02");
    }

    @Test
    void aCopyThatDiedHoldsTheTargetUntilItIsRunAgain() {
        Leaderboard source = build(paying("rewards", "source"));
        play(source.partition("room"), 1_200);
        Leaderboard target =
                build(paying("rewards", "target").dropIdlePartitionsAfter(DAY).retention(DAY));
        Leaderboard room = target.partition("room");
        BoardCopy copy = BoardCopy.from(source).to(target);
        assertThatThrownBy(copy.onProgress(progress -> {
                    throw new IllegalStateException("dead");
                })::run)
                .hasMessage("dead");

        clock.advance(DAY.multipliedBy(9));
        target.housekeeping().run();
        assertThatThrownBy(room.periodAt(NOW)::close).hasMessageContaining("copy");
        assertThat(sizes(room)).containsExactly(1_000L);

        copy.run();
        assertThat(copy.verify()).isEmpty();
        target.housekeeping().run();
        assertThat(sizes(room)).isEmpty();
        assertThat(paid).containsExactly("source 2025-06-01");
    }

    @Test
    void aTargetThatHasClosedWhatTheCopyNeedsIsRefusedBeforeAnyWrite() {
        Leaderboard source = build(daily());
        Leaderboard target = build(daily());
        source.ban("cheat");
        target.partition("room").currentPeriod().close();
        source.submit("ann", 1);
        play(source.partition("room"), 3);

        assertThatThrownBy(BoardCopy.from(source).to(target)::run)
                .isInstanceOf(LeaderboardException.class)
                .hasMessageContainingAll("room", "2025-06-01", "closed");

        assertThat(target.periods()).isEmpty();
        assertThat(target.isBanned("cheat")).isFalse();
        target.currentPeriod().close();
    }

    @Test
    void aTargetThatIsOwedAnEarlierPeriodOfItsOwnIsRefused() {
        Leaderboard target = build(paying("rewards", "target"));
        target.submit("bob", 1);
        clock.advance(DAY);
        Leaderboard source = settled(3);

        assertThatThrownBy(BoardCopy.from(source).to(target)::run).hasMessageContainingAll("2025-06-01", "settle");

        target.housekeeping().run();
        BoardCopy.from(source).to(target).run();
        target.housekeeping().run();
        assertThat(paid).containsExactly("source 2025-06-02", "target 2025-06-01");
    }

    @Test
    void aFinishedCopyCanBeRunAgain() {
        Leaderboard source = settled(30);
        Leaderboard target = build(paying("rewards", "target").keepBest(10));
        BoardCopy.from(source).to(target).run();

        assertThat(BoardCopy.from(source).to(target).run().skipped()).isEqualTo(30);
    }

    @Test
    void aHandlerThatOnlyTheTargetHasStartsWithWhatClosesLater() {
        Leaderboard source = settled(3);
        Leaderboard target = build(paying("renamed", "target"));

        BoardCopy.from(source).to(target).run();
        play(target, 1);

        assertThat(paid).containsExactly("source 2025-06-01", "target 2025-06-02");
    }

    @Test
    void archivedPeriodsAreCopiedAlsoOfDroppedPartitions() {
        Leaderboard source = build(paying("rewards", "source")
                .retention(DAY.multipliedBy(2))
                .dropIdlePartitionsAfter(DAY)
                .archive(Tier.of(new MemoryArchive())));
        source.partition("room").submit("ann", 1);
        for (int day = 1; day <= 5; day++) {
            play(source, day);
        }
        assertThat(DailyBoards.stored(source)).hasSize(2);
        assertThat(source.partitions()).isEmpty();
        Leaderboard target = build(paying("rewards", "target"));
        BoardCopy copy = BoardCopy.from(source).to(target);
        assertThat(String.join("\n", copy.verify())).contains("2025-06-01", "room");

        assertThat(copy.run().total()).isEqualTo(16);
        target.housekeeping().run();

        assertThat(sizes(target)).containsExactly(1L, 2L, 3L, 4L, 5L);
        assertThat(sizes(target.partition("room"))).containsExactly(1L);
        assertThat(copy.verify()).isEmpty();
        assertThat(paid).noneMatch(payment -> payment.startsWith("target"));
    }

    @Test
    void aHalfFreedPeriodIsCopiedFromItsArchive() {
        Leaderboard source = build(daily().shards(2).archive(Tier.of(new MemoryArchive())));
        play(source, 40);
        ShardSet shardSet = BoardHandle.behind(source).shardSet();
        ArchiveState.change(shardSet, "day:2025-06-01", ArchiveState.COPIED, ArchiveState.PARTIAL);
        shardSet.board()
                .backend()
                .tables()
                .dropTable(shardSet.shards().list().get(0), "day:2025-06-01")
                .join();
        Leaderboard target = build(daily());

        BoardCopy.from(source).to(target).run();

        assertThat(sizes(target)).containsExactly(40L);
    }

    @Test
    void aSourceHandleWithoutTheBoardsArchivesIsRefused() {
        Leaderboard archiving = build(daily().archive(Tier.of(new MemoryArchive())));
        Leaderboard without = build(define(archiving.name()).resets(Reset.daily(ZoneOffset.UTC)));
        BoardCopy copy = BoardCopy.from(without).to(build(daily()));

        assertThatThrownBy(copy::run).hasMessageContaining("archives");
        assertThatThrownBy(copy::verify).hasMessageContaining("archives");
    }

    @Test
    void aPeriodThatIsPurgedDuringItsCopyFailsTheCopy() {
        Leaderboard source = build(daily().retention(DAY));
        play(source, 1_200);
        BoardCopy copy = BoardCopy.from(source).to(build(daily())).onProgress(progress -> {
            clock.advance(DAY);
            source.housekeeping().run();
        });

        assertThatThrownBy(copy::run).hasMessageContaining("purged");
    }

    @Test
    void aRestoredPeriodOfADroppedPartitionIsNotPaidAgain() {
        Leaderboard source = build(paying("rewards", "source")
                .archive(Tier.of(new MemoryArchive()))
                .retention(DAY)
                .dropIdlePartitionsAfter(DAY));
        Leaderboard room = source.partition("room");
        play(room, 1);
        for (int run = 0; run < 2; run++) {
            clock.advance(DAY.multipliedBy(3));
            source.housekeeping().run();
        }
        assertThat(source.partitions()).isEmpty();
        room.history().restore(NOW, DAY.multipliedBy(5));
        source.housekeeping().run();
        Leaderboard target = build(paying("rewards", "target"));

        BoardCopy.from(source).to(target).run();
        target.housekeeping().run();

        assertThat(sizes(target.partition("room"))).containsExactly(1L);
        assertThat(paid).containsExactly("source 2025-06-01");
    }

    @Test
    void aFinishedCopyLeavesNoHoldOnAPartitionThatHasLeftTheSource() {
        Leaderboard source = build(daily());
        source.partition("room").submit("ann", 1);
        Leaderboard target = build(paying("rewards", "target"));
        // With a member of its own, the target may be filled from a source that has changed.
        target.partition("room").submit("bob", 1);
        CopyContract.cutShortAfter(0, BoardCopy.from(source).to(target));
        source.partition("room").delete();

        BoardCopy.from(source).to(target).run();
        play(target.partition("room"), 1);

        assertThat(paid).containsExactly("target 2025-06-01");
    }

    @Test
    void aCopyThatCannotBeFinishedSaysWhatToDo() {
        Leaderboard source = build(paying("rewards", "source").retention(DAY));
        play(source, 1);
        Leaderboard target = build(paying("rewards", "target"));
        CopyContract.cutShortAfter(0, BoardCopy.from(source).to(target));
        clock.advance(DAY.multipliedBy(3));
        source.housekeeping().run();

        assertThatThrownBy(BoardCopy.from(source).to(target)::run).hasMessageContaining("delete the target");
    }

    @Test
    void aPeriodThatIsPurgedBeforeItsTurnFailsTheCopy() {
        Leaderboard source = build(daily().retention(DAY));
        play(source.partition("room"), 1);
        clock.advance(DAY.multipliedBy(3));
        source.submit("bob", 1);
        BoardCopy copy = BoardCopy.from(source)
                .to(build(daily()))
                .onProgress(progress -> source.housekeeping().run());

        assertThatThrownBy(copy::run).hasMessageContainingAll("room", "purged");
    }
}
