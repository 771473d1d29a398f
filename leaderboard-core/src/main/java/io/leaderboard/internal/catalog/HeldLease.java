package io.leaderboard.internal.catalog;

import io.leaderboard.LeaderboardException;
import io.leaderboard.StoreException;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.spi.shared.Leases;
import io.leaderboard.internal.value.Names;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A lease that renews itself until it is closed. */
public final class HeldLease implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(HeldLease.class);

    private final Leases leases;
    private final String name;
    private final Duration lifetime;
    private final String token = Names.randomToken();
    private volatile long heldUntilNanos;
    private volatile boolean ended;

    private HeldLease(ShardSet shardSet, String purpose) {
        leases = shardSet.board().backend().leases();
        name = shardSet.address().leaseName(purpose);
        lifetime = shardSet.board().maintenance().lease();
        heldUntilNanos = System.nanoTime() + lifetime.toNanos();
    }

    /** Takes the lease, or returns null if another instance holds it. */
    static @Nullable HeldLease take(ShardSet shardSet, String purpose) {
        HeldLease lease = new HeldLease(shardSet, purpose);
        try {
            if (!Futures.await(lease.leases.acquire(lease.name, lease.token, lease.lifetime))) {
                return null;
            }
        } catch (StoreException mayHaveBeenGranted) {
            lease.close();
            throw mayHaveBeenGranted;
        }
        lease.renewLater();
        return lease;
    }

    /** Throws if another instance may have taken over. */
    public void check() {
        if (ended || System.nanoTime() - heldUntilNanos > 0) {
            throw new LeaderboardException(
                    "the lease '" + name + "' has run out, and another instance may have taken over");
        }
    }

    private void renewLater() {
        CompletableFuture.delayedExecutor(lifetime.toNanos() / 3, TimeUnit.NANOSECONDS, Runnable::run)
                .execute(this::renew);
    }

    private void renew() {
        if (ended) {
            return;
        }
        long until = System.nanoTime() + lifetime.toNanos();
        Futures.onEnd(leases.renew(name, token, lifetime), (held, failure) -> {
            if (failure == null && held) {
                heldUntilNanos = until;
            } else if (failure == null || System.nanoTime() - heldUntilNanos > 0) {
                ended = true;
            }
            renewLater();
        });
    }

    @Override
    public void close() {
        ended = true;
        try {
            Futures.await(leases.release(name, token));
        } catch (StoreException e) {
            LOG.debug("The lease '{}' could not be freed, and will run out instead", name, e);
        }
    }
}
