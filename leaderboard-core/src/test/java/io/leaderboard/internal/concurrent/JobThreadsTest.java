package io.leaderboard.internal.concurrent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.leaderboard.StoreException;
import io.leaderboard.StoreException.Reason;
import io.leaderboard.internal.concurrent.JobThreads.Lane;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class JobThreadsTest {
    private final JobThreads threads = new JobThreads(/* storeHasIo= */ true);
    private final CompletableFuture<Boolean> go = new CompletableFuture<>();

    @Test
    void jobsThatFillEveryLaneAndWaitForLaterOnesAllEnd() {
        List<Lane> lanes = List.of(Lane.values());
        CompletableFuture<List<Integer>> depths =
                Futures.each(500, i -> through(lanes.subList(i % lanes.size(), lanes.size())));
        go.complete(true);

        assertThat(depths.join()).containsOnly(1, 2, 3, 4, 5);
    }

    private CompletableFuture<Integer> through(List<Lane> lanes) {
        Supplier<Integer> job = () -> go.join() && lanes.size() > 1
                ? through(lanes.subList(1, lanes.size())).join() + 1
                : 1;
        return threads.handOff(lanes.get(0), "steps", job);
    }

    @Test
    @Tag("slow")
    void waitingJobsAreBoundedAndFailWithTheFirstThatFindsTheStoreDown() {
        AtomicInteger started = new AtomicInteger();
        Runnable job = () -> {
            started.incrementAndGet();
            go.join();
            throw new StoreException(Reason.UNAVAILABLE, "no answer");
        };
        List<CompletableFuture<Void>> jobs = Stream.generate(() -> threads.handOff(Lane.CALLS, "steps", job))
                .limit(100_005)
                .toList();

        assertFails(Reason.QUEUE_FULL, jobs.get(100_004));
        go.complete(true);
        assertFails(Reason.UNAVAILABLE, jobs.get(100_003));
        assertThat(started.get()).isLessThanOrEqualTo(4);
    }

    @Test
    void aBoardThatFindsItsNodeDownFailsNoJobOfAnother() {
        Runnable failing = () -> {
            go.join();
            throw new StoreException(Reason.UNAVAILABLE, "no answer");
        };
        List<CompletableFuture<Void>> jobs = Stream.generate(() -> threads.handOff(Lane.CALLS, "steps", failing))
                .limit(5)
                .toList();
        CompletableFuture<String> other = threads.handOff(Lane.CALLS, "gifts", () -> "done");
        go.complete(true);

        jobs.forEach(job -> assertFails(Reason.UNAVAILABLE, job));
        assertThat(other.join()).isEqualTo("done");
    }

    private static void assertFails(Reason reason, CompletableFuture<?> job) {
        assertThatExceptionOfType(StoreException.class)
                .isThrownBy(() -> Futures.await(job))
                .matches(failure -> failure.reason() == reason);
    }
}
