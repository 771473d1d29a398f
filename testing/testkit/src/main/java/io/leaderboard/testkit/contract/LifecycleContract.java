package io.leaderboard.testkit.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.leaderboard.Aggregation;
import io.leaderboard.BoardDeletedException;
import io.leaderboard.DefinitionConflictException;
import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardBuilder;
import io.leaderboard.Outcome;
import io.leaderboard.Reset;
import io.leaderboard.Score;
import io.leaderboard.ScoreEncoding;
import io.leaderboard.SortOrder;
import io.leaderboard.StoreException;
import io.leaderboard.Submission;
import io.leaderboard.SubmitResult;
import io.leaderboard.internal.facade.BoardHandle;
import io.leaderboard.internal.spi.Shard;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Opening a board again, deleting it, and closing its store. */
abstract class LifecycleContract extends Topic {
    LifecycleContract(StoreContract contract) {
        super(contract);
    }

    @Test
    void aBoardIsListedAndOpensWithItsStoredSettings() {
        List<Reset> resets = List.of(
                Reset.hourly(ZoneId.of("Asia/Kolkata")),
                Reset.daily(ZoneOffset.ofHours(8)).at(LocalTime.of(5, 0, 7)),
                Reset.weekly(ZoneOffset.UTC, DayOfWeek.SUNDAY),
                Reset.monthly(ZoneOffset.UTC),
                Reset.rolling(Duration.ofHours(3), Duration.ofHours(1)),
                Reset.daily(ZoneOffset.UTC).last(2),
                Reset.season("S1", at(0), NOW));
        build(define("z é")
                        .resets(Stream.concat(Stream.of(Reset.never()), resets.stream())
                                .toArray(Reset[]::new))
                        .shards(3)
                        .decimals(1)
                        .keepMetadata()
                        .maxAttempts(2, Reset.never()))
                .submit("ann", 4);
        build(define("a"));
        build(define("gone")).delete();

        Leaderboard opened = Leaderboard.open(store(), "z é");

        assertThat(opened.resets()).endsWith(resets.toArray(Reset[]::new));
        assertThat(opened.settings()).containsEntry("shards", "3").containsEntry("maxAttempts", "2 in never");
        assertThat(scores(opened)).containsExactly("ann=4.0");
        assertThatThrownBy(() -> Leaderboard.open(store(), "gone")).hasMessage("there is no board 'gone'");
        assertThat(store().boards()).containsExactly("a", "z é");
    }

    @Test
    void aConflictingDefinitionIsRefusedByName() {
        filled(define("steps"), 3);
        ScoreEncoding other = isExact() ? ScoreEncoding.PACKED : ScoreEncoding.EXACT;
        Map.of(
                        "aggregation", define("steps").aggregation(Aggregation.BEST),
                        "order", define("steps").order(SortOrder.LOWEST_FIRST),
                        "encoding", define("steps").encoding(other),
                        "decimals", define("steps").decimals(2),
                        "shards", define("steps").shards(2))
                .forEach((setting, builder) -> assertThatThrownBy(() -> build(builder))
                        .isInstanceOf(DefinitionConflictException.class)
                        .hasMessageContainingAll("steps", setting));

        assertThat(build(define("steps")).size()).isEqualTo(3);
    }

    @Test
    void aLaterChangeToTheBuilderDoesNotReachTheBoard() {
        LeaderboardBuilder builder = define();
        Leaderboard board = build(builder);
        builder.aggregation(Aggregation.LATEST).decimals(3);
        board.submit("ann", 1);

        assertThat(board.submit("ann", 1).score().map(Score::toString)).contains("2");
    }

    @Test
    void aDeletedBoardStaysDeletedForEveryHandle() {
        Leaderboard board = filled(define("steps").shards(7), 20);
        Leaderboard other = build(define("steps").shards(7));
        board.delete();
        board.delete();

        assertDeleted(board);
        assertDeleted(other);
    }

    @Test
    void anOldHandleCannotTouchTheSuccessor() {
        Leaderboard old = build(define("steps").shards(7));
        old.submit(Submission.of("m1", 5).id("e1"));
        old.ban("m2");
        build(define("steps").shards(7)).delete();
        Leaderboard successor = build(define("steps").shards(3).aggregation(Aggregation.BEST));
        successor.submit(Submission.of("m1", 2).id("e1"));
        successor.submit("m2", 1);

        assertDeleted(old);
        old.delete();
        assertThat(successor.stream().map(entry -> entry.member() + "=" + entry.score()))
                .containsExactly("m1=2", "m2=1");
    }

    private static void assertDeleted(Leaderboard board) {
        List<Runnable> calls = List.of(
                () -> board.submit("m1", 1),
                () -> board.set("m2", 1),
                () -> board.remove("m1"),
                () -> board.ban("m1"),
                () -> board.isBanned("m1"),
                () -> board.top(1),
                () -> board.entry("m1"),
                () -> board.among(List.of("m1")),
                board::size);
        calls.forEach(call -> assertThatThrownBy(call::run).isInstanceOf(BoardDeletedException.class));
        List<Submission> onEveryShard =
                IntStream.range(0, 50).mapToObj(i -> Submission.of("m" + i, 1)).toList();
        assertThat(board.submitAll(onEveryShard)).allSatisfy(result -> {
            assertThat(result.outcome()).isEqualTo(Outcome.FAILED);
            assertThat(result.failure()).containsInstanceOf(BoardDeletedException.class);
        });
    }

    @Test
    void deletingOneBoardLeavesOthersWithSimilarNames() {
        List<Leaderboard> others = Stream.of("a", "a*b", "a*:0")
                .map(name -> filled(define(name), 2))
                .toList();
        filled(define("a*"), 2).delete();

        assertThat(others).extracting(Leaderboard::size).containsOnly(2L);
    }

    @Test
    void closingFinishesWhatIsUnderWayAndRefusesTheRest() {
        Leaderboard board = build(define().shards(3));
        List<CompletableFuture<SubmitResult>> writes = IntStream.range(0, 500)
                .mapToObj(i -> board.async().submit("m" + i, 1).toCompletableFuture())
                .toList();
        closeStore();

        assertThat(writes).extracting(write -> write.join().outcome()).containsOnly(Outcome.APPLIED);
        assertThatThrownBy(() -> board.submit("ann", 1)).isInstanceOfSatisfying(StoreException.class, failure -> {
            assertThat(failure.reason()).isEqualTo(StoreException.Reason.CLOSED);
            assertThat(failure.mayHaveApplied()).isFalse();
        });
    }

    @Test
    void aShardThatALateWriterMakesDoesNotHideTheDeletion() {
        Leaderboard board = filled(define(), 1);
        Shard shard = BoardHandle.behind(board).shardSet().shards().list().get(0);
        board.delete();
        store().backend().admin().prepare(shard, "late").join();

        assertThatThrownBy(board::size).isInstanceOf(BoardDeletedException.class);
        assertThatThrownBy(() -> board.isBanned("m1")).isInstanceOf(BoardDeletedException.class);
        assertThatThrownBy(() -> board.submit("m1", 1)).isInstanceOf(BoardDeletedException.class);
    }
}
