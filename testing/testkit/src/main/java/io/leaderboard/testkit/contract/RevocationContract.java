package io.leaderboard.testkit.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.leaderboard.Aggregation;
import io.leaderboard.AsyncLeaderboard;
import io.leaderboard.BoardChange;
import io.leaderboard.BoardCopy;
import io.leaderboard.BoardPeriod;
import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardBuilder;
import io.leaderboard.LeaderboardException;
import io.leaderboard.LoggedSubmission;
import io.leaderboard.Outcome;
import io.leaderboard.Reset;
import io.leaderboard.Submission;
import io.leaderboard.SubmitResult;
import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.facade.BoardHandle;
import io.leaderboard.internal.spi.Exported;
import io.leaderboard.internal.spi.Part;
import io.leaderboard.internal.spi.Scan;
import io.leaderboard.internal.spi.Write;
import io.leaderboard.testkit.Await;
import io.leaderboard.testkit.Backups;
import io.leaderboard.testkit.InterceptedStore;
import io.leaderboard.testkit.Threads;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.List;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Revoking one submission. */
abstract class RevocationContract extends Topic {
    private static final Reset DAILY = Reset.daily(ZoneOffset.UTC);
    private static final Duration DAY = Duration.ofDays(1);
    private static final Reset WINDOW = Reset.rolling(DAY.multipliedBy(3), DAY);

    RevocationContract(StoreContract contract) {
        super(contract);
    }

    private LeaderboardBuilder logging() {
        return define().keepSubmissions(DAY.multipliedBy(30));
    }

    @Test
    void theEarlierBestReturnsEvenIfItIsOlderThanTheLog() {
        Leaderboard board = build(logging().aggregation(Aggregation.BEST).keepMetadata());
        board.submit(event("ann", 500, 0).metadata("honest"));
        List<String> before = entries(board);
        clock.advance(DAY.multipliedBy(40));
        board.housekeeping().run();
        board.submit(Submission.of("ann", 77_777).id("bogus").metadata("forged"));
        board.submit("ann", 400);

        assertThat(board.revoke("ann", "bogus")).isTrue();

        assertThat(entries(board)).isEqualTo(before);
        assertThat(board.submissions("ann"))
                .extracting(LoggedSubmission::revoked)
                .containsExactly(false, true);
        assertThat(board.revoke("ann", "bogus")).isFalse();
    }

    @Test
    void aClosedDayStaysAndItsOpenTotalIsMended() {
        assumeTrue(isExact());
        Leaderboard board =
                build(logging().aggregation(Aggregation.BEST).resets(DAILY).totals(Reset.never()));
        board.submit(Submission.of("ann", 100).id("honest"));
        board.submit(Submission.of("ann", 77_777).id("bogus"));
        BoardPeriod day = board.currentPeriod();
        day.close();
        clock.advance(DAY);
        board.submit("ann", 20);

        board.revoke("ann", "bogus");

        assertThat(score(day, "ann")).isEqualTo(77_777);
        assertThat(score(board.view(Reset.never()), "ann")).isEqualTo(120);
        board.revoke("ann", "honest");
        assertThat(score(board.view(Reset.never()), "ann")).isEqualTo(20);
    }

    @Test
    void theAttemptComesBackAndTheIdStaysCounted() {
        Leaderboard board = build(logging().maxAttempts(2, DAILY));
        Submission order = Submission.of("ann", 5).id("order");
        board.submit(order);
        board.submit("ann", 1);

        board.revoke("ann", "order");
        assertThat(board.attemptsLeft("ann")).isEqualTo(1);
        assertThat(board.submit(order).outcome()).isEqualTo(Outcome.DUPLICATE);

        board.revoke("ann", board.submissions("ann").get(0).id());
        assertThat(board.attemptsLeft("ann")).isEqualTo(2);
        assertThat(board.size()).isZero();
    }

