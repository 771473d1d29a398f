package io.leaderboard.redis.internal.script;

import io.leaderboard.LeaderboardException;
import io.leaderboard.internal.Futures;
import io.leaderboard.redis.internal.connection.CallLimiter;
import io.leaderboard.redis.internal.connection.Failures;
import io.leaderboard.redis.internal.connection.NodeConnection;
import io.leaderboard.redis.internal.connection.ReplicaWait;
import io.lettuce.core.RedisConnectionException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * One call. It is sent again unchanged until it is answered, and confirmed if durable, or its deadline passes.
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

    private final Scripts scripts;
    private final Call call;
    private final long deadline;
    private final boolean write;
    private final boolean durable;
    private final CompletableFuture<List<Object>> result = new CompletableFuture<>();
    private final AtomicBoolean paused = new AtomicBoolean();
    private volatile long pause = FIRST_PAUSE;
    private volatile long retryAt;
    private volatile long stalledAt = System.nanoTime() + STALL;
    private volatile @Nullable Throwable lastFailure;
    private volatile @Nullable Flight flight;
    private volatile @Nullable Wait wait;
    private volatile long waitedBefore;
    private volatile boolean inDoubt;
    private boolean sent;
    private boolean abandoned;

    public Invocation(Scripts scripts, Script script, Args args, long deadline, boolean write) {
        this(scripts, script, args, deadline, write, write);
    }

    /** In durable mode a confirmed call ends only once replicas have all that it wrote or saw. */
    Invocation(Scripts scripts, Script script, Args args, long deadline, boolean write, boolean confirmed) {
        this(
                scripts,
                new ScriptCall(confirmed && scripts.settings().isDurable() ? script.withBarrier() : script, args),
                deadline,
                write,
                confirmed);
    }

    public Invocation(Scripts scripts, Pipeline reads, long deadline) {
        this(scripts, reads, deadline, false, false);
    }

    private Invocation(Scripts scripts, Call call, long deadline, boolean write, boolean confirmed) {
        this.scripts = scripts;
        this.call = call;
        this.durable = confirmed && scripts.settings().isDurable();
        this.deadline = deadline;
        this.write = write;
    }

    public CompletableFuture<List<Object>> start() {
        scripts.watchdog().watch(this);
        send(false);
        return result;
    }

    /** Cancels the call and returns true if it has not been sent. It is then never sent. */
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

    /** Returns the nanoseconds that the call has queued for a server that was answering. They extend the deadline. */
    public long waited() {
        Wait last = wait;
        return waitedBefore + (last == null ? 0 : last.ticket.waited());
    }

    @Override
    public void tick(long nanoTime) {
        long now = nanoTime - waited();
        if (now - deadline >= 0) {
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
            return scripts.connections().toPrimary(call.key(), durable);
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
        if (connection.limiter.tryTake()) {
            dispatch(connection, withSource);
            return;
        }
        connection.limiter.await(
                call.kind(),
                ticket -> {
                    waitedBefore = waited();
                    wait = new Wait(connection, ticket);
                },
                () -> dispatch(connection, withSource));
    }

    private void dispatch(NodeConnection connection, boolean withSource) {
        if (!connection.isOpen() || result.isDone() || !markSent()) {
            connection.limiter.end(false);
            retryLater(new RedisConnectionException("not connected"));
            return;
        }
        long socket = connection.replicas == null ? 0 : connection.replicas.socket();
        long replies = connection.replies();
        Call.Attempt attempt;
        try {
            attempt = call.send(connection, withSource);
        } catch (RuntimeException e) {
            connection.limiter.end(false);
            retryLater(e);
            return;
        }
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
            } else if (connection.replicas == null) {
                succeed(reply);
            } else {
                awaitReplicas(connection, connection.replicas, socket, reply);
            }
        });
    }

    private void awaitReplicas(NodeConnection connection, ReplicaWait replicas, long socket, List<Object> reply) {
        CompletableFuture<Void> confirmed = replicas.confirm(socket);
        lastFailure = replicas.unconfirmed();
        flight = new Flight(connection, connection.replies(), confirmed);
        Futures.onEnd(confirmed, (ignored, failure) -> {
            if (failure == null) {
                succeed(reply);
                return;
            }
            inDoubt = true;
            if (Failures.isForbidden(failure)) {
                fail(Failures.ofServer(scripts.connections().address(), failure, write, true));
            } else {
                // The whole call is sent again, because a new primary may never have received it.
                retryLater(failure);
            }
        });
    }

    private void failed(NodeConnection connection, Throwable failure) {
        if (Failures.isUnknownScript(failure)) {
            send(true);
        } else if (Failures.isPassing(failure)) {
            if (Failures.isFromWrongServer(failure)) {
                scripts.connections().misled(connection);
            }
            retryLater(failure);
        } else {
            fail(Failures.ofServer(scripts.connections().address(), failure, write, inDoubt));
        }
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
