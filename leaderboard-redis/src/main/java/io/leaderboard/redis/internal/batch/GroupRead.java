package io.leaderboard.redis.internal.batch;

import static java.util.concurrent.CompletableFuture.failedFuture;

import io.leaderboard.StoreException;
import io.leaderboard.StoreException.Reason;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.model.Position;
import io.leaderboard.internal.model.period.Table;
import io.leaderboard.internal.spi.Answer;
import io.leaderboard.internal.spi.Query;
import io.leaderboard.internal.spi.Shard;
import io.leaderboard.internal.spi.ShardId;
import io.leaderboard.internal.spi.Slice;
import io.leaderboard.redis.internal.Flushes;
import io.leaderboard.redis.internal.loss.SeenShards;
import io.leaderboard.redis.internal.script.Keys;
import io.leaderboard.redis.internal.script.Scripts;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Lets concurrent reads of a table share calls, as writes do. A read goes out at once if none is in flight, and
 * otherwise joins the next call. It never takes the answer of a call that was sent before it began, so it sees every
 * write that had ended by then.
 *
 * @param <Q> a question, of which a read has several
 * @param <A> the answer to one question
 */
public final class GroupRead<Q, A> {
    /** The most work in one call, counted in look-ups. A query costs two, and so do eight entries of a range. */
    private static final int MAX_WORK = 512;

    private static final int ENTRIES_PER_LOOK_UP = 4;

    /**
     * @param isCommon whether many readers ask the same, so that equal reads are worth finding
     * @param ask gives an answer or null for each question
     */
    private record Kind<Q, A>(
            ToIntFunction<List<Q>> work,
            Predicate<List<Q>> isCommon,
            BiFunction<TableRead, List<Q>, CompletableFuture<Optional<Answer<List<@Nullable A>>>>> ask) {}

    private record QueueId(ShardId shard, String owner, Table table) {}

    private record Read<Q, A>(
            List<Q> questions, int work, long deadline, CompletableFuture<Optional<Answer<List<A>>>> result) {
        Read<Q, A> until(long later) {
            return new Read<>(questions, work, later, result);
        }
    }

    private final Scripts scripts;
    private final Keys keys;
    private final SeenShards seen;
    private final Kind<Q, A> kind;

    // A queue exists while its table has a call in flight. It is used only inside the map's compute methods.
    private final ConcurrentMap<QueueId, ArrayDeque<Read<Q, A>>> queues = new ConcurrentHashMap<>();

    private GroupRead(Scripts scripts, Keys keys, SeenShards seen, Kind<Q, A> kind) {
        this.seen = seen;
        this.scripts = scripts;
        this.keys = keys;
        this.kind = kind;
    }

    public static GroupRead<Query, Slice> ofQueries(Scripts scripts, Keys keys, SeenShards seen) {
        return new GroupRead<>(
                scripts, keys, seen, new Kind<>(GroupRead::work, GroupRead::isByIndex, TableRead::slices));
    }

    /** A member that is not ranked has no answer. */
    public static GroupRead<byte[], Position> ofMembers(Scripts scripts, Keys keys, SeenShards seen) {
        return new GroupRead<>(scripts, keys, seen, new Kind<>(List::size, members -> false, TableRead::positions));
    }

    public CompletableFuture<Optional<Answer<List<A>>>> read(Shard shard, Table table, List<Q> questions) {
        StoreException refusal = scripts.admission().enter(1);
        if (refusal != null) {
            return failedFuture(refusal);
        }
        Read<Q, A> read =
                new Read<>(questions, kind.work.applyAsInt(questions), scripts.deadline(), new CompletableFuture<>());
        if (read.work > MAX_WORK / 2) {
            return kind.ask
                    .apply(new TableRead(scripts, keys, seen, shard, table, read.deadline), questions)
                    .whenComplete((answer, failure) -> scripts.admission().leave(1))
                    .thenApply(answer -> part(answer, 0, questions.size()));
        }
        QueueId id = new QueueId(shard.id(), shard.owner(), table);
        AtomicBoolean first = new AtomicBoolean();
        queues.compute(id, (ignored, waiting) -> {
            if (waiting == null) {
                first.set(true);
                return new ArrayDeque<>();
            }
            waiting.add(read);
            return waiting;
        });
        if (first.get()) {
            send(id, shard, List.of(read));
        }
        return read.result;
    }

