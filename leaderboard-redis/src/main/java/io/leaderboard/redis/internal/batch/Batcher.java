package io.leaderboard.redis.internal.batch;

import static java.util.Objects.requireNonNull;

import io.leaderboard.LeaderboardListener;
import io.leaderboard.StoreException;
import io.leaderboard.internal.calls.Listeners;
import io.leaderboard.internal.model.Position;
import io.leaderboard.internal.model.period.Table;
import io.leaderboard.internal.spi.Ack;
import io.leaderboard.internal.spi.Answer;
import io.leaderboard.internal.spi.Query;
import io.leaderboard.internal.spi.Shard;
import io.leaderboard.internal.spi.ShardStore;
import io.leaderboard.internal.spi.Slice;
import io.leaderboard.internal.spi.Write;
import io.leaderboard.internal.value.Names;
import io.leaderboard.redis.internal.loss.SeenShards;
import io.leaderboard.redis.internal.script.Keys;
import io.leaderboard.redis.internal.script.Scripts;
import io.leaderboard.redis.internal.script.ServerClock;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Lets concurrent writes to a shard, or reads of a table, share calls. It has a queue for each that is in use. All queues of writes
 * share one rising sequence number, so an idle queue can be dropped and a new one can continue after it.
 */
public final class Batcher {
    private static final int MAX_WAITING_REPORTS = 10_000;

    /** @param lane a table for its reads, or an object that no other request has */
    private record ReadQueueId(Shard.Identity shard, Object lane) {}

    final Scripts scripts;
    final Keys keys;
    final ServerClock serverClock;
    final SeenShards seen;
    final String writer = "w:" + Names.randomToken();
    final AtomicLong sequence = new AtomicLong();
    private final Semaphore reports = new Semaphore(MAX_WAITING_REPORTS);
    private final Queues<Shard.Identity, WriteRequest> writes =
            new Queues<>(waiting -> new WriteBatch(this, Grouping.takeFrom(waiting)));
    private final Queues<ReadQueueId, ReadRequest<Query, Slice>> queries =
            new Queues<>(waiting -> new QueryBatch(this, waiting));
    private final Queues<ReadQueueId, ReadRequest<byte[], Position>> lookUps =
            new Queues<>(waiting -> new LookUpBatch(this, waiting));

    public Batcher(Scripts scripts, Keys keys, ServerClock serverClock, SeenShards seen) {
        this.scripts = scripts;
        this.keys = keys;
        this.serverClock = serverClock;
        this.seen = seen;
    }

    public CompletableFuture<List<Ack>> write(Shard shard, List<Write> batch, ShardStore.Opener opener) {
        return writes.offer(new WriteRequest(shard, batch, opener), shard.identity());
    }

    public CompletableFuture<Optional<Answer<List<Slice>>>> read(Shard shard, Table table, List<Query> asked) {
        ReadRequest<Query, Slice> request = QueryBatch.request(shard, table, asked);
        return queries.offer(request, queueOf(request));
    }

    public CompletableFuture<Optional<Answer<List<Position>>>> lookUp(Shard shard, Table table, List<byte[]> members) {
        ReadRequest<byte[], Position> request = new ReadRequest<>(shard, table, members, members.size(), false);
        return lookUps.offer(request, queueOf(request));
    }

    /** A large read gains nothing from sharing a call, and would hold small ones back. */
    private static ReadQueueId queueOf(ReadRequest<?, ?> read) {
        return new ReadQueueId(read.shard.identity(), read.work > ReadBatch.MAX_WORK / 2 ? read : read.table);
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

    private final class Queues<I, R extends Request<?>> {
        private final ConcurrentMap<I, ShardQueue<R>> inUse = new ConcurrentHashMap<>();
        private final Function<ArrayDeque<R>, Batch<R, ?>> grouping;

        Queues(Function<ArrayDeque<R>, Batch<R, ?>> grouping) {
            this.grouping = grouping;
        }

        R offer(R request, I id) {
            StoreException refusal = scripts.admission().enter(request.items);
            if (refusal != null || request.items == 0) {
                request.giveUp(sent -> requireNonNull(refusal));
                request.deliver();
                return request;
            }
            ShardQueue<R> queue = inUse.get(id);
            while (queue == null || !queue.offer(request)) {
                queue = successorOf(queue, id);
            }
            return request;
        }

        private ShardQueue<R> successorOf(@Nullable ShardQueue<R> retired, I id) {
            return inUse.compute(
                    id,
                    (same, found) -> found == null || found.equals(retired)
                            ? new ShardQueue<>(scripts, grouping, idle -> inUse.remove(id, idle))
                            : found);
        }
    }
}
