package io.leaderboard.cache.internal.snapshot;

import io.leaderboard.cache.internal.Settings;
import io.leaderboard.cache.internal.Timeline;
import io.leaderboard.cache.internal.outage.Breaker;
import io.leaderboard.cache.internal.outage.Breakers;
import io.leaderboard.cache.internal.outage.Deadlines;
import io.leaderboard.internal.catalog.SharedSnapshots;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.spi.Backend;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The snapshots and leases in a store. Sharing only saves work, so a failure here never fails a read. */
final class SharedLayer {
    private static final Logger LOG = LoggerFactory.getLogger(SharedLayer.class);

    /** How an attempt to take a lease ended. */
    enum Lease {
        TAKEN,
        HELD_BY_ANOTHER,
        UNKNOWN
    }

    private final Backend backend;
    private final StoreScope scope;
    private final Duration deadline;
    private final Duration lease;
    private final Breakers breakers;
    private final Breakers indexBreakers;

    SharedLayer(Backend backend, Settings settings, Timeline time) {
        this.backend = backend;
        lease = settings.lease();
        // The deadline is short, so that a reader still has time to read the board if only this layer is down.
        deadline = settings.deadline().dividedBy(4);
        breakers = new Breakers("the shared snapshots", settings.outage(), deadline, time);
        indexBreakers = new Breakers("the index of shared snapshots", settings.outage(), deadline, time);
        scope = new StoreScope(backend);
    }

    /** Returns the name under which a snapshot is shared, or nothing if that cannot be found out now. */
    CompletableFuture<Optional<String>> nameOf(Subject subject) {
        Backend ofBoard = subject.origin().board().backend();
        return Deadlines.within(deadline, "the store", scope.suffixFor(ofBoard))
                .thenApply(suffix -> Optional.of(subject.name() + suffix))
                .exceptionally(failure -> instead(Optional.empty(), subject.name(), failure));
    }

    /** Lists a snapshot in its board's store, where an erasure finds it. Returns whether it may be published. */
    CompletableFuture<Boolean> list(Subject subject, String name, long keptNanos) {
        SharedSnapshots index = subject.origin().board().sharedSnapshots();
        return indexBreakers
                .ofNode(index.node())
                .call(() ->
                        index.list(backend, name, lease.plusNanos(keptNanos)).thenApply(ignored -> true))
                .exceptionally(failure -> instead(false, name, failure));
    }

    CompletableFuture<Optional<SharedSnapshots.Published>> read(String name, String knownToken) {
        return breaker(name)
                .call(() -> SharedSnapshots.readIfOther(backend, name, knownToken))
                .exceptionally(failure -> instead(Optional.empty(), name, failure));
    }

    CompletableFuture<Lease> acquire(String name, String token) {
        return breaker(name)
                .call(() -> backend.leases().acquire(name, token, lease))
                .thenApply(taken -> taken ? Lease.TAKEN : Lease.HELD_BY_ANOTHER)
                .exceptionally(failure -> instead(Lease.UNKNOWN, name, failure));
    }

    /** Publishes if the token still holds the lease, and frees the lease even if the server is too full to publish. */
    CompletableFuture<Void> publish(String name, String token, byte[] json, Duration afterLease) {
        return breaker(name)
                .call(() -> backend.snapshots().publish(name, token, json, afterLease))
                .exceptionallyCompose(failure -> instead(release(name, token), name, failure));
    }

    CompletableFuture<Void> release(String name, String token) {
        return breaker(name)
                .call(() -> backend.leases().release(name, token))
                .exceptionallyCompose(failure -> instead(Futures.done(), name, failure));
    }

    private Breaker breaker(String name) {
        return breakers.ofNode(backend.nodes().of(name));
    }

    private static <T> T instead(T standIn, String name, Throwable failure) {
        if (!Breaker.isOutage(failure)) {
            String reason = Futures.unwrap(failure).getMessage();
            LOG.warn("Snapshot {} is not shared: {}", name, reason);
        }
        return standIn;
    }
}
