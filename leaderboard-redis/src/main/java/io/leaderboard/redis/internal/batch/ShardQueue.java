package io.leaderboard.redis.internal.batch;

import io.leaderboard.LeaderboardException;
import io.leaderboard.StoreException;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.redis.internal.Flushes;
import io.leaderboard.redis.internal.connection.Failures;
import io.leaderboard.redis.internal.script.Scripts;
import io.leaderboard.redis.internal.script.Watchdog;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Queues one shard's writes, or the reads of one of its tables. A request is sent at once if no batch is in flight, and otherwise
 * joins a later batch. Only one batch is in flight at a time. That keeps the order of writes, and lets the script recognise a
 * repeated batch by its sequence number. A read never takes the answer of a call that was sent before it began.
 */
final class ShardQueue<R extends Request<?>> implements Watchdog.Watched {
    private final Scripts scripts;
    private final Function<ArrayDeque<R>, Batch<R, ?>> grouping;
    private final Consumer<ShardQueue<R>> onRetired;
    private final ArrayDeque<R> waiting = new ArrayDeque<>();
    private @Nullable Batch<R, ?> current;
    private long lagBefore;
    private boolean watched;
    private boolean usedSinceTick;
    private boolean retired;

    /** @param grouping takes the first waiting request, and others that can share its call */
    ShardQueue(Scripts scripts, Function<ArrayDeque<R>, Batch<R, ?>> grouping, Consumer<ShardQueue<R>> onRetired) {
        this.scripts = scripts;
        this.grouping = grouping;
        this.onRetired = onRetired;
    }

    /** Returns false if the queue has retired. */
    boolean offer(R request) {
        Batch<R, ?> batch;
        boolean first;
        synchronized (this) {
            if (retired) {
                return false;
            }
            request.deadline = scripts.deadline() - lag();
            waiting.add(request);
            usedSinceTick = true;
            first = !watched;
            watched = true;
            batch = current == null ? nextBatch() : null;
        }
        if (first) {
            scripts.watchdog().watch(this);
        }
        send(batch);
        return true;
    }

    /** Returns how far the queue's clock, by which its requests expire, is behind {@link System#nanoTime()}. */
    private long lag() {
        return lagBefore + (current == null ? 0 : current.waited());
    }

    @Override
    public void tick(long nanoTime) {
        long now;
        synchronized (this) {
            // This check comes first, because the lag includes the time of a pause only after it has ended.
            if (current != null && current.isPaused()) {
                return;
            }
            now = nanoTime - lag();
            if (current != null && now - current.requests.get(0).deadline < 0) {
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
        scripts.watchdog().forget(this);
        onRetired.accept(this);
    }

    @Override
    public void abort() {
        giveUp(request -> true, (unknown, cause) -> Failures.ofClosing(unknown));
    }

    private StoreException timedOut(boolean unknown, @Nullable Throwable cause) {
        return Failures.ofDeadline(scripts.connections().address(), scripts.timeout(), unknown, cause);
    }

    private void giveUp(Predicate<R> overdue, BiFunction<Boolean, @Nullable Throwable, StoreException> failure) {
        List<R> ended = new ArrayList<>();
        Batch<R, ?> next = null;
        synchronized (this) {
            Batch<R, ?> batch = current;
            if (batch == null) {
                return;
            }
            Throwable cause = batch.lastFailure();
            Function<Boolean, StoreException> failed = sent -> failure.apply(sent && batch.writes(), cause);
            List<R> inBatch = batch.requests.stream()
                    .distinct()
                    .filter(request -> !request.isAnswered())
                    .toList();
            boolean withdrawn = inBatch.stream().anyMatch(overdue) && batch.withdraw();
            if (withdrawn) {
                putBack(inBatch);
            } else {
                inBatch.stream().filter(overdue).forEach(request -> request.giveUp(failed));
                addEnded(inBatch, ended);
            }
            giveUpWaiting(overdue, failed, ended);
            if (withdrawn) {
                next = nextBatch();
            }
        }
        send(next);
        deliver(ended);
    }

    private void giveUpWaiting(Predicate<R> overdue, Function<Boolean, StoreException> failure, List<R> ended) {
        while (!waiting.isEmpty() && (waiting.peek().isAnswered() || overdue.test(waiting.peek()))) {
            waiting.element().giveUp(failure);
            addEnded(List.of(waiting.remove()), ended);
        }
    }

    private void putBack(List<R> requests) {
        for (int i = requests.size() - 1; i >= 0; i--) {
            R request = requests.get(i);
            request.taken = request.answered;
            if (!request.equals(waiting.peek())) {
                waiting.addFirst(request);
            }
        }
    }

    private @Nullable Batch<R, ?> nextBatch() {
        lagBefore = lag();
        while (!waiting.isEmpty() && !waiting.peek().hasWaiting()) {
            waiting.remove();
        }
        current = waiting.isEmpty() ? null : grouping.apply(waiting);
        if (current != null) {
            current.lagBefore = lagBefore;
        }
        return current;
    }

    private <T> void send(@Nullable Batch<R, T> batch) {
        if (batch != null) {
            Futures.onEnd(Futures.attempt(batch::send), (result, failure) -> finish(batch, result, failure));
        }
    }

    private <T> void finish(Batch<R, T> batch, T result, @Nullable Throwable thrown) {
        List<R> ended = new ArrayList<>(batch.requests.size());
        Batch<R, ?> next;
        synchronized (this) {
            if (!batch.equals(current)) {
                return;
            }
            if (thrown == null) {
                batch.answer(result);
                addEnded(batch.requests, ended);
            } else {
                LeaderboardException failure = batch.asFailure(thrown);
                batch.requests.forEach(request -> request.failTaken(failure));
                addEnded(batch.requests, ended);
                long now = System.nanoTime() - lag();
                giveUpWaiting(
                        request -> now - request.deadline >= 0, sent -> timedOut(sent, failure.getCause()), ended);
            }
            next = nextBatch();
        }
        send(next);
        Flushes.afterwards(next != null, () -> deliver(ended));
    }

    private void addEnded(List<R> requests, List<R> ended) {
        for (R request : requests) {
            if (request.hasJustEnded()) {
                ended.add(request);
            }
        }
    }

    private void deliver(List<R> ended) {
        for (R request : ended) {
            scripts.admission().leave(request.items);
            request.deliver();
        }
    }
}