    @Test
    void anIdThatHasCountedTwiceIsRevokedAsAWholeAndCountsNoMore() {
        Leaderboard board = build(logging().eventIdRetention(Duration.ofMillis(1)));
        Submission order = Submission.of("ann", 5).id("order");
        board.submit("ann", 1);
        board.submit(order);
        Await.until("the id has expired", () -> board.submit(order).outcome() == Outcome.APPLIED);

        assertThat(board.revoke("ann", "order")).isTrue();

        Submission other = Submission.of("bob", 1).id("other");
        board.submit(other);
        Await.until("a later id has expired", () -> board.submit(other).outcome() == Outcome.APPLIED);
        assertThat(board.submit(order).outcome()).isEqualTo(Outcome.DUPLICATE);
        assertThat(score(board, "ann")).isEqualTo(1);
    }

    @Test
    void aSuspendedMemberComesBackWithoutTheSubmission() {
        Leaderboard board = build(logging().resets(DAILY, WINDOW));
        board.submit("ann", 5);
        board.submit(Submission.of("ann", 900).id("bogus"));
        board.submit(Submission.of("eve", 900).id("bogus"));
        List.of("ann", "eve").forEach(board::suspend);

        List.of("ann", "eve").forEach(member -> board.revoke(member, "bogus"));
        assertThat(board.size()).isZero();
        List.of("ann", "eve").forEach(board::reinstate);

        assertThat(scores(board)).containsExactly("ann=5");
        assertThat(scores(board.view(WINDOW))).containsExactly("ann=5");
    }

    @Test
    void aScoreThatABanHasTakenIsNotTakenAgainAndNoneComesBack() {
        Leaderboard board = build(logging());
        board.submit(Submission.of("ann", 5).id("first"));
        board.submit(Submission.of("ann", 900).id("second"));
        board.ban("ann");

        assertThat(board.revoke("ann", "second")).isTrue();
        assertThat(board.size()).isZero();
        board.unban("ann");
        board.submit("ann", 7);
        assertThat(board.revoke("ann", "first")).isTrue();
        assertThat(scores(board)).containsExactly("ann=7");
    }

    @Test
    void whatCannotBeKnownOrHeldIsRefusedAndChangesNothing() {
        Leaderboard board = build(logging());
        long most = isExact() ? Long.MAX_VALUE : 1_000_000_000_000L;
        board.submit("ann", most);
        board.submit(Submission.of("ann", -5).id("refund"));
        board.submit("ann", 5);
        board.submit("bob", 1);
        board.remove("bob");
        board.submit(Submission.of("cat", 1).id("old"));

        assertThatExceptionOfType(LeaderboardException.class)
                .isThrownBy(() -> board.revoke("ann", "refund"))
                .withMessageContaining("more than the board holds");
        assertThatExceptionOfType(LeaderboardException.class)
                .isThrownBy(() ->
                        board.revoke("bob", board.submissions("bob").get(0).id()))
                .withMessageContaining("removal");
        board.replaceWith(Stream.of(Submission.of("cat", 40)));
        assertThatExceptionOfType(LeaderboardException.class)
                .isThrownBy(() -> board.revoke("cat", "old"))
                .withMessageContaining("replaced");
        assertThatIllegalArgumentException().isThrownBy(() -> board.revoke("ann", ""));

        assertThat(scores(board)).containsExactly("cat=40");
        assertThat(board.submissions("ann")).noneMatch(LoggedSubmission::revoked);
    }

    @Test
    void aRestoreThatCombinesScoresSealsWhatCameBeforeIt() {
        LeaderboardBuilder definition = logging().aggregation(Aggregation.BEST);
        Leaderboard lost = build(definition);
        lost.submit(Submission.of("ann", 500).id("old"));
        lost.submit(Submission.of("bob", 500).id("old"));
        byte[] backup = Backups.of(lost);
        lost.delete();
        Leaderboard board = build(definition);
        board.submit(Submission.of("ann", 900).id("between"));
        Backups.restore(backup, board);
        board.submit(Submission.of("ann", 1_000).id("new"));

        assertThat(board.submissions("ann")).extracting(LoggedSubmission::id).containsExactly("new", "between", "old");
        assertThatExceptionOfType(LeaderboardException.class)
                .isThrownBy(() -> board.revoke("ann", "between"))
                .withMessageContaining("restore");
        board.revoke("ann", "new");
        board.revoke("bob", "old");
        assertThat(scores(board)).containsExactly("ann=900");
    }

