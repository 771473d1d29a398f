package io.leaderboard.cache.internal.outage;

import static java.util.concurrent.CompletableFuture.failedFuture;

import io.leaderboard.StoreException;
import io.leaderboard.cache.CacheStats.BreakerState;
import io.leaderboard.cache.internal.Settings;
import io.leaderboard.cache.internal.Timeline;
import io.leaderboard.internal.concurrent.Futures;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Stops calling a store that keeps failing, and lets one call through now and then to see whether it is back. */
public final class Breaker {
    private static final Logger LOG = LoggerFactory.getLogger(Breaker.class);

    private final String what;
    private final Settings.Outage settings;
    private final Duration deadline;
    private final Timeline time;
    private volatile int failures;
    private volatile long probeAt;
    private volatile boolean probing;
    private volatile @Nullable Throwable lastFailure;

    public Breaker(String what, Settings.Outage settings, Duration deadline, Timeline time) {
        this.what = what;
        this.settings = settings;
        this.deadline = deadline;
        this.time = time;
    }

    /** Returns whether a failure says that the store is down or slow, rather than that the call was wrong. */
    public static boolean isOutage(@Nullable Throwable failure) {
        return failure != null
                && Futures.unwrap(failure) instanceof StoreException store
                && (store.reason() == StoreException.Reason.UNAVAILABLE
                        || store.reason() == StoreException.Reason.QUEUE_FULL);
    }

    /** Makes a call that fails at the deadline. */
    public <T> CompletableFuture<T> call(Supplier<CompletableFuture<T>> call) {
        return call(System.nanoTime(), call);
    }

    /** Makes a call for callers who have waited since a {@link System#nanoTime()}, from which the deadline counts. */
    public <T> CompletableFuture<T> call(long since, Supplier<CompletableFuture<T>> call) {
        return admits() ? judged(since, call.get()) : refusal();
    }

    /**
     * Makes a call that may end after the deadline. The caller still gets a late result, but it counts as a failure.
     */
    public <T> CompletableFuture<T> callPatiently(Supplier<CompletableFuture<T>> call) {
        if (!admits()) {
            return refusal();
        }
        CompletableFuture<T> result = call.get();
        return judged(System.nanoTime(), result).exceptionallyCompose(failure -> result);
    }

    BreakerState state() {
        if (!isOpen()) {
            return BreakerState.CLOSED;
        }
        return probing ? BreakerState.HALF_OPEN : BreakerState.OPEN;
    }

    public boolean isOpen() {
        return failures >= settings.failures();
    }

    private boolean admits() {
        return !isOpen() || (time.now() >= probeAt && takeProbe());
    }

    private synchronized boolean takeProbe() {
        long now = time.now();
        if (now < probeAt) {
            return false;
        }
        probeAt = now + settings.pause().toNanos();
        probing = true;
        return true;
    }

    private <T> CompletableFuture<T> refusal() {
        String message = what + " keeps failing, so the circuit breaker is open";
        return failedFuture(new StoreException(StoreException.Reason.UNAVAILABLE, message, false, lastFailure));
    }

    private <T> CompletableFuture<T> judged(long since, CompletableFuture<T> result) {
        return Deadlines.within(deadline, since, what, result).whenComplete((value, failure) -> {
            if (isOutage(failure)) {
                failed(Futures.unwrap(failure));
            } else if (failures > 0) {
                answered();
            }
        });
    }

    private synchronized void failed(Throwable failure) {
        lastFailure = failure;
        probing = false;
        if (!isOpen()) {
            probeAt = time.now() + settings.pause().toNanos();
            failures = failures + 1;
            if (isOpen()) {
                LOG.warn("The circuit breaker for {} is open: {}", what, failure.getMessage());
            }
        }
    }

    private synchronized void answered() {
        if (isOpen()) {
            LOG.info("The circuit breaker for {} is closed again", what);
        }
        failures = 0;
        probing = false;
    }
}
