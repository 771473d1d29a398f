package io.leaderboard.internal.spi.shared;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;

/** Locks that expire on the store's clock. Names are printable ASCII without braces. Every operation is idempotent. */
public interface Leases {
    /** Takes the lease if it is free, or extends it if this token holds it. Returns whether the token holds it now. */
    CompletableFuture<Boolean> acquire(String name, String token, Duration lifetime);

    /** Extends the lease only if this token still holds it, and returns whether it does. */
    CompletableFuture<Boolean> renew(String name, String token, Duration lifetime);

    /** Frees the lease if this token holds it. */
    CompletableFuture<Void> release(String name, String token);

    /** Returns whether anybody holds the lease. */
    CompletableFuture<Boolean> isHeld(String name);
}
