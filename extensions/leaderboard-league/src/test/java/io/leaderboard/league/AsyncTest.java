package io.leaderboard.league;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.leaderboard.Outcome;
import io.leaderboard.RankEntry;
import io.leaderboard.StoreException;
import io.leaderboard.Submission;
import io.leaderboard.SubmitResult;
import io.leaderboard.testkit.InterceptedStore;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(120)
class AsyncTest extends Fixture {
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void eachMembersCallsKeepTheirOrder(boolean onRedis) {
        useRedisIf(onRedis);
        AtomicInteger delivered = new AtomicInteger();
        League league = define().cohortSize(8)
                .executor(task -> {
                    delivered.incrementAndGet();
                    task.run();
                })
                .build(store);
        List<String> members = IntStream.range(0, 8).mapToObj(i -> "m" + i).toList();
        List<CompletionStage<?>> calls = new ArrayList<>();

        for (String member : members) {
            calls.add(league.async().submit(member, 100));
            calls.add(league.async().remove(member));
            calls.add(league.async().set(member, 5));
            calls.add(league.async().submit(member, 2));
        }
        calls.forEach(call -> call.toCompletableFuture().join());

        assertThat(delivered).hasValue(32);
        assertThat(league.cohortOf("m0").orElseThrow().ranking().stream())
                .allMatch(entry -> entry.score().longValue() == 7)
                .extracting(RankEntry::member)
                .containsExactlyInAnyOrderElementsOf(members);
    }

    @Test
    void aBadArgumentIsThrownAndAFailureHoldsNoLaterCallBack() {
        AsyncLeague league = define().build(store).async();

        assertThatIllegalArgumentException().isThrownBy(() -> league.submit(Submission.of("ann", 1, 2)));
        assertThatIllegalArgumentException().isThrownBy(() -> league.tierOf(""));
        CompletableFuture<Boolean> failed = league.revoke("ann", "game").toCompletableFuture();
        league.ban("ann");

        assertThat(league.isBanned("ann").toCompletableFuture().join()).isTrue();
        assertThatThrownBy(failed::join).hasCauseInstanceOf(IllegalStateException.class);
    }

    @Test
    void aCallReturnsWhileTheStoreHangsAndOneThatWaitsPastTheResetCounts() {
        CompletableFuture<Boolean> answer = new CompletableFuture<>();
        AsyncLeague league = define().build(new InterceptedStore(
                        store,
                        (operation, arguments, real) -> operation.getName().equals("find")
                                ? answer.thenCompose(ignored -> real.get())
                                : real.get()))
                .async();
        league.cohortOf("ann");
        CompletableFuture<SubmitResult> queued = league.submit("ann", 5).toCompletableFuture();
        assertThat(queued).isNotDone();

        clock.advance(WEEK);
        answer.complete(true);

        assertThat(queued.join().outcome()).isEqualTo(Outcome.APPLIED);
        assertThat(league.cohortOf("ann").toCompletableFuture().join().map(Cohort::id))
                .contains("2025-W24/bronze/1");
    }

    @Test
    void callsBeyondTheLimitAreRefused() {
        MemberQueues queues = new MemberQueues(Runnable::run, 2);
        CompletableFuture<Boolean> answer = new CompletableFuture<>();
        queues.run("ann", answer::join);
        CompletionStage<Boolean> second = queues.run("ann", () -> true);

        assertThatThrownBy(queues.run("bob", () -> true).toCompletableFuture()::join)
                .cause()
                .isInstanceOfSatisfying(
                        StoreException.class,
                        failure -> assertThat(failure.reason()).isEqualTo(StoreException.Reason.QUEUE_FULL));
        answer.complete(true);
        second.toCompletableFuture().join();
        assertThat(queues.run("bob", () -> true).toCompletableFuture().join()).isTrue();
    }
}
