package io.leaderboard.testkit.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.leaderboard.AsyncLeaderboard;
import io.leaderboard.BoardChange;
import io.leaderboard.BoardCopy;
import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardBuilder;
import io.leaderboard.Outcome;
import io.leaderboard.RankStyle;
import io.leaderboard.Rejection;
import io.leaderboard.Reset;
import io.leaderboard.Score;
import io.leaderboard.Submission;
import io.leaderboard.SubmitResult;
import io.leaderboard.testkit.Await;
import io.leaderboard.testkit.Threads;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Removing, banning and unbanning. */
abstract class ModerationContract extends Topic {
    private static final Reset DAILY = Reset.daily(ZoneOffset.UTC);

    ModerationContract(StoreContract contract) {
        super(contract);
    }

    @Test
    void aRemovedMemberStartsFromNothing() {
        Leaderboard board = filled(define().shards(7), 3);

        assertThat(board.remove("m1")).isTrue();
        assertThat(board.remove("m1")).isFalse();
        assertThat(entry(board, "m2").rank()).isOne();
        assertThat(board.submit("m1", 1).score()).contains(Score.of(1));
    }

    @Test
    void aBannedMemberLeavesEveryRankingAndStaysOut() {
        Leaderboard board = filled(define("arena").shards(7), 3);
        assertThat(board.ban("m1")).isTrue();
        assertThat(board.ban("m1")).isFalse();
        Leaderboard other = build(define("arena").shards(7));

        assertThat(other.isBanned("m1")).isTrue();
        assertThat(other.isBanned("m2")).isFalse();
        assertThat(other.remove("m1")).isFalse();
        assertThat(other.submit("m1", 9).rejection()).contains(Rejection.BANNED);
        assertThat(other.set("m1", 9).rejection()).contains(Rejection.BANNED);
        assertThat(members(other)).containsExactly("m2", "m3");
        assertThat(members(other.among(List.of("m1", "m3")))).containsExactly("m3");
        assertThat(other.entry("m1")).isEmpty();
        assertThat(other.countByScore(0, 99)).isEqualTo(2);
    }

    @Test
    void unbanDoesNotBringTheOldScoreBack() {
        Leaderboard board = filled(define(), 3);
        board.ban("m1");

        assertThat(board.unban("m1")).isTrue();
        assertThat(board.unban("m1")).isFalse();
        assertThat(board.entry("m1")).isEmpty();
        assertThat(board.submit("m1", 1).score()).contains(Score.of(1));
    }

    @Test
    void aBoardCanBeEmptiedAndFilledAgain() {
        Leaderboard board = filled(define().rankStyle(RankStyle.DENSE), 2);
        board.remove("m1");
        board.ban("m2");
        assertThat(board.top(5).entries()).isEmpty();

        board.submit("ann", 0);
        assertThat(entry(board, "ann").rank()).isOne();
    }

    @Test
    void aBanOnTheBoardHoldsInEveryPartitionForEveryHandleUntilItIsLifted() {
        LeaderboardBuilder definition = define().shards(3).resets(DAILY, Reset.never());
        Leaderboard board = build(definition);
        Leaderboard other = definition.build(store());
        Leaderboard room = other.partition("room");
        room.submitAll(List.of(event("eve", 40, 0), Submission.of("eve", 50), Submission.of("ann", 7)));
        assertThat(members(board.partition("room").top(5))).containsExactly("eve", "ann");

        assertThat(board.ban("eve")).isTrue();
        assertThat(other.ban("eve")).isFalse();

        assertThat(members(board.partition("room").top(5))).containsExactly("ann");
        assertThat(members(room.view(Reset.never()))).containsExactly("ann");
        assertThat(room.periodAt(at(0)).size()).isZero();
        List<Leaderboard> all = List.of(
                other,
                room,
                other.partition("new"),
                definition.build(store()).partition("room"),
                definition.build(store()).partition("newer"));
        for (Leaderboard each : all) {
            assertThat(each.isBanned("eve")).isTrue();
            assertThat(each.submit("eve", 1).rejection()).contains(Rejection.BANNED);
        }
        assertThat(room.unban("eve")).isFalse();
        assertThat(room.submit("eve", 1).rejection()).contains(Rejection.BANNED);

        assertThat(board.unban("eve")).isTrue();
        assertThat(board.unban("eve")).isFalse();
        for (Leaderboard each : all) {
            assertThat(each.isBanned("eve")).isFalse();
            assertThat(each.submit("eve", 1).outcome()).isEqualTo(Outcome.APPLIED);
        }
        assertThat(score(room, "eve")).isEqualTo(2);
    }

    @Test
    void aPartitionsOwnBanStaysThereAndOutlastsTheBoards() {
        Leaderboard board = board();
        Leaderboard room = board.partition("room");

        assertThat(room.ban("eve")).isTrue();
        assertThat(board.isBanned("eve")).isFalse();
        assertThat(board.partition("other").submit("eve", 1).outcome()).isEqualTo(Outcome.APPLIED);
        board.ban("eve");
        board.unban("eve");

        assertThat(room.submit("eve", 1).rejection()).contains(Rejection.BANNED);
    }

