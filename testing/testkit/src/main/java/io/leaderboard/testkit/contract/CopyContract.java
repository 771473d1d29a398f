package io.leaderboard.testkit.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.leaderboard.BoardCopy;
import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardBuilder;
import io.leaderboard.LeaderboardException;
import io.leaderboard.Progress;
import io.leaderboard.Reset;
import io.leaderboard.ScoreEncoding;
import io.leaderboard.SortOrder;
import io.leaderboard.Submission;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Copying a board into another shard count or encoding, and verifying the copy. */
abstract class CopyContract extends Topic {
    CopyContract(StoreContract contract) {
        super(contract);
    }

    @Test
    void aCopyKeepsScoresTimesAndBansAndReportsProgress() {
        for (ScoreEncoding encoding : ScoreEncoding.values()) {
            Leaderboard source = build(define().shards(2));
            source.submitAll(IntStream.range(0, 2_100)
                    .mapToObj(i -> event("m" + i, i % 50 - 20, i))
                    .toList());
            source.ban("cheat");
            Leaderboard target = build(define().encoding(encoding).shards(7));
            List<Long> reported = new ArrayList<>();
            BoardCopy copy = BoardCopy.from(source).to(target).onProgress(progress -> reported.add(progress.done()));

            Progress end = copy.run();
            assertThat(List.of(end.done(), end.total(), end.skipped())).containsExactly(2_100L, 2_100L, 0L);
            assertThat(reported).containsExactly(1_000L, 2_000L, 2_100L);
            assertThat(target.stream().toList()).isEqualTo(source.stream().toList());
            assertThat(target.isBanned("cheat")).isTrue();
            assertThat(copy.verify()).isEmpty();
        }
    }

    static void cutShortAfter(int members, BoardCopy copy) {
        assertThatThrownBy(copy.onProgress(progress -> {
                    if (progress.done() >= members) {
                        throw new IllegalStateException("stop");
                    }
                })::run)
                .hasMessage("stop");
    }

    @Test
    void aCopyThatWasCutShortIsFinishedByRunningItAgain() {
        Leaderboard source = filled(define(), 1_200);
        Leaderboard target = build(define().shards(3));
        BoardCopy copy = BoardCopy.from(source).to(target);
        cutShortAfter(1_000, copy);

        assertThat(copy.run().skipped()).isEqualTo(1_000);
        assertThat(target.stream().toList()).isEqualTo(source.stream().toList());
    }

    @Test
    void aCopyThatWasCutShortIsRefusedOnceItsSourceHasChanged() {
        List<Consumer<Leaderboard>> changes = List.of(
                source -> source.remove("m1"),
                source -> source.erase(List.of("m1")),
                source -> source.unban("eve"),
                source -> source.partition("room").delete());
        for (Consumer<Leaderboard> change : changes) {
            Leaderboard source = filled(define(), 3);
            source.partition("room").submit("ann", 1);
            source.ban("eve");
            LeaderboardBuilder definition = define();
            Leaderboard target = build(definition);
            target.submit("trial", 1);
            target.remove("trial");
            BoardCopy copy = BoardCopy.from(source).to(target);
            cutShortAfter(4, copy);
            change.accept(source);

            for (int run = 0; run < 2; run++) {
                assertThatThrownBy(copy::run)
                        .isInstanceOf(LeaderboardException.class)
                        .hasMessageContainingAll("has changed since", "delete the target");
            }

            target.delete();
            BoardCopy afresh = BoardCopy.from(source).to(build(definition));
            afresh.run();
            assertThat(afresh.verify()).isEmpty();
        }
    }

    @Test
    void aRevocationInAWindowIsAChangeToTheSource() {
        Reset window = Reset.rolling(Duration.ofHours(2), Duration.ofHours(1));
        Leaderboard source = build(define().resets(window).keepSubmissions(Duration.ofDays(1)));
        source.submit(Submission.of("ann", 77_777).id("bogus"));
        BoardCopy copy = BoardCopy.from(source).to(build(define().resets(window)));
        cutShortAfter(1, copy);
        clock.advance(Duration.ofSeconds(1));
        source.revoke("ann", "bogus");

        assertThatThrownBy(copy::run).hasMessageContaining("has changed since");
    }

    @Test
    void aTargetWithMembersInItsPartitionsNeverHasToBeDeleted() {
        Leaderboard board = board();
        Leaderboard room = board.partition("room");
        room.submit("ann", 1);
        BoardCopy copy = BoardCopy.from(room).to(board);
        cutShortAfter(1, copy);
        room.submit("bob", 2);

        copy.run();

        assertThat(board.stream().toList()).hasSize(2).isEqualTo(room.stream().toList());
    }

    @Test
    void aCopyFailsIfItsSourceChangesMeanwhile() {
        List<Consumer<Leaderboard>> changes = List.of(
                source -> source.submit("m1", 5),
                source -> source.remove("m2"),
                source -> source.partition("room").submit("ann", 1),
                source -> source.partition("hall").submit("ann", 1));
        for (Consumer<Leaderboard> change : changes) {
            Leaderboard source = filled(define(), 3);
            source.partition("room").submit("ann", 1);
            BoardCopy copy = BoardCopy.from(source).to(build(define()));

            assertThatThrownBy(copy.onProgress(progress -> change.accept(source))::run)
                    .isInstanceOf(LeaderboardException.class)
                    .hasMessageContaining("changed while it was copied");
        }
    }

