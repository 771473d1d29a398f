package io.leaderboard.redis.internal.script;

import io.leaderboard.LeaderboardException;
import io.leaderboard.StoreException;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.redis.internal.connection.CallLimiter;
import io.leaderboard.redis.internal.connection.Failures;
import io.leaderboard.redis.internal.connection.NodeConnection;
import io.leaderboard.redis.internal.connection.Replicas;
import io.lettuce.core.RedisConnectionException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One call. It is sent again until it is answered by the primary, and confirmed if it must be, or its deadline passes. It is sent
 * unchanged, unless it is {@link Refusable} and has been turned away.
 */
public final class Invocation implements Watchdog.Watched {
    private static final long FIRST_PAUSE = TimeUnit.MILLISECONDS.toNanos(2);
    private static final long LONGEST_PAUSE = TimeUnit.MILLISECONDS.toNanos(100);
    private static final long STALL = TimeUnit.MILLISECONDS.toNanos(500);

    /**
     * What the call is waiting for.
     *
     * @param replies how many replies the connection had given when the wait began
     */
    private record Flight(NodeConnection connection, long replies, Future<?> answer) {}

    private record Wait(NodeConnection connection, CallLimiter.Ticket ticket) {}

    /** @param before what the replicas had delayed other calls by, less what others have delayed this one by */
    private record Delay(Replicas replicas, long before) {}

    private final Scripts scripts;
    private final @Nullable Refusable refusable;
    private final long deadline;
    private final boolean write;
    private final boolean confirmed;
    private final CompletableFuture<List<Object>> result = new CompletableFuture<>();
    private final AtomicBoolean paused = new AtomicBoolean();
    private volatile Call call;
    private volatile long pause = FIRST_PAUSE;
    private volatile long retryAt;
    private volatile long stalledAt = System.nanoTime() + STALL;
    private volatile @Nullable Throwable lastFailure;
    private volatile @Nullable Flight flight;
    private volatile @Nullable Wait wait;
    private volatile @Nullable Delay delay;
    private volatile long waitedBefore;
    private volatile long remedied;
    private volatile boolean awaitsRemedy;
    private volatile boolean inDoubt;
    private boolean sent;
    private boolean abandoned;

    public Invocation(Scripts scripts, Script script, Args args, long deadline, boolean write) {
        this(scripts, script, args, deadline, write, write);
    }

    /** A confirmed call ends only once replicas have all that it wrote or saw. */
    Invocation(Scripts scripts, Script script, Args args, long deadline, boolean write, boolean confirmed) {
        this(scripts, new ScriptCall(script, args), null, deadline, write, confirmed);
    }

    public Invocation(Scripts scripts, Refusable write, long deadline) {
        this(scripts, new ScriptCall(write.script(), write.args()), write, deadline, true, true);
    }

    public Invocation(Scripts scripts, Pipeline reads, long deadline) {
        this(scripts, reads, null, deadline, false, false);
    }

    private Invocation(
            Scripts scripts,
            Call call,
            @Nullable Refusable refusable,
            long deadline,
            boolean write,
            boolean confirmed) {
        this.refusable = refusable;
        this.scripts = scripts;
        this.call = call;
        this.confirmed = confirmed;
        this.deadline = deadline;
        this.write = write;
    }

    public CompletableFuture<List<Object>> start() {
        scripts.watchdog().watch(this);
        send(false);
        return result;
    }

    /** Cancels the call and returns true if it has not been sent, or has surely been turned away. It is then never applied. */
    public synchronized boolean withdraw() {
        abandoned |= !sent;
        return !sent;
    }

    /**
     * Returns whether an attempt has an unknown result. It may have run, or may still run, whatever later replies say.
     */
    public boolean isInDoubt() {
        return inDoubt;
    }

    public @Nullable Throwable lastFailure() {
        return lastFailure;
    }

    /**
     * Returns the nanoseconds that the call has queued for a server that was answering, was held for a replica that may
     * be dead, or has waited for remedies that have ended. They extend the deadline.
     */
    public long waited() {
        return queued() + delayed() + remedied;
    }

    public boolean awaitsRemedy() {
        return awaitsRemedy;
    }

    private long queued() {
        Wait last = wait;
        return waitedBefore + (last == null ? 0 : last.ticket.waited());
    }

    private long delayed() {
        Delay last = delay;
        return last == null ? 0 : last.replicas.delayed() - last.before;
    }

