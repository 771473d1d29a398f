package io.leaderboard.internal.concurrent;

import io.leaderboard.StoreException;
import io.leaderboard.StoreException.Reason;
import java.util.EnumMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** The threads of a store that run blocking jobs for callers who must not block. */
public final class JobThreads {
    private static final int MAX_WAITING = 100_000;

    /** Each lane has its own threads, and its jobs wait only for those of later lanes. So full lanes cannot deadlock. */
    public enum Lane {
        /** Async calls that may run handlers. */
        CALLS(4),
        /** Bans, which wait for writes. */
        BANS(16),
        /** Drops of partitions that housekeeping or an async call begins. */
        DROPS(32),
        /** Unfinished jobs that a write or a read has met. They must not wait for a write. */
        MET(16),
        /** Deletions of boards that came back with a store's older data. Any other job can meet one. */
        OLD_DELETIONS(4);

        private final int threads;

        Lane(int threads) {
            this.threads = threads;
        }
    }

    private record Pool(ThreadPoolExecutor threads, Map<String, Long> outagesByBoard) {
        long outages(String board) {
            return outagesByBoard.getOrDefault(board, 0L);
        }
    }

    private final Map<Lane, Pool> pools = new EnumMap<>(Lane.class);

    /** Without I/O, a job that waits only for the store runs on its caller's thread. That keeps the caller's writes in order. */
    public JobThreads(boolean storeHasIo) {
        for (Lane lane : storeHasIo ? Lane.values() : new Lane[] {Lane.CALLS, Lane.BANS}) {
            ThreadPoolExecutor threads = DaemonThreads.pool("job", lane.threads, MAX_WAITING);
            threads.setKeepAliveTime(1, TimeUnit.SECONDS);
            pools.put(lane, new Pool(threads, new ConcurrentHashMap<>()));
        }
    }

    /**
     * If a job finds the store unavailable, those of its board that wait behind it fail too. Each would otherwise wait for a deadline in
     * turn. Other boards may be on nodes that are up.
     */
    public <T> CompletableFuture<T> handOff(Lane lane, String board, Supplier<T> job) {
        Pool pool = pools.get(lane);
        if (pool == null) {
            return CompletableFuture.supplyAsync(job, Runnable::run);
        }
        long outages = pool.outages(board);
        try {
            return CompletableFuture.supplyAsync(() -> runInTurn(job, pool, board, outages), pool.threads);
        } catch (RejectedExecutionException full) {
            return CompletableFuture.failedFuture(
                    new StoreException(Reason.QUEUE_FULL, MAX_WAITING + " jobs are waiting for a thread already"));
        }
    }

    public CompletableFuture<Void> handOff(Lane lane, String board, Runnable job) {
        Supplier<Boolean> withResult = () -> {
            job.run();
            return true;
        };
        return handOff(lane, board, withResult).thenAccept(ignored -> {});
    }

    private static <T> T runInTurn(Supplier<T> job, Pool pool, String board, long outagesBefore) {
        if (pool.outages(board) != outagesBefore) {
            throw new StoreException(Reason.UNAVAILABLE, "the store did not answer while the call waited for its turn");
        }
        try {
            return job.get();
        } catch (StoreException e) {
            if (e.reason() == Reason.UNAVAILABLE) {
                pool.outagesByBoard.merge(board, 1L, Long::sum);
            }
            throw e;
        }
    }
}