    @Test
    void aCopyFailsIfAMemberIsErasedSuspendedOrUnbannedMeanwhile() {
        List<Consumer<Leaderboard>> changes = List.of(
                source -> source.erase(List.of("ann")), source -> source.suspend("ann"), source -> source.unban("eve"));
        Reset window = Reset.rolling(Duration.ofHours(2), Duration.ofHours(1));
        for (Consumer<Leaderboard> change : changes) {
            Leaderboard source = build(define().resets(window));
            source.partition("room").submit("ann", 1);
            source.ban("eve");
            BoardCopy copy = BoardCopy.from(source).to(build(define().resets(window)));

            assertThatThrownBy(copy.onProgress(progress -> change.accept(source))::run)
                    .hasMessageContaining("changed while it was copied");
        }
    }

    @Test
    void aReaderMayStartDuringACopy() {
        LeaderboardBuilder definition = define();
        Leaderboard source = filled(definition, 3);
        BoardCopy copy = BoardCopy.from(source).to(build(define()));

        copy.onProgress(progress -> {
                    clock.advance(Duration.ofSeconds(1));
                    assertThat(build(definition).size()).isEqualTo(3);
                })
                .run();

        assertThat(copy.verify()).isEmpty();
    }

    @Test
    void aCopyWithinABoardIsNoChangeToItsSource() {
        Leaderboard board = filled(define(), 3);
        board.suspend("m1");
        board.ban("m2");
        Leaderboard room = board.partition("room");

        BoardCopy.from(board).to(room).run();
        board.reinstate("m1");

        assertThat(room.stream().toList()).hasSize(2).isEqualTo(board.stream().toList());
    }

    @Test
    void aWindowMayMoveOnDuringItsCopyButTakeNoWrite() {
        Reset window = Reset.rolling(Duration.ofHours(2), Duration.ofHours(1));
        Leaderboard source = build(define().resets(window));
        source.submit("early", 7);
        BoardCopy spoiled = BoardCopy.from(source).to(build(define().resets(window)));
        Leaderboard target = build(define().resets(window));
        BoardCopy copy = BoardCopy.from(source).to(target);

        assertThatThrownBy(spoiled.onProgress(progress -> {
                    clock.advance(Duration.ofHours(1));
                    source.submit("late", 5);
                })::run)
                .hasMessageContaining("changed while it was copied");
        copy.onProgress(progress -> {
                    clock.set(NOW.plus(Duration.ofHours(2)));
                    assertThat(source.size()).isOne();
                })
                .run();
        assertThat(target.stream().toList())
                .hasSize(1)
                .isEqualTo(source.stream().toList());
    }

    @Test
    void largeScoresDoNotDriftOnTheWay() {
        Random random = new Random(3);
        Leaderboard source = board();
        source.submitAll(IntStream.range(0, 500)
                .mapToObj(i -> event(
                        "m" + i,
                        random.nextLong(-1_000_000_000_000L, 1_000_000_000_000L) >> random.nextInt(32),
                        random.nextInt(80_000_000)))
                .toList());
        for (ScoreEncoding encoding : ScoreEncoding.values()) {
            Leaderboard target = build(define().encoding(encoding).shards(3));
            BoardCopy copy = BoardCopy.from(source).to(target);
            copy.run();

            assertThat(copy.verify()).isEmpty();
            if (encoding == encoding()) {
                assertThat(target.stream().toList()).isEqualTo(source.stream().toList());
            }
        }
    }

    @Test
    void aCopiedSumOfZerosCarriesOnLikeTheOriginal() {
        Leaderboard source = board();
        Leaderboard target = build(define().shards(3));
        source.submit(event("ann", 0, 30));
        BoardCopy.from(source).to(target).run();
        source.submit(event("ann", 1, 10));
        target.submit(event("ann", 1, 10));

        assertThat(entry(target, "ann")).isEqualTo(entry(source, "ann"));
    }

    @Test
    void verifyNamesEachDifference() {
        Leaderboard source = filled(define(), 9);
        Leaderboard target = build(define().shards(3));
        BoardCopy copy = BoardCopy.from(source).to(target);
        copy.run();
        target.remove("m1");
        target.set(event("m2", 77, 0));
        target.set(event("m3", 7, 1));
        source.ban("cheat");

        List<String> differences = copy.verify();
        assertThat(differences).hasSize(5);
        assertThat(String.join("\n", differences)).contains("'m1'", "'m2'", "'m3'", "'cheat'", "9 members");
    }

    @Test
    void aTargetThatCannotHoldTheSourceIsRefused() {
        Leaderboard source = board();
        source.submit("ann", 1_000_000_000_000L);
        Leaderboard narrow = build(define().encoding(ScoreEncoding.PACKED).decimals(1));
        Leaderboard reversed = build(define().order(SortOrder.LOWEST_FIRST));

        assertThatThrownBy(BoardCopy.from(source).to(narrow)::run)
                .isInstanceOf(LeaderboardException.class)
                .hasMessageContaining("ann");
        assertThatThrownBy(() -> BoardCopy.from(narrow).to(source))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("decimal");
        assertThatThrownBy(() -> BoardCopy.from(source).to(reversed))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("order");
    }
}