    @Test
    void revocationsAndWritesFromSeveralHandlesEachCountOnce() {
        LeaderboardBuilder definition = logging();
        List<Leaderboard> boards = List.of(build(definition), build(definition), build(definition));
        boards.get(0)
                .submitAll(IntStream.range(0, 12)
                        .mapToObj(i -> Submission.of("ann", 1_000).id("e" + i))
                        .toList());
        AtomicInteger revoked = new AtomicInteger();

        Threads.run(3, thread -> {
            for (int i = 0; i < 12; i++) {
                revoked.addAndGet(boards.get(thread).revoke("ann", "e" + i) ? 1 : 0);
                boards.get(thread).submit("ann", 1);
            }
        });

        assertThat(revoked).hasValue(12);
        assertThat(score(build(definition), "ann")).isEqualTo(36);
    }

    @Test
    void anAsyncRevocationComesAfterTheSubmissionThatWasStartedBeforeIt() {
        Leaderboard board = build(logging());
        AsyncLeaderboard room = board.partition("new").async();

        CompletionStage<SubmitResult> submitted =
                room.submit(Submission.of("ann", 5).id("order"));
        CompletionStage<Boolean> revoked = room.revoke("ann", "order");
        CompletionStage<SubmitResult> later = room.submit("ann", 1);

        assertThat(submitted.toCompletableFuture().join().outcome()).isEqualTo(Outcome.APPLIED);
        assertThat(revoked.toCompletableFuture().join()).isTrue();
        assertThat(later.toCompletableFuture().join().previousScore()).isEmpty();
    }

    @Test
    void aReplacementIsNoticedWhateverScoreItGives() {
        Leaderboard board = build(logging());
        for (String member : List.of("ann", "bob")) {
            board.submit(Submission.of(member, 5).id("first"));
            board.submit(Submission.of(member, 900).id("second"));
        }
        board.replaceWith(Stream.of(Submission.of("ann", 5), Submission.of("bob", 905)));
        board.submit(Submission.of("ann", 2).id("later"));
        board.submit(Submission.of("cat", 3).id("later"));
        Leaderboard restored = build(logging());
        Backups.restore(Backups.of(board), restored);

        for (Leaderboard each : List.of(board, restored)) {
            for (String member : List.of("ann", "bob")) {
                assertThatExceptionOfType(LeaderboardException.class)
                        .isThrownBy(() -> each.revoke(member, "first"))
                        .withMessageContaining("replaced");
            }
            each.revoke("ann", "later");
            each.revoke("cat", "later");
            assertThat(scores(each)).containsExactly("bob=905", "ann=5");
        }
    }

    @Test
    void aCopyThatBringsNoLogSealsWhatItOverwrites() {
        Leaderboard source = board();
        Leaderboard target = build(logging());
        source.submit("ann", 5);
        target.submit(Submission.of("ann", 5).id("own"));
        BoardCopy.from(source).to(target).run();

        assertThatExceptionOfType(LeaderboardException.class)
                .isThrownBy(() -> target.revoke("ann", "own"))
                .withMessageContaining("copy");
        assertThat(scores(target)).containsExactly("ann=5");
    }

