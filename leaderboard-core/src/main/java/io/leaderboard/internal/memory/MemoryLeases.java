package io.leaderboard.internal.memory;

import io.leaderboard.internal.spi.shared.Leases;
import java.time.Clock;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.function.LongConsumer;

/** Leases in a map. */
final class MemoryLeases implements Leases {
    private record Holder(String token, long untilMillis) {}

    private static final Holder NOBODY = new Holder("", Long.MIN_VALUE);

    private final Gate gate;
    private final Clock clock;
    private final ConcurrentMap<String, Holder> holders = new ConcurrentHashMap<>();

    MemoryLeases(Gate gate, Clock clock) {
        this.gate = gate;
        this.clock = clock;
    }

    @Override
    public CompletableFuture<Boolean> acquire(String name, String token, Duration lifetime) {
        return hold(name, token, lifetime, true);
    }

    @Override
    public CompletableFuture<Boolean> renew(String name, String token, Duration lifetime) {
        return hold(name, token, lifetime, false);
    }

    @Override
    public CompletableFuture<Void> release(String name, String token) {
        return hold(name, token, Duration.ZERO, false).thenAccept(ignored -> {});
    }

    @Override
    public CompletableFuture<Boolean> isHeld(String name) {
        return gate.run(() -> holders.getOrDefault(name, NOBODY).untilMillis() > clock.millis());
    }

    /** If the token holds the lease, passes the lease's expiry time to {@code step} and frees the lease, atomically. */
    CompletableFuture<Void> releaseAfter(String name, String token, LongConsumer step) {
        return gate.perform(() -> holders.computeIfPresent(name, (ignored, holder) -> {
            if (!holder.token().equals(token) || holder.untilMillis() <= clock.millis()) {
                return holder;
            }
            step.accept(holder.untilMillis());
            return null;
        }));
    }

    void revoke(String name) {
        holders.remove(name);
    }

    private CompletableFuture<Boolean> hold(String name, String token, Duration lifetime, boolean ifFree) {
        return gate.run(() -> {
            long now = clock.millis();
            Holder ours = lifetime.isZero() ? null : new Holder(token, now + lifetime.toMillis());
            Holder after = holders.compute(name, (ignored, holder) -> {
                if (holder == null || holder.untilMillis() <= now) {
                    return ifFree ? ours : null;
                }
                return holder.token().equals(token) ? ours : holder;
            });
            return after != null && after.token().equals(token);
        });
    }
}
