package io.leaderboard.redis.internal.connection;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.leaderboard.internal.concurrent.Futures;
import io.lettuce.core.RedisException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Waits for the replicas that a primary has. The number rises as soon as a count finds more. It falls only after a
 * {@link Shortage}, and only if the server is still the primary: one whose replica has just been promoted also lacks
 * that replica, and drops all later writes when it is demoted.
 */
final class CountedReplicas implements Replicas {
    private static final long RECOUNT_AFTER = TimeUnit.SECONDS.toNanos(1);
    private static final long VALID_FOR = TimeUnit.SECONDS.toNanos(2);

    private record Counted(Object socket, long at) {}

    private record Counting(Object socket, CompletableFuture<Void> done) {}

    private final Primary primary;
    private final Protection protection;
    private final Duration timeout;
    private final ReplicaCount counter;
    private final Shortage shortage = new Shortage();
    private final Throttle checks = new Throttle(Duration.ofMillis(250));
    private volatile int needed;
    private volatile @Nullable Counted counted;
    private volatile @Nullable Throwable doubt;
    private @Nullable Counting counting;
    private long losses;

    CountedReplicas(Primary primary, Protection protection, Duration timeout) {
        this.primary = primary;
        this.protection = protection;
        this.timeout = timeout;
        counter = new ReplicaCount(primary);
    }

    @Override
    public int needed() {
        return needed;
    }

    @Override
    public boolean isKnown() {
        return counted != null;
    }

    @Override
    public boolean isMissingAndIdle() {
        Counted last = counted;
        return needed == 0 && last != null && System.nanoTime() - last.at >= VALID_FOR;
    }

    /** Under steady use the count is renewed in the background, so no write waits for it. */
    @Override
    public CompletableFuture<Void> count(NodeConnection connection) {
        Object socket = connection.socket();
        Counted last = counted;
        long age = last == null || !last.socket.equals(socket) ? Long.MAX_VALUE : System.nanoTime() - last.at;
        if (age < RECOUNT_AFTER) {
            return Futures.done();
        }
        CompletableFuture<Void> next = recount(connection, socket, age >= VALID_FOR);
        return age < VALID_FOR ? Futures.done() : next;
    }

    private CompletableFuture<Void> recount(NodeConnection connection, Object socket, boolean afterGap) {
        CompletableFuture<Void> done;
        long lossesBefore;
        synchronized (this) {
            if (counting != null && counting.socket.equals(socket) && !counting.done.isDone()) {
                return counting.done;
            }
            done = new CompletableFuture<>();
            counting = new Counting(socket, done);
            lossesBefore = losses;
        }
        Counted last = counted;
        // A failover may have begun while nobody was counting. Sentinel then still lists the replica that has left.
        CompletableFuture<Primary.Listed> listed =
                afterGap && needed == 0 ? primary.listedReplicas() : completedFuture(Primary.Listed.NONE);
        Futures.onEnd(
                counter.count(connection, last == null || !last.socket.equals(socket))
                        .thenAcceptBoth(listed, (own, others) -> {
                            takeCount(own, others, lossesBefore);
                            counted = new Counted(socket, System.nanoTime());
                        })
                        .orTimeout(timeout.toNanos(), TimeUnit.NANOSECONDS),
                (ignored, failure) -> {
                    if (failure == null) {
                        done.complete(null);
                    } else {
                        done.completeExceptionally(failure);
                    }
                });
        return done;
    }

    /** A replica that has been given up can be in a count that began before that, and in Sentinel's list. */
    private synchronized void takeCount(int own, Primary.Listed others, long lossesBefore) {
        if (losses == lossesBefore) {
            int found = Math.max(own, counter.isDistrusting() ? 0 : others.healthy());
            // A primary that has been replaced counts as having one, so that no write is acknowledged there.
            raise(Math.max(found, others.replaced() ? 1 : 0), others.any());
        }
    }

    private synchronized void raise(int found, boolean listed) {
        needed = Math.max(needed, found);
        protection.report(primary.address(), needed, listed);
    }

    private synchronized void lower(int confirmed) {
        if (shortage.isTooLong() && confirmed < needed) {
            counter.distrust(confirmed);
            protection.reportLoss(primary.address(), needed, confirmed);
            needed = confirmed;
            losses++;
            shortage.end();
        }
    }

    @Override
    public @Nullable Throwable refusal() {
        return counter.refusal();
    }

    @Override
    public long waitMillis() {
        return shortage.nextWaitMillis();
    }

    @Override
    public boolean answered(int asked, long confirmed, long sentAt) {
        // A WAIT that Lettuce has sent again on a new socket counts every replica that is connected.
        if (confirmed > needed && !counter.isDistrusting()) {
            raise((int) confirmed, true);
        }
        if (confirmed >= needed) {
            shortage.end();
            doubt = null;
            return false;
        }
        if (confirmed >= asked) {
            return true;
        }
        shortage.goesOn(sentAt);
        if (!shortage.isTooLong()) {
            return true;
        }
        checks.offer(() -> primary.checkStillPrimary()
                .whenComplete((ignored, failure) -> doubt = failure == null ? null : Futures.unwrap(failure))
                .thenRun(() -> lower((int) confirmed)));
        return false;
    }

    @Override
    public long delayed() {
        return shortage.total();
    }

    @Override
    public RedisException unconfirmed() {
        Throwable cause = doubt;
        return new RedisException("too few replicas have confirmed"
                + (cause == null ? "" : ", and the server may no longer be the primary: " + cause.getMessage()));
    }

    @Override
    public boolean isStrict() {
        return false;
    }
}
