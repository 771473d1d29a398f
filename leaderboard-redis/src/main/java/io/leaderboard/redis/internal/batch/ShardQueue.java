package io.leaderboard.redis.internal.batch;

import io.leaderboard.StoreException;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.spi.Ack;
import io.leaderboard.internal.spi.WriteReply;
import io.leaderboard.redis.internal.Flushes;
import io.leaderboard.redis.internal.connection.Failures;
import io.leaderboard.redis.internal.script.Keys;
import io.leaderboard.redis.internal.script.Watchdog;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Queues one shard's writes. A write is sent at once if no batch is in flight, and otherwise joins the next batch. Only
 * one batch is in flight at a time. That keeps the order, and lets the script recognise a repeated batch by its
 * sequence number.
 */
final class ShardQueue implements Watchdog.Watched {
    private final GroupCommit commit;
    private final Keys.OfShard keys;
    private final Consumer<ShardQueue> onRetired;
    private final ArrayDeque<Request> waiting = new ArrayDeque<>();
    private @Nullable Batch current;
    private long lagBefore;
    private boolean watched;
    private boolean usedSinceTick;
    private boolean retired;

    ShardQueue(GroupCommit commit, Keys.OfShard keys, Consumer<ShardQueue> onRetired) {
        this.commit = commit;
        this.keys = keys;
        this.onRetired = onRetired;
    }

    /** Returns null if the queue has retired. */
    @Nullable
    CompletableFuture<WriteReply> offer(LongFunction<Request> withDeadline) {
        CompletableFuture<WriteReply> reply;
        Batch batch;
        boolean first;
        synchronized (this) {
            if (retired) {
                return null;
            }
            Request request = withDeadline.apply(commit.scripts.deadline() - lag());
            reply = request.reply();
            waiting.add(request);
            usedSinceTick = true;
            first = !watched;
            watched = true;
            batch = current == null ? nextBatch() : null;
        }
        if (first) {
            commit.scripts.watchdog().watch(this);
        }
        send(batch);
        return reply;
    }

    /** Returns how far the queue's clock, by which its requests expire, is behind {@link System#nanoTime()}. */
    private long lag() {
        return lagBefore + (current == null ? 0 : current.waited());
    }

    @Override
    public void tick(long nanoTime) {
        long now;
        synchronized (this) {
            // This check comes first, because the lag includes the time of an opening only after it has ended.
            if (current != null && current.isOpening()) {
                return;
            }
            now = nanoTime - lag();
            if (current != null && now - current.firstDeadline() < 0) {
                return;
            }
        }
        giveUp(request -> now - request.deadline >= 0, this::timedOut);
        synchronized (this) {
            retired = current == null && !usedSinceTick;
            usedSinceTick = false;
            if (!retired) {
                return;
            }
        }
        commit.scripts.watchdog().forget(this);
        onRetired.accept(this);
    }

    @Override
    public void abort() {
        giveUp(request -> true, (unknown, cause) -> Failures.ofClosing(unknown));
    }

    private StoreException timedOut(boolean unknown, @Nullable Throwable cause) {
        return Failures.ofDeadline(commit.scripts.connections().address(), commit.scripts.timeout(), unknown, cause);
    }

    private void giveUp(Predicate<Request> overdue, BiFunction<Boolean, @Nullable Throwable, StoreException> failure) {
        List<Request> ended = new ArrayList<>();
        Batch next = null;
        synchronized (this) {
            Batch batch = current;
            Throwable cause = batch == null ? null : batch.lastFailure();
            List<Request> inBatch = batch == null ? List.of() : batch.unanswered();
            boolean withdrawn = batch != null && inBatch.stream().anyMatch(overdue) && batch.withdraw();
            if (withdrawn) {
                putBack(inBatch);
            } else {
                inBatch.stream().filter(overdue).forEach(ended::add);
                ended.forEach(request -> request.giveUp(unknown -> failure.apply(unknown, cause)));
            }
            giveUpWaiting(overdue, unknown -> failure.apply(unknown, cause), ended);
            if (withdrawn) {
                next = nextBatch();
            }
        }
        send(next);
        ended.forEach(Request::deliver);
    }

    private void giveUpWaiting(
            Predicate<Request> overdue, Function<Boolean, StoreException> failure, List<Request> ended) {
        while (!waiting.isEmpty() && (waiting.peek().isAnswered() || overdue.test(waiting.peek()))) {
            Request request = waiting.remove();
            if (!request.isAnswered()) {
                request.giveUp(failure);
                ended.add(request);
            }
        }
    }

    private void putBack(List<Request> requests) {
        for (int i = requests.size() - 1; i >= 0; i--) {
            Request request = requests.get(i);
            request.untake();
            if (!request.equals(waiting.peek())) {
                waiting.addFirst(request);
            }
        }
    }

    private @Nullable Batch nextBatch() {
        lagBefore = lag();
        Grouping.Group group = Grouping.takeFrom(waiting);
        current = group.writes().isEmpty() ? null : new Batch(commit, keys, group, lagBefore);
        return current;
    }

    private void send(@Nullable Batch batch) {
        if (batch != null) {
            Futures.onEnd(batch.send(), (acks, failure) -> finish(batch, acks));
        }
    }

    private void finish(Batch batch, List<Ack> acks) {
        List<Request> ended;
        Batch next;
        synchronized (this) {
            if (!batch.equals(current)) {
                return;
            }
            ended = batch.answer(acks);
            Throwable cause = acks.get(0).failure();
            if (cause != null) {
                long now = System.nanoTime() - lag();
                giveUpWaiting(
                        request -> now - request.deadline >= 0, unknown -> timedOut(unknown, cause.getCause()), ended);
            }
            next = nextBatch();
        }
        send(next);
        Flushes.afterwards(next != null, () -> ended.forEach(Request::deliver));
    }
}