    @Override
    public void tick(long nanoTime) {
        if (awaitsRemedy) {
            return;
        }
        long now = nanoTime - queued();
        if (now - delayed() - remedied - deadline >= 0) {
            expire();
            return;
        }
        if (now - stalledAt >= 0) {
            stalledAt = now + LONGEST_PAUSE;
            followPrimary();
        }
        if (paused.get() && nanoTime - retryAt >= 0 && paused.compareAndSet(true, false)) {
            send(false);
        }
    }

    @Override
    public void abort() {
        boolean unsent = withdraw();
        fail(Failures.ofClosing(write && !unsent));
    }

    private void expire() {
        Flight last = flight;
        if (last != null && last.connection.replies() == last.replies) {
            scripts.connections().silent(last.connection);
        }
        boolean unsent = withdraw();
        fail(Failures.ofDeadline(scripts.connections().address(), scripts.timeout(), write && !unsent, lastFailure));
    }

    /** Lettuce keeps a command for the node that it was meant for, even after another has taken its place. */
    private void followPrimary() {
        scripts.connections().stalled();
        Flight last = flight;
        NodeConnection connection = findConnection();
        if (last != null && connection != null && !connection.equals(last.connection)) {
            last.answer.cancel(false);
        }
        Wait queued = wait;
        if (queued != null && connection != null && !connection.equals(queued.connection) && queued.ticket.leave()) {
            send(false);
        }
    }

    private @Nullable NodeConnection findConnection() {
        try {
            return scripts.connections().toPrimary(call.key(), confirmed);
        } catch (RuntimeException e) {
            lastFailure = Futures.unwrap(e);
            return null;
        }
    }

    private synchronized boolean markSent() {
        sent |= !abandoned;
        return !abandoned;
    }

    private void send(boolean withSource) {
        NodeConnection connection = findConnection();
        // The call waits here and not in Lettuce's buffer, so at the deadline it is known not to have applied.
        if (connection == null || !connection.isOpen()) {
            retryLater(new RedisConnectionException("not connected"));
            return;
        }
        if (!admit(connection)) {
            return;
        }
        if (connection.limiter.tryTake()) {
            dispatch(connection, withSource);
            return;
        }
        connection.limiter.await(
                call.kind(),
                ticket -> {
                    waitedBefore = queued();
                    wait = new Wait(connection, ticket);
                },
                () -> dispatch(connection, withSource));
    }

    /** Starts to count the replicas, so that the answer comes with the call's. Returns false if the call must not go out now. */
    private boolean admit(NodeConnection connection) {
        Replicas replicas = connection.replicas;
        // Reads count too while writes are unprotected, so that a store without writes notices when that ends.
        if (confirmed || (!scripts.connections().unprotected().isEmpty() && replicas.isMissingAndIdle())) {
            CompletableFuture<Void> counted = replicas.count(connection);
            if (confirmed && !replicas.isKnown()) {
                sendAfter(connection, counted.copy());
                return false;
            }
        }
        Delay last = delay;
        if (confirmed && (last == null || !last.replicas.equals(replicas))) {
            delay = new Delay(replicas, replicas.delayed() - delayed());
        }
        Throwable refusal = write ? replicas.refusal() : null;
        if (refusal != null) {
            fail(Failures.ofRefusedWait(scripts.connections().address(), refusal, inDoubt));
        }
        return refusal == null;
    }

    private void sendAfter(NodeConnection connection, CompletableFuture<Void> firstCount) {
        flight = new Flight(connection, connection.replies(), firstCount);
        Futures.onEnd(firstCount, (ignored, failure) -> {
            if (failure == null) {
                send(false);
            } else {
                retry(connection, failure);
            }
        });
    }

    private void dispatch(NodeConnection connection, boolean withSource) {
        if (!connection.isOpen() || result.isDone() || !markSent()) {
            connection.limiter.end(false);
            retryLater(new RedisConnectionException("not connected"));
            return;
        }
        Object socket = connection.socket();
        boolean waits = confirmed && connection.waitsForReplicas();
        long replies = connection.replies();
        Call.Attempt attempt;
        try {
            attempt = call.send(connection, withSource, waits);
        } catch (RuntimeException e) {
            connection.limiter.end(false);
            retryLater(Futures.unwrap(e));
            return;
        }
        // A replica refuses a write by itself.
        CompletableFuture<Void> role = write ? Futures.done() : connection.checkRole();
        flight = new Flight(connection, replies, attempt.reply());
        Futures.onEnd(attempt.reply(), (reply, failure) -> {
            connection.limiter.end(failure == null);
            boolean answered = failure == null || Failures.isFromServer(failure);
            if (answered) {
                connection.countReply();
            }
            if (!answered || attempt.wasSentAgain().getAsBoolean()) {
                inDoubt = true;
            }
            if (failure != null) {
                failed(connection, failure);
            } else if (attempt.isTorn().getAsBoolean()) {
                retryLater(new RedisConnectionException("the reply was cut off"));
            } else {
                CompletableFuture<Void> checked =
                        write || socket.equals(connection.socket()) ? role : connection.checkRole();
                accept(
                        connection,
                        reply,
                        confirmed ? checked.thenCompose(ignored -> connection.confirm(socket, waits)) : checked.copy());
            }
        });
    }

