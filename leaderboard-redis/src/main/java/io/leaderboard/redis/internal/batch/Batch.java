package io.leaderboard.redis.internal.batch;

import io.leaderboard.LeaderboardException;
import io.leaderboard.StoreException;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.spi.Shard;
import io.leaderboard.redis.internal.script.Invocation;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * The requests that share a call. It keeps track of how long they have waited, and of whether the server may have seen them.
 *
 * @param <T> the result of the call
 */
abstract class Batch<R extends Request<?>, T> {
    final Batcher batcher;

    /** In order. A request is here once for each of its items. */
    final List<R> requests;

    final Shard shard;

    /** How far the queue's clock was behind {@link System#nanoTime()} when the batch was made. */
    long lagBefore;

    private @Nullable Invocation invocation;
    private long waitedBefore;
    private boolean withdrawn;

    Batch(Batcher batcher, List<R> requests) {
        this.batcher = batcher;
        this.requests = requests;
        shard = requests.get(0).shard;
    }

    abstract CompletableFuture<T> send();

    /** Gives each request its answer. It is called under the queue's lock. */
    abstract void answer(T result);

    /** Returns whether a request that has been sent may have changed something. */
    abstract boolean writes();

    /** Returns the deadline of the last caller. The queue times out the earlier ones. */
    final long deadline() {
        return requests.get(requests.size() - 1).deadline + lagBefore + waited();
    }

    /** A batch of writes has one invocation. A batch of reads can have several, one after the other. */
    final CompletableFuture<List<Object>> start(Invocation call) {
        return track(call) ? call.start() : new CompletableFuture<>();
    }

    final synchronized boolean isPaused() {
        return invocation != null && invocation.awaitsRemedy();
    }

    /** Returns the nanoseconds that the batch has waited in the {@code CallLimiter} or in a pause. */
    final synchronized long waited() {
        return waitedBefore + (invocation == null ? 0 : invocation.waited());
    }

    /** Marks a failure as "may have applied" if an earlier attempt got no reply, which a later step cannot know. */
    final synchronized LeaderboardException asFailure(Throwable thrown) {
        LeaderboardException failure = Futures.asFailure(thrown);
        return failure instanceof StoreException store && !store.mayHaveApplied() && writes() && isInDoubt()
                ? new StoreException(store.reason(), String.valueOf(store.getMessage()), true, store)
                : failure;
    }

    /** Cancels the batch and returns true if it has not been sent. It is then never applied. */
    final synchronized boolean withdraw() {
        withdrawn = invocation == null || invocation.withdraw();
        return withdrawn;
    }

    final synchronized @Nullable Throwable lastFailure() {
        return invocation == null ? null : invocation.lastFailure();
    }

    private boolean isInDoubt() {
        return invocation != null && invocation.isInDoubt();
    }

    private synchronized boolean track(Invocation call) {
        waitedBefore = waited();
        invocation = call;
        return !withdrawn;
    }
}