    private void send(QueueId id, Shard shard, List<Read<Q, A>> reads) {
        // Many readers ask for the same top page, so equal queries are sent only once.
        Map<List<Q>, Integer> offsets = new HashMap<>();
        List<Q> questions = new ArrayList<>(reads.size());
        int[] from = new int[reads.size()];
        for (int i = 0; i < from.length; i++) {
            List<Q> own = reads.get(i).questions;
            Integer known = kind.isCommon.test(own) ? offsets.putIfAbsent(own, questions.size()) : null;
            from[i] = known == null ? questions.size() : known;
            if (known == null) {
                questions.addAll(own);
            }
        }
        TableRead call = new TableRead(scripts, keys, seen, shard, id.table, reads.get(0).deadline);
        Futures.onEnd(kind.ask.apply(call, questions), (answer, failure) -> {
            if (failure != null) {
                fail(id, shard, reads, failure);
                return;
            }
            postpone(id, call.waited());
            boolean sentNext = sendNext(id, shard, List.of());
            Flushes.afterwards(sentNext, () -> deliver(reads, from, answer));
        });
    }

    /** Extends the deadlines of the queued reads by the time that the call ahead of them waited to be sent. */
    private void postpone(QueueId id, long nanos) {
        if (nanos > 0) {
            long latest = scripts.deadline();
            queues.computeIfPresent(
                    id,
                    (ignored, waiting) -> waiting.stream()
                            .map(read -> read.until(read.deadline + Math.min(nanos, latest - read.deadline)))
                            .collect(Collectors.toCollection(ArrayDeque::new)));
        }
    }

    private void deliver(List<Read<Q, A>> reads, int[] from, Optional<Answer<List<@Nullable A>>> answer) {
        scripts.admission().leave(reads.size());
        for (int i = 0; i < from.length; i++) {
            Read<Q, A> read = reads.get(i);
            read.result.complete(part(answer, from[i], read.questions.size()));
        }
    }

    private Optional<Answer<List<A>>> part(Optional<Answer<List<@Nullable A>>> answer, int from, int count) {
        return answer.map(all -> {
            List<A> own = new ArrayList<>(count);
            for (int i = from; i < from + count; i++) {
                A found = all.value().get(i);
                if (found != null) {
                    own.add(found);
                }
            }
            return new Answer<>(own, all.edition(), all.behind());
        });
    }

    /**
     * A call has the deadline of its oldest read, so reads with time left are sent again. If the store is closed, all
     * queued reads fail.
     */
    private void fail(QueueId id, Shard shard, List<Read<Q, A>> reads, Throwable failure) {
        Reason reason = failure instanceof StoreException known ? known.reason() : null;
        long now = System.nanoTime();
        List<Read<Q, A>> failed = new ArrayList<>(reads);
        List<Read<Q, A>> again = new ArrayList<>();
        queues.computeIfPresent(id, (ignored, waiting) -> {
            while (!waiting.isEmpty()
                    && (reason == Reason.CLOSED
                            || (reason == Reason.UNAVAILABLE && now - waiting.element().deadline >= 0))) {
                failed.add(waiting.remove());
            }
            return waiting;
        });
        failed.removeIf(read -> reason == Reason.UNAVAILABLE && now - read.deadline < 0 && again.add(read));
        sendNext(id, shard, again);
        scripts.admission().leave(failed.size());
        failed.forEach(read -> read.result.completeExceptionally(failure));
    }

    /** Returns false if there was no read to send. */
    private boolean sendNext(QueueId id, Shard shard, List<Read<Q, A>> ahead) {
        List<Read<Q, A>> next = new ArrayList<>(ahead);
        queues.computeIfPresent(id, (ignored, waiting) -> {
            Set<List<Q>> common = new HashSet<>();
            for (int work = 0; ahead.isEmpty() && work < MAX_WORK && !waiting.isEmpty(); ) {
                Read<Q, A> read = waiting.remove();
                next.add(read);
                if (!kind.isCommon.test(read.questions) || common.add(read.questions)) {
                    work += read.work;
                }
            }
            return next.isEmpty() ? null : waiting;
        });
        if (!next.isEmpty()) {
            send(id, shard, next);
        }
        return !next.isEmpty();
    }

    private static int work(List<Query> queries) {
        int work = 0;
        for (Query query : queries) {
            work += 2 + (query.before() + query.after()) / ENTRIES_PER_LOOK_UP;
        }
        return work;
    }

    private static boolean isByIndex(List<Query> queries) {
        return queries.size() == 1 && queries.get(0).anchor() == Query.Anchor.INDEX;
    }
}
