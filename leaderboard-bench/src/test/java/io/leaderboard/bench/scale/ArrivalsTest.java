package io.leaderboard.bench.scale;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.time.Duration;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CompletionStage;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;

/** A thousand requests a second for ten seconds, on a clock that only the test moves. */
class ArrivalsTest implements Stopwatch {
    private static final Duration LENGTH = Duration.ofSeconds(10);

    private long now;
    private int sent;

    @Test
    void aStallCountsAgainstEveryRequestThatItHoldsUp() {
        Timeline timeline = run(number -> answerAfter(number == 5_000 ? 500 : 0));

        assertThat(timeline.all().count()).isEqualTo(10_000);
        assertThat(timeline.all().p50()).isZero();
        assertThat(timeline.all().p99()).isCloseTo(400, withinPercentage(1));
        assertThat(timeline.all().max()).isCloseTo(500, withinPercentage(1));
    }

    @Test
    void aSpikeAtARenewalIsToldApartFromTheRest() {
        Timeline timeline = run(number -> answerAfter(number == 5_090 ? 30 : 0));
        List<Long> renewal = List.of(Duration.ofMillis(5_120).toNanos());

        assertThat(timeline.pagesNear(renewal).count()).isEqualTo(300);
        assertThat(timeline.pagesNear(renewal).max()).isCloseTo(30, withinPercentage(1));
        assertThat(timeline.pagesAwayFrom(renewal).max()).isZero();
    }

    @Test
    void aQuickFailureCountsAsTheWorstLatency() {
        Timeline timeline =
                run(number -> number % 50 == 0 ? failedFuture(new IllegalStateException()) : answerAfter(0));

        assertThat(timeline.failures()).isEqualTo(200);
        assertThat(timeline.firstCause()).containsInstanceOf(IllegalStateException.class);
        assertThat(timeline.all().p99()).isCloseTo(10_000, withinPercentage(1));
    }

    @Test
    void anOverloadedRunEndsSoonAfterItsTimeAndCountsWhatItDropped() {
        Timeline timeline = run(number -> answerAfter(10));

        assertThat(Duration.ofNanos(now)).isLessThan(LENGTH.plusSeconds(3));
        assertThat(timeline.failures()).isEqualTo(10_000 - sent).isGreaterThan(8_000);
    }

    private Timeline run(IntFunction<CompletionStage<?>> server) {
        Timeline timeline = new Timeline(LENGTH);
        Arrivals.Requests requests = new Arrivals.Requests() {
            @Override
            public Kind choose(SplittableRandom random) {
                return Kind.PAGE;
            }

            @Override
            public CompletionStage<?> send(Kind kind, SplittableRandom random) {
                return server.apply(sent++);
            }
        };
        new Arrivals(1_000, LENGTH, this).send(requests, new SplittableRandom(1), timeline);
        return timeline;
    }

    private CompletionStage<?> answerAfter(long millis) {
        sleep(Duration.ofMillis(millis).toNanos());
        return completedFuture("answer");
    }

    @Override
    public long now() {
        return now;
    }

    @Override
    public void sleep(long nanos) {
        now += nanos;
    }
}
