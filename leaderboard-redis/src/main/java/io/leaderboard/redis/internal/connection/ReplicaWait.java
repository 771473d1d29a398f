package io.leaderboard.redis.internal.connection;

import static java.util.concurrent.CompletableFuture.failedFuture;

import io.leaderboard.internal.concurrent.Futures;
import io.lettuce.core.api.StatefulRedisConnection;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Confirms that replicas have what one connection wrote. {@code WAIT} blocks the connection, so reads use another. */
final class ReplicaWait {
    private enum Answer {
        CONFIRMED,
        NOT_YET,
        UNCONFIRMED
    }

    private final StatefulRedisConnection<byte[], byte[]> connection;
    private final Replicas replicas;
    private @Nullable CompletableFuture<Answer> next;
    private boolean waiting;

    ReplicaWait(StatefulRedisConnection<byte[], byte[]> connection, Replicas replicas) {
        this.connection = connection;
        this.replicas = replicas;
    }

    /**
     * Completes once enough replicas have an answered write, and fails if that cannot be confirmed.
     *
     * @param checkSocket throws unless the connection is still on the socket that the write was sent on
     */
    CompletableFuture<Void> confirm(Runnable checkSocket) {
        return joinNextWait().thenCompose(answer -> {
            checkSocket.run();
            return switch (answer) {
                case CONFIRMED -> Futures.done();
                case NOT_YET -> confirm(checkSocket);
                case UNCONFIRMED -> failedFuture(replicas.unconfirmed());
            };
        });
    }

    /** Writes share a {@code WAIT}, but a write never joins one that was sent before the write's reply came. */
    private CompletableFuture<Answer> joinNextWait() {
        CompletableFuture<Answer> joined;
        boolean idle;
        synchronized (this) {
            joined = next == null ? new CompletableFuture<>() : next;
            next = joined;
            idle = !waiting;
            waiting = true;
        }
        if (idle) {
            sendNext();
        }
        return joined;
    }

    private void sendNext() {
        CompletableFuture<Answer> due;
        synchronized (this) {
            due = next;
            next = null;
            waiting = due != null;
        }
        if (due == null) {
            return;
        }
        int asked = replicas.needed();
        long sentAt = System.nanoTime();
        Futures.onEnd(
                Futures.done()
                        .thenCompose(ignored -> connection.async().waitForReplication(asked, replicas.waitMillis()))
                        .thenApply(count -> judge(asked, count, sentAt)),
                (answer, failure) -> {
                    sendNext();
                    Futures.complete(due, answer, failure);
                });
    }

    private Answer judge(int asked, long count, long sentAt) {
        if (replicas.answered(asked, count, sentAt)) {
            return Answer.NOT_YET;
        }
        return count >= asked ? Answer.CONFIRMED : Answer.UNCONFIRMED;
    }
}
