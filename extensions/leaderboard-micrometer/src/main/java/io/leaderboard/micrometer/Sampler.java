package io.leaderboard.micrometer;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.leaderboard.internal.concurrent.Futures;
import io.micrometer.core.instrument.Clock;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Shares one reading among the gauges of a scrape, and keeps a store that is down from holding the scrape up. */
final class Sampler<T> {
    private final Clock clock;
    private final long lifetimeNanos;
    private final Supplier<CompletableFuture<T>> read;

    private volatile Optional<T> latest = Optional.empty();
    private @Nullable CompletableFuture<?> reading;
    private CompletableFuture<?> patience = Futures.done();
    private long startedAt;

    Sampler(Clock clock, long lifetimeNanos, Supplier<CompletableFuture<T>> read) {
        this.clock = clock;
        this.lifetimeNanos = lifetimeNanos;
        this.read = read;
    }

    Optional<T> get() {
        refresh().join();
        return latest;
    }

    private synchronized CompletableFuture<?> refresh() {
        long now = clock.monotonicTime();
        if (reading == null || (reading.isDone() && now - startedAt >= lifetimeNanos)) {
            startedAt = now;
            CompletableFuture<Boolean> started = Futures.done()
                    .thenCompose(ignored -> read.get())
                    .handle((value, failure) -> {
                        latest = Optional.ofNullable(value);
                        return true;
                    });
            reading = started;
            patience = started.copy().completeOnTimeout(false, 1, SECONDS);
        }
        return patience;
    }
}
