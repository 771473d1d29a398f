package io.leaderboard.testkit;

import static java.util.concurrent.CompletableFuture.failedFuture;

import io.leaderboard.LeaderboardStore;
import io.leaderboard.StoreException;
import io.leaderboard.internal.concurrent.Scheduler;
import io.leaderboard.internal.spi.Backend;
import io.leaderboard.internal.spi.ShardStore;
import io.leaderboard.internal.spi.shared.Leases;
import java.lang.reflect.Method;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;

/** A real store as a process sees it that dies after some operations: the last one runs, and nothing after it. */
public final class DyingStore implements LeaderboardStore {
    private static final Method ACQUIRE =
            InterceptedStore.operation(Leases.class, leases -> leases.acquire("", "", Duration.ZERO));

    private final LeaderboardStore real;
    private final Backend backend;
    private final Runnable death;
    private final boolean hangs;
    private final Map<String, String> leaseTokens = new ConcurrentHashMap<>();
    private final List<CompletableFuture<?>> started = new CopyOnWriteArrayList<>();
    private final CompletableFuture<Void> died = new CompletableFuture<>();
    private final AtomicLong left = new AtomicLong(Long.MAX_VALUE);

    private DyingStore(LeaderboardStore real, Runnable death, boolean hangs) {
        this.real = real;
        this.death = death;
        this.hangs = hangs;
        // Jobs that hang keep their threads for ever, and those must not be the threads of the processes that live on.
        Scheduler threads =
                hangs ? new Scheduler(/* storeHasIo= */ true) : real.backend().scheduler();
        backend = new InterceptedStore(real, this::call, threads).backend();
    }

    /** The last operation and all later ones fail, so the work ends. */
    public static DyingStore failing(LeaderboardStore real) {
        return new DyingStore(real, () -> {}, false);
    }

    /** The last operation and all later ones never answer, so not even a clean-up runs. The death runs after the last. */
    public static DyingStore hanging(LeaderboardStore real, Runnable death) {
        return new DyingStore(real, death, true);
    }

    /** Starts counting. */
    public void dieAfter(int operations) {
        left.set(operations);
    }

    public boolean isDead() {
        return left.get() <= 0;
    }

    @Override
    public Backend backend() {
        return backend;
    }

    /** Frees the dead process's leases, as their running out would. The real store stays open. */
    @Override
    public void close() {
        started.forEach(operation -> operation.handle((value, failure) -> true).join());
        leaseTokens.forEach(
                (name, token) -> real.backend().leases().release(name, token).join());
    }

    @SuppressWarnings("FutureReturnValueIgnored")
    private CompletableFuture<?> call(Method operation, Object[] arguments, Supplier<CompletableFuture<?>> start) {
        CompletableFuture<Object> dead = hangs
                ? new CompletableFuture<>()
                : failedFuture(new StoreException(StoreException.Reason.CLOSED, "the process has died"));
        long after = left.decrementAndGet();
        if (after < 0) {
            return dead;
        }
        if (operation.equals(ACQUIRE)) {
            leaseTokens.put((String) arguments[0], (String) arguments[1]);
        }
        if (arguments != null && arguments[arguments.length - 1] instanceof ShardStore.Opener opener) {
            // The real store outlives the process, and must not wait for it to open a shard.
            arguments[arguments.length - 1] = (ShardStore.Opener)
                    (shard, exclusions) -> CompletableFuture.anyOf(died, opener.open(shard, exclusions))
                            .thenAccept(ignored -> {});
        }
        CompletableFuture<?> result = start.get();
        started.add(result);
        if (after > 0) {
            return result;
        }
        died.completeExceptionally(new StoreException(StoreException.Reason.CLOSED, "the process has died"));
        return result.thenRun(death).thenCompose(ignored -> dead);
    }
}
