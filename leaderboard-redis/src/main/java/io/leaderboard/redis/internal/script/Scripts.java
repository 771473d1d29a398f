package io.leaderboard.redis.internal.script;

import static java.util.concurrent.CompletableFuture.failedFuture;

import io.leaderboard.StoreException;
import io.leaderboard.redis.internal.connection.Connections;
import io.leaderboard.redis.internal.connection.Settings;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Runs scripts on the store's connection, within its deadline. */
public record Scripts(Connections connections, Watchdog watchdog, Admission admission, Settings settings) {
    /** Runs a read, which counts against the store's limit on pending operations. */
    public CompletableFuture<List<Object>> read(Script script, Args args) {
        StoreException refusal = admission.enter(1);
        if (refusal != null) {
            return failedFuture(refusal);
        }
        return run(script, args).whenComplete((reply, failure) -> admission.leave(1));
    }

    /** Runs housekeeping. It does not count against that limit, because queued writes may be waiting for it. */
    public CompletableFuture<List<Object>> run(Script script, Args args) {
        return new Invocation(this, script, args, deadline(), false).start();
    }

    /**
     * Runs a harmless step that later steps depend on. It ends only when replicas have what it saw.
     */
    public CompletableFuture<List<Object>> runConfirmed(Script script, Args args) {
        return new Invocation(this, script, args, deadline(), false, true).start();
    }

    /** Runs housekeeping that changes something, so a failure may have applied. */
    public CompletableFuture<List<Object>> change(Script script, Args args) {
        return new Invocation(this, script, args, deadline(), true).start();
    }

    /** As {@link #change}, for a script whose reply says nothing. */
    public CompletableFuture<Void> perform(Script script, Args args) {
        return change(script, args).thenAccept(ignored -> {});
    }

    public Duration timeout() {
        return settings.timeout();
    }

    /** Returns the deadline, in {@link System#nanoTime()}, of what starts now. */
    public long deadline() {
        return System.nanoTime() + timeout().toNanos();
    }
}
