package io.leaderboard.testkit.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.leaderboard.BoardCopy;
import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardBuilder;
import io.leaderboard.RankEntry;
import io.leaderboard.RankStyle;
import io.leaderboard.Reset;
import io.leaderboard.Settlement;
import io.leaderboard.Submission;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Each reward is paid once, to the right member. */
abstract class RewardContract extends Topic {
    private static final Reset DAILY = Reset.daily(ZoneOffset.UTC);
    private static final Duration DAY = Duration.ofDays(1);

    private final List<String> keys = new CopyOnWriteArrayList<>();
    private final List<String> paid = new CopyOnWriteArrayList<>();

    RewardContract(StoreContract contract) {
        super(contract);
    }

    @Test
    void aFirstHandlerGetsNoPeriodFromBeforeItsTime() {
        playDays(90);
        Leaderboard board = build(paying().resets(DAILY).retention(DAY.multipliedBy(30)));
        board.submit("bob", 1);
        board.housekeeping().run();
        assertThat(paid).isEmpty();
        assertThat(board.periods()).hasSize(31);

        clock.advance(DAY);
        build(paying().resets(DAILY)).housekeeping().run();

        assertThat(paid).containsExactly("bob");
    }

    @Test
    void anOldPeriodThatIsClosedByHandIsPaidButNotThoseBeforeIt() {
        playDays(5);
        Leaderboard board = build(paying().resets(DAILY));

        board.periodAt(NOW.plus(DAY.multipliedBy(2))).close();
        board.housekeeping().run();
        board.periodAt(NOW).close();
        board.housekeeping().run();

        assertThat(keys).containsExactly("steps//day:2025-06-03/pay");
    }

    @Test
    void aCopyOwesItsHandlerWhatTheSourceDid() {
        playDays(2);
        Leaderboard source = build(paying().resets(DAILY));
        source.submit("bob", 1);
        clock.advance(DAY);
        Leaderboard target = build(define("copy").resets(DAILY).onClose("pay", this::pay));

        BoardCopy.from(source).to(target).run();
        target.housekeeping().run();

        assertThat(keys).containsExactly("copy//day:2025-06-03/pay");
    }

    @Test
    void everyMatchInARoomIsPaidUnderItsOwnKey() {
        Leaderboard room = build(paying()).partition("room");

        for (String winner : List.of("ann", "bob", "cy", "di")) {
            room.submit(winner, 1);
            room.currentPeriod().close();
            if (winner.equals("bob")) {
                room.housekeeping().run();
            }
            if (winner.equals("cy")) {
                room.async().delete().toCompletableFuture().join();
            }
            room.delete();
        }

        assertThat(paid).containsExactly("ann", "bob", "cy", "di");
        assertThat(keys).startsWith("steps/room/all/pay").doesNotHaveDuplicates();
    }

    @Test
    void aDayThatARoomPlaysTwiceHasTwoKeysAndLaterDaysKeepPlainOnes() {
        Leaderboard room = build(paying().resets(DAILY)).partition("room");
        room.submit("ann", 1);
        room.currentPeriod().close();
        room.delete();

        for (String winner : List.of("bob", "cy")) {
            room.submit(winner, 1);
            clock.advance(DAY);
            room.housekeeping().run();
        }

        assertThat(paid).containsExactly("ann", "bob", "cy");
        assertThat(keys).doesNotHaveDuplicates().endsWith("steps/room/day:2025-06-02/pay");
    }

    @Test
    void aRoomThatWasDroppedAsIdleGetsANewKey() {
        Leaderboard room = build(paying().dropIdlePartitionsAfter(DAY)).partition("room");

        for (int match = 0; match < 3; match++) {
            room.submit("ann", 1);
            room.currentPeriod().close();
            clock.advance(DAY.multipliedBy(2));
            room.housekeeping().run();
        }

        assertThat(keys).hasSize(3).doesNotHaveDuplicates();
    }

    @Test
    void everyBoardOfOneNameIsPaidUnderItsOwnKey() {
        for (String winner : List.of("ann", "bob", "cy")) {
            Leaderboard board = build(paying());
            board.partition("room").submit(winner, 1);
            board.partition("room").currentPeriod().close();
            board.delete();
        }

        assertThat(paid).containsExactly("ann", "bob", "cy");
        assertThat(keys).doesNotHaveDuplicates();
    }

    @Test
    void aDeletionSettlesADayThatHasJustEndedButNotTheRunningOne() {
        Leaderboard board = build(paying().resets(DAILY).closeAfter(DAY));
        board.submit("ann", 1);
        clock.advance(DAY);
        board.submit("bob", 1);

        board.delete();

        assertThat(paid).containsExactly("ann");
    }

