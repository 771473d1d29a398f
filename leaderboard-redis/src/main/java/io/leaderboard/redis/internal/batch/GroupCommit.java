package io.leaderboard.redis.internal.batch;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.leaderboard.LeaderboardListener;
import io.leaderboard.StoreException;
import io.leaderboard.internal.calls.Listeners;
import io.leaderboard.internal.spi.Shard;
import io.leaderboard.internal.spi.ShardId;
import io.leaderboard.internal.spi.Write;
import io.leaderboard.internal.spi.WriteReply;
import io.leaderboard.internal.value.Names;
import io.leaderboard.redis.internal.loss.SeenShards;
import io.leaderboard.redis.internal.script.Keys;
import io.leaderboard.redis.internal.script.Scripts;
import io.leaderboard.redis.internal.script.ServerClock;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Keeps one queue for each shard that has pending writes. All queues share one rising sequence number, so an idle queue
 * can be dropped and a new one can continue after it.
 */
public final class GroupCommit {
    private static final int MAX_WAITING_REPORTS = 10_000;

    private record QueueId(ShardId shard, String owner) {}

    final Scripts scripts;
    final ServerClock serverClock;
    final SeenShards seen;
    final String writer = "w:" + Names.randomToken();

    private final Keys keys;
    private final Semaphore reports = new Semaphore(MAX_WAITING_REPORTS);
    private final AtomicLong sequence = new AtomicLong();
    private final ConcurrentMap<QueueId, ShardQueue> queues = new ConcurrentHashMap<>();

    public GroupCommit(Scripts scripts, Keys keys, ServerClock serverClock, SeenShards seen) {
        this.seen = seen;
        this.scripts = scripts;
        this.keys = keys;
        this.serverClock = serverClock;
    }

    public CompletableFuture<WriteReply> submit(Shard shard, List<Write> writes) {
        StoreException refusal = scripts.admission().enter(writes.size());
        if (refusal != null) {
            return completedFuture(WriteReply.failed(writes.size(), refusal));
        }

        QueueId id = new QueueId(shard.id(), shard.owner());
        while (true) {
            ShardQueue queue = queues.computeIfAbsent(
                    id, ignored -> new ShardQueue(this, keys.of(shard.id()), retired -> queues.remove(id, retired)));
            CompletableFuture<WriteReply> result =
                    queue.offer(deadline -> new Request(shard, writes, deadline, scripts.admission()));
            if (result != null) {
                return result;
            }
            queues.remove(id, queue);
        }
    }

    long nextSequence() {
        return sequence.incrementAndGet();
    }

    void report(String board, int writes, long startNanos) {
        LeaderboardListener listener = scripts.settings().listener();
        // A slow listener misses some batches, because an unbounded backlog would fill the heap.
        if (!listener.equals(Listeners.NONE) && reports.tryAcquire()) {
            Duration took = Duration.ofNanos(System.nanoTime() - startNanos);
            int pending = scripts.admission().pending();
            ForkJoinPool.commonPool().execute(() -> {
                reports.release();
                Listeners.tell(() -> listener.onBatch(board, writes, pending, took));
            });
        }
    }
}