    @Test
    void aRevocationDuringABackupIsInItsScoresIfItIsInItsLog() {
        Leaderboard board = build(logging().resets(DAILY, WINDOW));
        board.submit(Submission.of("ann", 5).id("honest"));
        board.submit(Submission.of("ann", 900).id("bogus"));
        board.submit(Submission.of("eve", 900).id("bogus"));
        byte[] backup =
                Backups.of(board, firstRows -> List.of("ann", "eve").forEach(each -> board.revoke(each, "bogus")));
        Leaderboard restored = build(logging().resets(DAILY, WINDOW));
        Backups.restore(backup, restored);

        List.of("ann", "eve").forEach(member -> restored.revoke(member, "bogus"));

        assertThat(scores(restored)).containsExactly("ann=5");
        assertThat(scores(restored.view(WINDOW))).containsExactly("ann=5");
        assertThat(restored.revoke("ann", "honest")).isTrue();
        assertThat(restored.size()).isZero();
    }

    @Test
    void attemptsThatAreCountedNoMoreDoNotStopARevocation() {
        Leaderboard board = build(logging().maxAttempts(3, DAILY));
        board.submit("ann", 1);
        board.submit(Submission.of("ann", 900).id("bogus"));
        Leaderboard unlimited = build(logging());
        BoardCopy.from(board).to(unlimited).run();
        BoardChange.of(board).maxAttempts(3, Reset.never()).run();
        board.submit("ann", 0);

        for (Leaderboard each : List.of(board, unlimited)) {
            assertThat(each.revoke("ann", "bogus")).isTrue();
            assertThat(scores(each)).containsExactly("ann=1");
        }
        assertThat(board.attemptsLeft("ann")).isEqualTo(2);
    }

    @Test
    void anIdWithAnEntryThatCannotBeRevokedKeepsAllItsEntries() {
        Leaderboard board = build(logging().eventIdRetention(Duration.ofMillis(1)));
        Submission order = Submission.of("ann", 5).id("order");
        board.submit(order);
        board.replaceWith(Stream.of(Submission.of("ann", 40)));
        Await.until("the id has expired", () -> board.submit(order).outcome() == Outcome.APPLIED);

        assertThatExceptionOfType(LeaderboardException.class).isThrownBy(() -> board.revoke("ann", "order"));

        assertThat(scores(board)).containsExactly("ann=45");
    }

    @Test
    void aRevocationInTheMiddleOfAnErasureBringsNothingBack() {
        assumeTrue(isExact());
        LeaderboardBuilder definition = logging().resets(DAILY).totals(Reset.never());
        Leaderboard board = build(definition);
        board.submit(event("ann", 5, -DAY.toMillis()));
        board.submit(event("ann", -5, 0).id("refund"));
        board.submit("ann", 3);
        board.remove("ann");
        AtomicBoolean hasErased = new AtomicBoolean();
        Leaderboard eraser = definition.build(new InterceptedStore(store(), (operation, arguments, start) -> {
            if (operation.getName().equals("apply") && arguments[1] instanceof List<?> writes) {
                hasErased.compareAndSet(false, ((Write) writes.get(0)).kind() == Write.Kind.ERASE);
            }
            return operation.getName().equals("logs") && hasErased.get()
                    ? board.async()
                            .revoke("ann", "refund")
                            .toCompletableFuture()
                            .handle((undone, refusal) -> true)
                            .thenCompose(ended -> start.get())
                    : start.get();
        }));

        assertThat(eraser.erase(List.of("ann")).isComplete()).isTrue();

        assertThat(scores(build(definition).view(Reset.never()))).isEmpty();
    }

    @Test
    void aRevokerThatKeepsIdsLessLongDoesNotShortenTheirLife() {
        Duration year = DAY.multipliedBy(365);
        Leaderboard writer = build(define("race").keepSubmissions(DAY).eventIdRetention(year));
        writer.submit(Submission.of("ann", 5).id("order"));

        build(define("race").keepSubmissions(DAY)).revoke("ann", "order");

        Board board = BoardHandle.behind(writer).board();
        Exported ids = board.backend()
                .moves()
                .export(ShardSet.root(board).shards().list().get(0), Part.EVENTS, List.of(), Scan.START)
                .join();
        assertThat(ids.entries())
                .singleElement()
                .matches(id -> id.number() > year.minus(DAY).toMillis());
    }
}
