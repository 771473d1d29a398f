package io.leaderboard.cache.internal.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.leaderboard.ShardRouter;
import io.leaderboard.StoreException;
import io.leaderboard.cache.internal.read.Absences.Absence;
import io.leaderboard.cache.internal.snapshot.Subject;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.engine.read.Excerpt;
import io.leaderboard.internal.value.Limits;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * Looks up the live positions of one ranking's members. A shard has one call in flight, and whoever asks meanwhile joins
 * the next. So the breaker, the deadline and the store's own checks cost once a call, not once a member.
 */
final class LookUps {
    /** One caller. It may be answered on an I/O thread. */
    interface Caller {
        /** Without a failure, {@code found} is null if the member is not ranked, and otherwise has it {@code at} that index. */
        void answer(Excerpt.@Nullable Found found, int at, @Nullable Throwable failure);
    }

    /** The store reads this many members from one state, so two callers of one member get the same answer. */
    private static final int MAX_BATCH = 1_000;

    private static final int MAX_WAITING_BATCHES = 16;

    private final Parts parts;
    private final Subject top;
    private final ShardRouter router;
    private final AtomicReferenceArray<@Nullable ShardQueue> queues;

    LookUps(Parts parts, Subject top) {
        this.parts = parts;
        this.top = top;
        queues = new AtomicReferenceArray<>(
                top.origin().ranking().shardSet().shards().list().size());
        router = ShardRouter.of(queues.length());
    }

    void find(String member, Caller caller) {
        byte[] id = Limits.memberBytes(member);
        if (parts.absences().isKnown(top, member)) {
            caller.answer(null, 0, null);
            return;
        }
        int shard = router.shardOf(member);
        if (queues.get(shard) == null) {
            queues.compareAndSet(shard, null, new ShardQueue(shard));
        }
        requireNonNull(queues.get(shard)).add(caller, id);
    }

    /** The callers of one call. Their deadline counts from {@code since}, when the first one asked. */
    private record Batch(List<Caller> callers, List<byte[]> ids, long since) {}

    private final class ShardQueue {
        private final int shard;
        private final ArrayDeque<Batch> waiting = new ArrayDeque<>();
        private boolean busy;

        ShardQueue(int shard) {
            this.shard = shard;
        }

        void add(Caller caller, byte[] id) {
            if (!offer(caller, id)) {
                String message =
                        MAX_WAITING_BATCHES * MAX_BATCH + " look-ups are waiting for one shard; try again later";
                caller.answer(null, 0, new StoreException(StoreException.Reason.QUEUE_FULL, message));
            } else if (becomeSender()) {
                sendWaiting();
            }
        }

        private synchronized boolean offer(Caller caller, byte[] id) {
            if (waiting.isEmpty() || waiting.getLast().ids.size() == MAX_BATCH) {
                if (waiting.size() == MAX_WAITING_BATCHES) {
                    return false;
                }
                waiting.add(new Batch(new ArrayList<>(), new ArrayList<>(), System.nanoTime()));
            }
            waiting.getLast().callers.add(caller);
            return waiting.getLast().ids.add(id);
        }

        private synchronized boolean becomeSender() {
            boolean wasIdle = !busy;
            busy = true;
            return wasIdle;
        }

        private void sendWaiting() {
            Batch batch = takeNext();
            if (batch != null && !send(batch, this::sendWaiting)) {
                // The call has ended at once, as with the in-memory store. Going on would tie this thread up for good.
                takeAll().forEach(last -> send(last, () -> {}));
            }
        }

        private synchronized @Nullable Batch takeNext() {
            busy = !waiting.isEmpty();
            return waiting.poll();
        }

        private synchronized List<Batch> takeAll() {
            List<Batch> all = List.copyOf(waiting);
            waiting.clear();
            busy = false;
            return all;
        }

        /** Returns whether the call is in flight. If so, {@code next} runs when it ends, before the callers are told. */
        private boolean send(Batch batch, Runnable next) {
            Absence absence = parts.absences().fromNow();
            CompletableFuture<Excerpt.Found> call = Futures.attempt(() -> parts.breaker(top.origin())
                    .call(batch.since, () -> top.origin().ranking().lookUp(shard, queues.length(), batch.ids)));
            boolean inFlight = !call.isDone();
            Futures.onEnd(call, (found, failure) -> {
                if (inFlight) {
                    next.run();
                }
                deliver(batch, found, failure, absence);
            });
            return inFlight;
        }

        private void deliver(Batch batch, Excerpt.Found found, @Nullable Throwable failure, Absence absence) {
            int next = 0;
            for (int i = 0; i < batch.callers.size(); i++) {
                Caller caller = batch.callers.get(i);
                if (failure != null) {
                    caller.answer(null, 0, failure);
                } else if (found.hasAt(next, batch.ids.get(i))) {
                    caller.answer(found, next++, null);
                } else {
                    parts.absences().remember(top, new String(batch.ids.get(i), UTF_8), absence);
                    caller.answer(null, 0, null);
                }
            }
        }
    }
}
