package io.leaderboard.bench.scale;

import io.leaderboard.testkit.Await;
import java.time.Duration;
import java.util.SplittableRandom;
import java.util.concurrent.CompletionStage;

/**
 * Sends requests on a fixed schedule from one thread, whether or not earlier ones are answered. Each is timed from when
 * it was due, so a stall counts against every request that it holds up.
 */
record Arrivals(double perSecond, Duration length, Stopwatch watch) {
    /** A request that cannot be sent within this time is dropped as failed, which bounds an overloaded run. */
    private static final long PATIENCE_NANOS = 2_000_000_000L;

    /** What is sent. */
    interface Requests {
        Kind choose(SplittableRandom random);

        /** Starts a request, whose stage fails unless it is served. */
        CompletionStage<?> send(Kind kind, SplittableRandom random);
    }

    /** Returns once every request has ended. */
    void send(Requests requests, SplittableRandom random, Timeline timeline) {
        long total = (long) (perSecond * length.toNanos() / 1e9);
        double interval = 1e9 / perSecond;
        for (long sent = 0; sent < total; sent++) {
            long due = (long) (sent * interval);
            Kind kind = requests.choose(random);
            if (waitUntil(due) - due > PATIENCE_NANOS) {
                timeline.failed(kind, due, "the driver fell too far behind");
                continue;
            }
            requests.send(kind, random).whenComplete((answer, failure) -> {
                if (failure == null) {
                    timeline.answered(kind, due, watch.now());
                } else {
                    timeline.failed(kind, due, failure);
                }
            });
        }
        Await.until("every request has ended", () -> timeline.count() == total);
    }

    private long waitUntil(long due) {
        long now = watch.now();
        for (; now < due; now = watch.now()) {
            watch.sleep(due - now);
        }
        return now;
    }
}
