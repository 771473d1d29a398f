package io.leaderboard.testkit.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.leaderboard.Aggregation;
import io.leaderboard.BoardChange;
import io.leaderboard.BoardCopy;
import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardBuilder;
import io.leaderboard.LeaderboardException;
import io.leaderboard.LoggedSubmission;
import io.leaderboard.Submission;
import io.leaderboard.testkit.Backups;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What a member's log of submissions holds, and for how long. */
abstract class SubmissionLogContract extends Topic {
    private static final Duration MONTH = Duration.ofDays(30);

    SubmissionLogContract(StoreContract contract) {
        super(contract);
    }

    private LeaderboardBuilder logging() {
        return define().keepSubmissions(MONTH);
    }

    private static List<String> ids(Leaderboard board, String member) {
        return board.submissions(member).stream().map(LoggedSubmission::id).toList();
    }

    @Test
    void theLogHasAcceptedWritesAndCorrectionsNewestFirst() {
        Leaderboard board =
                build(logging().aggregation(Aggregation.BEST).decimals(1).keepMetadata());
        board.submit(event("ann", 9, 1).id("first").metadata("red"));
        board.submit(event("ann", 9, 1).id("first"));
        clock.advance(Duration.ofSeconds(1));
        board.submit(event("ann", 3, 2));
        board.submit(Submission.of("ann", 1).at(NOW.plus(MONTH)));
        board.set(event("ann", 5, 3));
        board.remove("ann");
        board.remove("ann");
        board.partition("room").submit("ann", 7);

        List<LoggedSubmission> log = board.submissions("ann");

        assertThat(log)
                .extracting(entry -> entry.kind() + " " + entry.values() + " "
                        + entry.metadata().orElse("-"))
                .containsExactly("REMOVE [] -", "SET [5.0] -", "SUBMIT [3.0] -", "SUBMIT [9.0] red");
        assertThat(log).extracting(LoggedSubmission::time).containsExactly(NOW.plusSeconds(1), at(3), at(2), at(1));
        assertThat(log.get(3).receivedAt()).isEqualTo(NOW);
        assertThat(ids(board, "ann")).doesNotHaveDuplicates().endsWith("first");
        assertThat(board.async().submissions("ann").toCompletableFuture().join())
                .isEqualTo(log);
        assertThat(board.partition("room").submissions("ann")).hasSize(1);
        assertThat(board.partition("empty").submissions("ann")).isEmpty();
        assertThat(board.submissions("bob")).isEmpty();
    }

    @Test
    void decayingPointsAreShownAsTheyWereGiven() {
        assumeTrue(isExact());
        Leaderboard board = build(logging().halfLife(Duration.ofHours(1)));
        board.submit(event("ann", Long.MAX_VALUE / 3, 0));

        assertThat(board.submissions("ann").get(0).values()).containsExactly(BigDecimal.valueOf(Long.MAX_VALUE / 3));
    }

    @Test
    void entriesRunOutAndHousekeepingFreesThem() {
        Leaderboard board = build(logging());
        board.submitAll(IntStream.range(0, 150)
                .mapToObj(i -> Submission.of("m" + i, 1).id("old"))
                .toList());
        clock.advance(Duration.ofDays(20));
        board.submit(Submission.of("m1", 2).id("new"));
        clock.advance(Duration.ofDays(11));

        assertThat(ids(board, "m1")).containsExactly("new");
        assertThatExceptionOfType(LeaderboardException.class)
                .isThrownBy(() -> board.revoke("m1", "old"))
                .withMessageContaining("goes back to " + NOW.plus(Duration.ofDays(20)));
        assertThatExceptionOfType(LeaderboardException.class)
                .isThrownBy(() -> board.revoke("m2", "old"))
                .withMessageContaining("no entry since " + NOW.plus(Duration.ofDays(1)));

        board.housekeeping().run();
        clock.set(NOW);
        assertThat(IntStream.range(0, 150).mapToObj(i -> ids(board, "m" + i)).flatMap(List::stream))
                .containsExactly("new");
    }

    @Test
    void aLogKeepsItsLastThousandEntriesOrFewerLargeOnes() {
        Leaderboard board = build(logging().keepMetadata());
        board.submitAll(IntStream.range(0, 1_100)
                .mapToObj(i -> Submission.of("ann", 1).id("e" + i))
                .toList());
        board.submitAll(IntStream.range(0, 200)
                .mapToObj(i -> Submission.of("bob", 1).id("e" + i).metadata("x".repeat(2_048)))
                .toList());

        assertThat(ids(board, "ann")).hasSize(1_000).startsWith("e1099").endsWith("e100");
        assertThat(ids(board, "bob")).hasSizeBetween(60, 64).startsWith("e199");
        assertThat(board.revoke("ann", "e100")).isTrue();
        assertThat(score(board, "ann")).isEqualTo(1_099);
        assertThat(ids(board, "ann")).hasSize(1_000);
    }

