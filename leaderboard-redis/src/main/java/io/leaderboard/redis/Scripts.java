package io.leaderboard.redis;

import static java.util.concurrent.CompletableFuture.failedFuture;

import io.leaderboard.StoreException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Runs scripts on the store's connection, within its deadline. */
record Scripts(Link link, Watchdog watchdog, Admission admission, Settings settings) {
    /** Runs a read that counts against the store's bound. */
    CompletableFuture<List<Object>> read(Script script, Args args) {
        StoreException refusal = admission.enter(1);
        if (refusal != null) {
            return failedFuture(refusal);
        }
        return run(script, args).whenComplete((reply, failure) -> admission.leave(1));
    }

    /** Runs upkeep, which is not bounded because queued writes may be waiting for it. */
    CompletableFuture<List<Object>> run(Script script, Args args) {
        return new Invocation(this, script, args, deadline(), false).start();
    }

    /** Runs upkeep that later steps rest on, and that is harmless by itself. In durable mode replicas have what it saw. */
    CompletableFuture<List<Object>> runConfirmed(Script script, Args args) {
        return new Invocation(this, script, args, deadline(), false, true).start();
    }

    /** Runs upkeep that changes something. */
    CompletableFuture<List<Object>> change(Script script, Args args) {
        return new Invocation(this, script, args, deadline(), true).start();
    }

    Duration timeout() {
        return settings.timeout();
    }

    /** Returns the deadline, in {@link System#nanoTime()}, of what starts now. */
    long deadline() {
        return System.nanoTime() + timeout().toNanos();
    }
}
