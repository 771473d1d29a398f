package io.leaderboard.league;

import io.leaderboard.StoreException;
import io.leaderboard.internal.concurrent.DaemonThreads;
import io.leaderboard.internal.concurrent.Futures;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** Runs blocking calls on threads of its own: one member's in order, and those of different members side by side. */
final class MemberQueues {
    private static final int THREADS = 64;

    // The store's own threads cannot be used, because a call may wait for work on them.
    private final ThreadPoolExecutor threads = DaemonThreads.pool("league", THREADS, Integer.MAX_VALUE);
    private final Map<String, CompletableFuture<?>> lastCalls = new ConcurrentHashMap<>();
    private final int limit;
    private final Semaphore room;
    private final Executor results;

    /**
     * @param results where the stages complete
     * @param limit how many calls may wait or run
     */
    MemberQueues(Executor results, int limit) {
        this.results = results;
        this.limit = limit;
        room = new Semaphore(limit);
        threads.setKeepAliveTime(1, TimeUnit.SECONDS);
    }

    <T> CompletionStage<T> run(String member, Supplier<T> call) {
        if (!room.tryAcquire()) {
            return CompletableFuture.failedFuture(new StoreException(
                    StoreException.Reason.QUEUE_FULL,
                    "too many calls of the league are waiting (the limit is " + limit + "); try again later"));
        }
        CompletableFuture<T> result = new CompletableFuture<>();
        CompletableFuture<Boolean> ended = new CompletableFuture<>();
        CompletableFuture<?> before = lastCalls.put(member, ended);
        CompletableFuture<?> turn = before == null ? Futures.done() : before;
        Futures.onEnd(turn.thenApplyAsync(ignored -> call.get(), threads), (value, failure) -> {
            lastCalls.remove(member, ended);
            ended.complete(true);
            deliver(() -> {
                room.release();
                Futures.complete(result, value, failure);
            });
        });
        return result;
    }

    /** The caller must learn a write's outcome even if the executor fails. */
    private void deliver(Runnable completion) {
        try {
            results.execute(completion);
        } catch (RuntimeException refused) {
            ForkJoinPool.commonPool().execute(completion);
        }
    }
}
