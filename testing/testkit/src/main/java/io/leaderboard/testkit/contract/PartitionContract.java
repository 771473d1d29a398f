package io.leaderboard.testkit.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.leaderboard.AsyncLeaderboard;
import io.leaderboard.BoardDeletedException;
import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardBuilder;
import io.leaderboard.Rejection;
import io.leaderboard.Reset;
import io.leaderboard.Score;
import io.leaderboard.StoreException;
import io.leaderboard.Submission;
import io.leaderboard.SubmitResult;
import io.leaderboard.internal.spi.ShardAdmin;
import io.leaderboard.testkit.InterceptedStore;
import io.leaderboard.testkit.Threads;
import java.lang.reflect.Method;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Partitions, and how they go. */
abstract class PartitionContract extends Topic {
    private static final Duration HOUR = Duration.ofHours(1);

    PartitionContract(StoreContract contract) {
        super(contract);
    }

    @Test
    void eachHasItsOwnMembersWhateverItsName() {
        Leaderboard board = build(define().shards(2));
        List<String> names = List.of("a", "a/b", "a b", "{a}", "a:0", "é\u0000", "A");
        names.forEach(name -> board.partition(name).submit(name, 1));
        board.partition("a").ban("a/b");

        assertThat(board.partition("unwritten").size()).isZero();
        assertThat(board.partitions()).containsExactlyInAnyOrderElementsOf(names);
        names.forEach(name -> assertThat(members(board.partition(name))).containsExactly(name));
        assertThat(board.size()).isZero();
        assertThat(board.partition("a").partitionName()).contains("a");
        assertThatIllegalStateException().isThrownBy(() -> board.partition("a").partition("b"));
        assertThatIllegalArgumentException().isThrownBy(() -> board.partition(""));
    }

    @Test
    void aDroppedOneStartsAfreshButADeletedBoardsDoesNot() {
        Leaderboard board = build(define().shards(2));
        Leaderboard room = board.partition("room");
        room.submit("ann", 5);
        room.currentPeriod().close();
        room.delete();
        assertThat(board.partitions()).isEmpty();
        assertThat(room.size()).isZero();
        assertThat(room.submit("ann", 1).score()).contains(Score.of(1));

        board.delete();
        assertThatExceptionOfType(BoardDeletedException.class).isThrownBy(() -> room.submit("ann", 1));
        assertThatExceptionOfType(BoardDeletedException.class).isThrownBy(room::size);
    }

    @Test
    void idleOnesGoAndWorkersShareThem() {
        Leaderboard board = build(define().shards(2).dropIdlePartitionsAfter(HOUR));
        IntStream.range(0, 300).forEach(i -> board.partition("room" + i).submit("ann", 1));
        board.submit("ann", 1);
        clock.advance(HOUR.minusMillis(1));
        board.partition("room7").submit("bob", 1);
        board.housekeeping().run();
        assertThat(board.partitions()).hasSize(300);

        clock.advance(Duration.ofMillis(1));
        board.housekeeping().run(0, 2);
        assertThat(board.partitions().count()).isBetween(100L, 200L);
        board.housekeeping().run(1, 2);
        assertThat(board.partitions()).containsExactly("room7");
        assertThat(board.partition("room7").size()).isEqualTo(2);
        assertThat(board.size()).isOne();
    }

    @Test
    void aWriteThatRacesTheDropIsKept() {
        Leaderboard board = build(define().shards(3).dropIdlePartitionsAfter(HOUR));
        Leaderboard room = board.partition("room");
        for (int round = 0; round < 60; round++) {
            room.submitAll(Stream.of("a", "b", "c", "d")
                    .map(member -> Submission.of(member, 1))
                    .toList());
            clock.advance(HOUR);
            String member = "late" + round;
            Threads.run(3, thread -> {
                if (thread == 2) {
                    room.submit(member, 1);
                } else {
                    board.housekeeping().run();
                }
            });
            assertThat(members(room)).contains(member);
            assertThat(room.among(List.of("a", "b", "c", "d")).size()).isIn(0L, 4L);
            assertThat(board.partitions()).containsExactly("room");
        }
    }

