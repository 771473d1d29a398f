package io.leaderboard.ingest;

import static org.assertj.core.api.Assertions.assertThat;

import io.leaderboard.Aggregation;
import io.leaderboard.BoardChange;
import io.leaderboard.InMemoryStore;
import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.Outcome;
import io.leaderboard.Rejection;
import io.leaderboard.Reset;
import io.leaderboard.Submission;
import io.leaderboard.SubmitResult;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A write-behind whose board gets a limit of attempts from another instance. */
class WriteBehindAttemptsTest {
    @AutoClose
    private final LeaderboardStore store = InMemoryStore.create();

    @ParameterizedTest
    @EnumSource(Aggregation.class)
    void eachSubmissionIsAnAttemptOfItsOwn(Aggregation aggregation) {
        Leaderboard board = Leaderboard.builder("quiz").aggregation(aggregation).build(store);

        List<CompletableFuture<SubmitResult>> results = submitAfterLimiting(board, 3, 10);

        assertThat(board.entry("ann").orElseThrow().score().longValue())
                .isEqualTo(aggregation == Aggregation.SUM ? 1 + 2 + 3 : 3);
        assertThat(results.subList(0, 3)).allMatch(result -> result.join().outcome() == Outcome.APPLIED);
        assertThat(results.subList(3, 10))
                .allSatisfy(result -> assertThat(result.join().rejection()).contains(Rejection.NO_ATTEMPTS_LEFT));
    }

    @Test
    void manyMoreSubmissionsThanAttemptsAreRejected() {
        Leaderboard board = Leaderboard.builder("quiz").build(store);

        List<CompletableFuture<SubmitResult>> results = submitAfterLimiting(board, 3, 3_000);

        assertThat(board.entry("ann").orElseThrow().score().longValue()).isEqualTo(6);
        assertThat(results.get(2_999).join().rejection()).contains(Rejection.NO_ATTEMPTS_LEFT);
    }

    @Test
    void submissionsThatCanNoLongerBeToldApartFailAndDoNotCount() {
        Leaderboard board = Leaderboard.builder("quiz").build(store);

        List<CompletableFuture<SubmitResult>> results = submitAfterLimiting(board, 2_000, 3_000);

        assertThat(board.entry("ann").orElseThrow().score().longValue()).isEqualTo(1_000 * 1_001 / 2);
        assertThat(results.subList(1_000, 3_000)).allMatch(CompletableFuture::isCompletedExceptionally);
        assertThat(results.get(1_000).handle((result, failure) -> failure).join())
                .hasMessageContaining("submit it again");
    }

    private List<CompletableFuture<SubmitResult>> submitAfterLimiting(Leaderboard board, int attempts, int count) {
        try (WriteBehind buffer =
                WriteBehind.builder(board).delay(Duration.ofMinutes(1)).build()) {
            BoardChange.of(Leaderboard.open(store, "quiz"))
                    .maxAttempts(attempts, Reset.never())
                    .run();
            return IntStream.rangeClosed(1, count)
                    .mapToObj(
                            value -> buffer.submit(Submission.of("ann", value)).toCompletableFuture())
                    .toList();
        }
    }
}