    /** Ends the call with its reply once the server is known to be the primary, and the replicas have confirmed. */
    private void accept(NodeConnection connection, List<Object> reply, CompletableFuture<Void> checks) {
        if (!checks.isDone()) {
            lastFailure = connection.waitsForReplicas() ? connection.replicas.unconfirmed() : lastFailure;
            flight = new Flight(connection, connection.replies(), checks);
        }
        Futures.onEnd(checks, (ignored, thrown) -> {
            Throwable failure = thrown == null && write ? connection.replicas.refusal() : thrown;
            if (failure == null) {
                judge(reply);
                return;
            }
            inDoubt = true;
            if (!Failures.isRefusal(failure)) {
                // The whole call is sent again, because a new primary may never have received it.
                retry(connection, failure);
            } else if (write || connection.replicas.isStrict()) {
                fail(Failures.ofRefusedWait(scripts.connections().address(), failure, write));
            } else {
                // A user that only reads needs no WAIT, and any other fails at the write that follows.
                succeed(reply);
            }
        });
    }

    private void judge(List<Object> reply) {
        try {
            Supplier<CompletableFuture<Void>> remedy = refusable == null ? null : refusable.remedyFor(reply);
            if (refusable == null || remedy == null || result.isDone()) {
                succeed(reply);
            } else {
                sendAfterRemedy(refusable, remedy);
            }
        } catch (RuntimeException e) {
            fail(Futures.asFailure(e));
        }
    }

    /** A remedy's steps have deadlines of their own. So its time does not count, unless the server is down. */
    private void sendAfterRemedy(Refusable refused, Supplier<CompletableFuture<Void>> remedy) {
        long start = System.nanoTime() - delayed() - remedied;
        awaitsRemedy = true;
        flight = null;
        lastFailure = null;
        synchronized (this) {
            sent = inDoubt;
        }
        CompletableFuture<Call> renewed =
                Futures.attempt(remedy).thenApply(ignored -> new ScriptCall(refused.script(), refused.args()));
        Futures.onEnd(renewed, (next, failure) -> {
            if (!(failure instanceof StoreException down && down.reason() == StoreException.Reason.UNAVAILABLE)) {
                remedied = System.nanoTime() - delayed() - start;
            }
            if (failure instanceof StoreException store && store.mayHaveApplied()) {
                // Only a step of the remedy may have applied, and not this write.
                fail(new StoreException(store.reason(), String.valueOf(store.getMessage()), false, store));
            } else if (failure != null) {
                fail(Futures.asFailure(failure));
            } else if (!result.isDone()) {
                call = next;
                pause = FIRST_PAUSE;
                stalledAt = System.nanoTime() - queued() + STALL;
                awaitsRemedy = false;
                send(false);
            }
        });
    }

    private void failed(NodeConnection connection, Throwable failure) {
        if (Failures.isUnknownScript(failure)) {
            send(true);
        } else if (Failures.isPassing(failure)) {
            retry(connection, failure);
        } else {
            fail(Failures.ofServer(scripts.connections().address(), failure, write, inDoubt));
        }
    }

    private void retry(NodeConnection connection, Throwable failure) {
        if (Failures.isFromWrongServer(failure)) {
            scripts.connections().misled(connection);
        }
        retryLater(failure);
    }

    private void retryLater(Throwable failure) {
        long length = pause;
        lastFailure = failure;
        retryAt = System.nanoTime() + length;
        pause = Math.min(LONGEST_PAUSE, 2 * length);
        paused.set(true);
    }

    private void succeed(List<Object> reply) {
        scripts.watchdog().forget(this);
        result.complete(reply);
    }

    private void fail(LeaderboardException failure) {
        scripts.watchdog().forget(this);
        Wait queued = wait;
        if (queued != null) {
            queued.ticket.leave();
        }
        Flight last = flight;
        if (last != null) {
            last.answer.cancel(false); // Lettuce then leaves it out when it reconnects.
        }
        result.completeExceptionally(failure);
    }
}