    @Test
    void rivalDeletionsLeaveNothing() {
        Leaderboard board = build(define().shards(3));
        for (int round = 0; round < 50; round++) {
            Leaderboard room = board.partition("room" + round);
            room.submitAll(Stream.of("a", "b", "c", "d")
                    .map(member -> Submission.of(member, 1))
                    .toList());
            Threads.run(3, thread -> room.delete());
            assertThat(room.size()).isZero();
        }
        assertThat(board.partitions()).isEmpty();
    }

    @Test
    void oneThatClosedEarlyIsSettledOnceAndStaysClosed() {
        List<String> settled = new ArrayList<>();

        Leaderboard board = build(define("rooms")
                .resets(Reset.daily(ZoneOffset.UTC))
                .dropIdlePartitionsAfter(HOUR)
                .onClose("pay", settlement -> settled.add(settlement.partition().orElseThrow())));
        board.partition("a").submit("ann", 1);
        board.partition("a").currentPeriod().close();
        for (int hour = 0; hour < 3; hour++) {
            clock.advance(HOUR);
            board.housekeeping().run();
        }

        assertThat(settled).containsExactly("a");
        assertThat(board.partition("a").submit("bob", 9).rejection()).contains(Rejection.PERIOD_CLOSED);
        clock.advance(Duration.ofDays(1));
        board.housekeeping().run();
        assertThat(board.partitions()).isEmpty();
    }

    @Test
    void anIdleMatchThatClosesDuringARunIsStillSettled() {
        List<String> settled = new ArrayList<>();
        Leaderboard closer = build(define("matches"));
        Leaderboard board =
                build(define("matches").dropIdlePartitionsAfter(HOUR).onClose("pay", settlement -> {
                    String room = settlement.partition().orElseThrow();
                    settled.add(room);
                    closer.partition("b").currentPeriod().close();
                    closer.partition(room).delete();
                }));
        Stream.of("a", "b").forEach(room -> board.partition(room).submit("ann", 1));
        board.partition("a").currentPeriod().close();
        clock.advance(HOUR);
        board.housekeeping().run();
        board.housekeeping().run();

        assertThat(settled).containsExactly("a", "b");
        assertThat(board.partitions()).isEmpty();
    }

    @Test
    void asyncWritesFinishTheDropsThatTheyMeetAndKeepTheirOrder() {
        @SuppressWarnings("NullAway") // The call only names the operation.
        Method drop = InterceptedStore.operation(ShardAdmin.class, admin -> admin.drop(null, "", List.of()));
        LeaderboardBuilder definition = define("rooms");
        Leaderboard cutShort = definition.build(new InterceptedStore(
                store(),
                (operation, arguments, real) -> operation.equals(drop)
                        ? CompletableFuture.failedFuture(new StoreException(StoreException.Reason.CLOSED, "died"))
                        : real.get()));
        List<String> rooms = List.of("a", "b", "c");
        for (String room : rooms) {
            cutShort.partition(room).submit("old", 1);
            assertThatThrownBy(cutShort.partition(room)::delete).hasMessageContainingAll("died", "call delete again");
        }

        Leaderboard board = build(definition);
        List<CompletableFuture<SubmitResult>> writes = new ArrayList<>();
        for (String room : rooms) {
            AsyncLeaderboard async = board.partition(room).async();
            IntStream.range(0, 3).forEach(i -> writes.add(async.submit("ann", 1).toCompletableFuture()));
        }

        for (int i = 0; i < writes.size(); i++) {
            assertThat(writes.get(i).join().score().orElseThrow().longValue()).isEqualTo(i % 3 + 1);
        }
        assertThat(rooms).allMatch(room -> board.partition(room).size() == 1);
    }
}