    @Test
    void bansFromBeforeAndAfterTheFirstPartitionHoldThoughTheirHandleNeverHeardOfIt() {
        LeaderboardBuilder definition = define().shards(2);
        Leaderboard moderator = build(definition);
        Leaderboard room = definition.build(store()).partition("room");
        moderator.ban("early");

        assertThat(room.submit("early", 1).rejection()).contains(Rejection.BANNED);
        room.submit("late", 1);
        assertThat(moderator.ban("late")).isTrue();

        assertThat(room.submit("late", 1).rejection()).contains(Rejection.BANNED);
        assertThat(room.size()).isZero();
    }

    @Test
    void noWriteThatRacesABanStaysInAPartition() {
        LeaderboardBuilder definition = define().shards(2);
        Leaderboard board = build(definition);
        AtomicLong counted = new AtomicLong();

        Threads.run(4, thread -> {
            Leaderboard own = definition.build(store());
            for (int i = 0;
                    thread > 0
                            && i < 20_000
                            && own.partition("room" + i % 40).submit("eve", 1).outcome() == Outcome.APPLIED;
                    i++) {
                counted.incrementAndGet();
            }
            if (thread == 0) {
                Await.until("some writes have counted", () -> counted.get() > 30);
                own.ban("eve");
            }
        });

        assertThat(board.partitions().map(board::partition)).isNotEmpty().allMatch(room -> room.size() == 0);
    }

    @Test
    void rivalBansAndUnbansLeaveTheBoardAndItsPartitionsInAgreement() {
        LeaderboardBuilder definition = define();
        Leaderboard board = build(definition);
        List<Leaderboard> rivals =
                List.of(definition.build(store()), definition.build(store()), definition.build(store()));
        board.partition("room").submit("ann", 1);

        for (int round = 0; round < 20; round++) {
            int turn = round;
            Threads.run(3, thread -> {
                if ((thread + turn) % 2 == 0) {
                    rivals.get(thread).ban("eve");
                } else {
                    rivals.get(thread).unban("eve");
                }
            });
            boolean banned = board.isBanned("eve");
            assertThat(Stream.concat(Stream.of(board), rivals.stream()))
                    .allMatch(each ->
                            each.partition("room").submit("eve", 1).rejection().isPresent() == banned);
        }
    }

    @Test
    void asyncBansKeepTheirPlaceAmongAMembersWritesToAPartition() {
        Leaderboard board = board();
        AsyncLeaderboard room = board.partition("room").async();
        board.partition("room").submit("ann", 1);

        board.async().ban("eve");
        CompletionStage<SubmitResult> refused = room.submit("eve", 1);
        board.async().unban("eve");
        CompletionStage<SubmitResult> accepted = room.submit("eve", 2);

        assertThat(refused.toCompletableFuture().join().rejection()).contains(Rejection.BANNED);
        assertThat(accepted.toCompletableFuture().join().score()).contains(Score.of(2));
    }

    @Test
    void aBanThatIsCutShortIsFinishedBeforeAPartitionIsPaid() {
        List<String> paid = new ArrayList<>();
        cutAtEachStep(
                () -> define().resets(DAILY).onClose("pay", settlement -> paid.addAll(members(settlement.period()))),
                board -> List.of(board, board.partition("room"))
                        .forEach(each -> each.submitAll(List.of(Submission.of("eve", 9), Submission.of("ann", 1)))),
                board -> board.ban("eve"),
                board -> {
                    paid.clear();
                    clock.advance(Duration.ofDays(1));
                    board.housekeeping().run();
                    boolean banned = board.isBanned("eve");
                    assertThat(paid).isEqualTo(banned ? List.of("ann", "ann") : List.of("eve", "ann", "eve", "ann"));
                    assertThat(board.partition("room")
                                    .submit("eve", 1)
                                    .rejection()
                                    .isPresent())
                            .isEqualTo(banned);
                });
    }

    @Test
    void aBanEndsASuspendedMembersScoresInEveryPartition() {
        Leaderboard board = board();
        board.partition("room").submit("eve", 5);
        board.suspend("eve");

        board.ban("eve");
        board.unban("eve");
        board.reinstate("eve");

        assertThat(board.partition("room").size()).isZero();
    }

    @Test
    void bansHoldInPartitionsAfterASplitAndInACopyButNotAfterAnErasure() {
        LeaderboardBuilder definition = define().resets(DAILY);
        Leaderboard board = build(definition);
        Leaderboard room = definition.build(store()).partition("room");
        room.submitAll(List.of(event("eve", 5, 0), Submission.of("mal", 3)));
        room.periodAt(at(0)).close();
        board.ban("eve");
        Leaderboard copy = build(define().resets(DAILY));
        copy.ban("mal");

        BoardChange.of(board).shards(4).run();
        BoardCopy.from(board).to(copy).run();

        for (Leaderboard each : List.of(room, definition.build(store()).partition("room"), copy.partition("room"))) {
            assertThat(each.submit("eve", 1).rejection()).contains(Rejection.BANNED);
            assertThat(scores(each.periodAt(at(0)))).containsExactly("eve=5");
        }
        assertThat(copy.partition("room").size()).isZero();
        board.erase(List.of("eve"));
        assertThat(room.submit("eve", 1).outcome()).isEqualTo(Outcome.APPLIED);
    }
}