    @Test
    void aChangeSwitchesTheLogOnForEveryHandle() {
        Leaderboard board = build(define("race").aggregation(Aggregation.BEST));
        Leaderboard writer = build(define("race").aggregation(Aggregation.BEST));
        Leaderboard reader = build(define("race").aggregation(Aggregation.BEST));
        board.submit(event("ann", 500, 0));
        assertThatIllegalStateException()
                .isThrownBy(() -> board.revoke("ann", "any"))
                .withMessageContaining("keepSubmissions");

        BoardChange.of(board).keepSubmissions(MONTH).run();
        writer.submit(event("ann", 77_777, 1).id("bogus"));

        assertThat(ids(reader, "ann")).containsExactly("bogus");
        assertThat(reader.revoke("ann", "bogus")).isTrue();
        assertThat(score(reader, "ann")).isEqualTo(500);
        assertThat(reader.settings()).containsEntry("keepSubmissions", "PT720H");
    }

    @Test
    void anErasureRemovesTheLogAndAReplacementAddsNothingToIt() {
        Leaderboard board = build(logging().shards(2));
        Leaderboard room = board.partition("room");
        List.of(board, room).forEach(each -> List.of("ann", "bob").forEach(member -> each.submit(member, 1)));
        room.currentPeriod().close();
        board.replaceWith(Stream.of(Submission.of("ann", 5), Submission.of("bob", 5)));

        assertThat(board.erase(List.of("ann")).isComplete()).isTrue();

        assertThat(board.submissions("ann")).isEmpty();
        assertThat(room.submissions("ann")).isEmpty();
        assertThat(board.submissions("bob")).hasSize(1);
    }

    @Test
    void aSplitACopyAndABackupTakeTheLogsAlong() {
        Leaderboard board = build(logging());
        board.submitAll(IntStream.range(0, 1_200)
                .mapToObj(i -> Submission.of("m" + i % 150, i).id("e" + i))
                .toList());
        board.revoke("m7", "e157");
        List<LoggedSubmission> log = board.submissions("m7");
        Leaderboard copied = build(logging().shards(3));
        Leaderboard restored = build(logging().shards(2));

        BoardChange.of(board).shards(4).run();
        assertThat(BoardCopy.from(board).to(copied).verify()).isNotEmpty();
        BoardCopy.from(board).to(copied).run();
        Backups.restore(Backups.of(board), restored);

        assertThat(BoardCopy.from(board).to(copied).verify()).isEmpty();
        for (Leaderboard each : List.of(board, copied, restored)) {
            assertThat(each.submissions("m7")).isEqualTo(log);
            assertThat(IntStream.range(0, 150)
                            .map(i -> each.submissions("m" + i).size()))
                    .containsOnly(8);
            assertThat(each.revoke("m7", "e157")).isFalse();
            assertThat(each.revoke("m7", "e7")).isTrue();
            assertThat(score(each, "m7")).isEqualTo(307 + 457 + 607 + 757 + 907 + 1_057);
        }
    }

    @Test
    void aBackupWithLogsNeedsATargetThatKeepsThem() {
        Leaderboard board = build(logging());
        board.submit("ann", 1);

        assertThatIllegalArgumentException()
                .isThrownBy(() -> Backups.restore(Backups.of(board), board()))
                .withMessageContaining("keepSubmissions");
    }

    @Test
    void whatHappensToLogsDuringASplitReachesTheNewShards() {
        LeaderboardBuilder definition = logging();
        Leaderboard board = build(definition);
        Leaderboard other = build(definition);
        List<String> members = IntStream.range(0, 8).mapToObj(i -> "m" + i).toList();
        board.submit(Submission.of("idle", 1).id("old"));
        members.forEach(member -> board.submit(Submission.of(member, 1).id("old")));
        clock.advance(Duration.ofDays(20));
        members.forEach(member -> board.submit(Submission.of(member, 900).id("bogus")));
        AtomicBoolean isDue = new AtomicBoolean(true);

        BoardChange.of(board)
                .shards(4)
                .onProgress(progress -> {
                    if (progress.done() > 0 && isDue.getAndSet(false)) {
                        members.forEach(
                                member -> other.submit(Submission.of(member, 20).id("new")));
                        members.forEach(member -> other.revoke(member, "bogus"));
                        clock.advance(Duration.ofDays(11));
                        other.housekeeping().run();
                    }
                })
                .run();

        clock.set(NOW);
        assertThat(ids(board, "idle")).isEmpty();
        for (String member : members) {
            assertThat(ids(board, member)).containsExactly("new", "bogus");
            assertThat(board.revoke(member, "new")).isTrue();
            assertThat(score(board, member)).isOne();
        }
    }
}
