package io.leaderboard.redis;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.leaderboard.StoreException;
import io.leaderboard.internal.Futures;
import io.lettuce.core.RedisConnectionException;
import io.lettuce.core.RedisFuture;
import io.lettuce.core.protocol.CommandType;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** One script call, sent again unchanged until it is answered or its deadline passes. */
final class Invocation implements Watchdog.Watched {
    private static final long FIRST_PAUSE = TimeUnit.MILLISECONDS.toNanos(2);
    private static final long LONGEST_PAUSE = TimeUnit.MILLISECONDS.toNanos(100);

    private final Scripts scripts;
    private final Script script;
    private final byte[][] keys;
    private final byte[][] values;
    private final long deadline;
    private final boolean write;
    private final CompletableFuture<List<Object>> result = new CompletableFuture<>();
    private final AtomicBoolean paused = new AtomicBoolean();
    private volatile long pause = FIRST_PAUSE;
    private volatile long retryAt;
    private volatile @Nullable Throwable lastFailure;
    private volatile @Nullable RedisFuture<?> inFlight;
    private boolean sent;
    private boolean abandoned;

    Invocation(Scripts scripts, Script script, Args args, long deadline, boolean write) {
        this.scripts = scripts;
        this.script = script;
        this.keys = args.keyArray();
        this.values = args.valueArray();
        this.deadline = deadline;
        this.write = write;
    }

    CompletableFuture<List<Object>> start() {
        scripts.watchdog().watch(this);
        send(false);
        return result;
    }

    /** Makes sure that the call is never sent, and returns true, unless it has been. */
    synchronized boolean withdraw() {
        abandoned |= !sent;
        return !sent;
    }

    @Nullable
    Throwable lastFailure() {
        return lastFailure;
    }

    @Override
    public void tick(long now) {
        if (now - deadline >= 0) {
            boolean unsent = withdraw();
            fail(Failures.ofDeadline(scripts.link().address(), scripts.timeout(), write && !unsent, lastFailure));
        } else if (paused.get() && now - retryAt >= 0 && paused.compareAndSet(true, false)) {
            send(false);
        }
    }

    @Override
    public void abort() {
        boolean unsent = withdraw();
        fail(Failures.ofClosing(write && !unsent));
    }

    private synchronized boolean markSent() {
        sent |= !abandoned;
        return !abandoned;
    }

    private void send(boolean withSource) {
        // Held back here rather than in Lettuce's buffer, a write is known not to have applied if the deadline comes.
        if (!scripts.link().connected().getAsBoolean()) {
            retryLater(new RedisConnectionException("not connected"));
            return;
        }
        if (result.isDone() || !markSent()) {
            return;
        }
        RedisFuture<List<Object>> command;
        ScriptOutput output = new ScriptOutput();
        try {
            command = scripts.link()
                    .commands()
                    .dispatch(
                            withSource ? CommandType.EVAL : CommandType.EVALSHA,
                            output,
                            output.newArguments()
                                    .add(
                                            withSource
                                                    ? script.source()
                                                    : script.digest().getBytes(UTF_8))
                                    .add(keys.length)
                                    .addKeys(keys)
                                    .addValues(values));
        } catch (RuntimeException e) {
            retryLater(e);
            return;
        }
        inFlight = command;
        Futures.onEnd(
                command,
                (reply, failure) -> answered(
                        reply,
                        failure == null && output.isTorn()
                                ? new RedisConnectionException("the reply was cut off")
                                : failure));
    }

    private void answered(List<Object> reply, @Nullable Throwable failure) {
        if (failure == null) {
            scripts.watchdog().forget(this);
            result.complete(reply);
        } else if (Failures.isUnknownScript(failure)) {
            send(true);
        } else if (Failures.isPassing(failure)) {
            if (Failures.isFromReplica(failure)) {
                scripts.link().reconnect().run();
            }
            retryLater(failure);
        } else {
            fail(Failures.ofServer(scripts.link().address(), failure, write));
        }
    }

    private void retryLater(Throwable failure) {
        long wait = pause;
        lastFailure = failure;
        retryAt = System.nanoTime() + wait;
        pause = Math.min(LONGEST_PAUSE, 2 * wait);
        paused.set(true);
    }

    private void fail(StoreException failure) {
        scripts.watchdog().forget(this);
        RedisFuture<?> command = inFlight;
        if (command != null) {
            command.cancel(false); // Lettuce then leaves it out when it reconnects.
        }
        result.completeExceptionally(failure);
    }
}
