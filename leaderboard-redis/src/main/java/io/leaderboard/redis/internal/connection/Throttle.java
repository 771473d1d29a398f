package io.leaderboard.redis.internal.connection;

import io.leaderboard.internal.concurrent.Futures;
import java.time.Duration;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.slf4j.LoggerFactory;

/** Lets many calls ask for a repair, and runs one at a time with a pause after it. It needs no timer. */
final class Throttle {
    private final long pauseNanos;
    private final AtomicBoolean running = new AtomicBoolean();
    private volatile long notBefore = System.nanoTime();

    Throttle(Duration pause) {
        pauseNanos = pause.toNanos();
    }

    /** A failure is only logged, because the calls that need the repair ask again and report their own failures. */
    void offer(Supplier<CompletionStage<?>> task) {
        if (System.nanoTime() - notBefore >= 0 && !running.get() && running.compareAndSet(false, true)) {
            Futures.onEnd(Futures.done().thenCompose(ignored -> task.get()), (ignored, failure) -> {
                notBefore = System.nanoTime() + pauseNanos;
                running.set(false);
                if (failure != null) {
                    LoggerFactory.getLogger("io.leaderboard.redis.RedisStore")
                            .debug("The primary could not be found", failure);
                }
            });
        }
    }
}