    @Test
    void aDeletionThatCannotSettleIsRefused() {
        AtomicBoolean bankIsClosed = new AtomicBoolean(true);
        Leaderboard board = build(define("steps").onClose("pay", settlement -> {
            if (bankIsClosed.get()) {
                throw new IllegalStateException("the bank is closed");
            }
            pay(settlement);
        }));
        Leaderboard room = board.partition("room");
        room.submit("ann", 1);
        room.currentPeriod().close();

        assertThatThrownBy(room::delete).hasMessageContainingAll("not deleted", "'pay'", "the bank is closed");
        assertThatThrownBy(build(define("steps"))::delete).hasMessageContainingAll("'room'", "forgetHandler");
        bankIsClosed.set(false);
        room.delete();

        assertThat(paid).containsExactly("ann");
    }

    @Test
    void aHandlerCanDeleteWhatItSettles() {
        Leaderboard plain = build(define("steps"));
        Leaderboard board = build(define("steps").onClose("pay", settlement -> {
            pay(settlement);
            plain.partition(settlement.partition().orElseThrow()).delete();
        }));

        for (int match = 0; match < 2; match++) {
            board.partition("room").submit("ann", 1);
            board.partition("room").currentPeriod().close();
            board.housekeeping().run();
        }

        assertThat(keys).hasSize(2).doesNotHaveDuplicates();
        assertThat(board.partitions()).isEmpty();
    }

    @Test
    void aHandlerThatDeletesItsRoomLeavesNothingUnpaid() {
        List<Leaderboard> built = new ArrayList<>();
        Leaderboard board = build(define("steps")
                .resets(DAILY)
                .onClose("pay", settlement -> {
                    pay(settlement);
                    built.get(0).partition("room").delete();
                })
                .onClose("mail", this::pay));
        built.add(board);
        for (String winner : List.of("ann", "bob")) {
            board.partition("room").submit(winner, 1);
            clock.advance(DAY);
        }

        board.housekeeping().run();

        assertThat(paid).containsExactlyInAnyOrder("ann", "bob", "ann", "bob");
        assertThat(keys).doesNotHaveDuplicates();
        assertThat(board.partitions()).isEmpty();
    }

    @Test
    void aRoomThatIsDeletedDuringTheGraceDoesNotShareItsKeyWithALateWrite() {
        Leaderboard room = build(paying().resets(DAILY)).partition("room");
        room.submit("ann", 500);
        clock.advance(Duration.ofHours(12).plusSeconds(10));
        room.delete();
        room.submit(Submission.of("bob", 1).at(NOW));
        clock.advance(DAY);

        room.housekeeping().run();

        assertThat(keys).hasSize(2).doesNotHaveDuplicates();
    }

    @Test
    void winnersAreCountedFromTheTopAfterACheckpoint() {
        assertThat(paidAroundAFailure((all, pay) -> all.limit(3).forEach(pay))).containsExactly("m1", "m2", "m3");
        assertThat(paidAroundAFailure((all, pay) -> all.filter(entry -> entry.rank() != 2)
                        .skip(1)
                        .limit(4)
                        .toList()
                        .forEach(pay)))
                .containsExactly("m3", "m4", "m5", "m6");
        assertThat(paidAroundAFailure(
                        (all, pay) -> all.peek(pay).mapToLong(RankEntry::rank).forEach(rank -> {})))
                .hasSize(10)
                .doesNotHaveDuplicates();
    }

    @Test
    void aLimitThatCannotCountFromTheTopIsRefused() {
        assertThatThrownBy(() -> paidAroundAFailure(
                        (all, pay) -> all.map(List::of).limit(3).forEach(one -> pay.accept(one.get(0)))))
                .hasMessageContaining("limit would count from there");
    }

    /** The third payment fails once. Each one is followed by a checkpoint. */
    private List<String> paidAroundAFailure(BiConsumer<Stream<RankEntry>, Consumer<RankEntry>> handler) {
        List<String> members = new ArrayList<>();
        AtomicBoolean failed = new AtomicBoolean();
        Leaderboard board = filled(
                define().rankStyle(RankStyle.COMPETITION)
                        .onClose(
                                "pay",
                                settlement -> handler.accept(settlement.standings(), entry -> {
                                    if (members.size() == 2 && !failed.getAndSet(true)) {
                                        throw new IllegalStateException("the bank is closed");
                                    }
                                    members.add(entry.member());
                                    settlement.checkpoint(entry);
                                })),
                10);
        board.currentPeriod().close();
        assertThatThrownBy(board.housekeeping()::run).hasMessageContaining("the bank is closed");
        board.housekeeping().run();
        return members;
    }

    private void playDays(int days) {
        Leaderboard board = build(define("steps").resets(DAILY));
        for (int day = 0; day < days; day++) {
            board.submit("ann", 1);
            clock.advance(DAY);
        }
    }

    private LeaderboardBuilder paying() {
        return define("steps").onClose("pay", this::pay);
    }

    private void pay(Settlement settlement) {
        keys.add(settlement.key());
        settlement.standings().forEach(entry -> paid.add(entry.member()));
    }
}
