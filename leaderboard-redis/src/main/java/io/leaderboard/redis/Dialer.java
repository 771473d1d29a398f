package io.leaderboard.redis;

import io.leaderboard.internal.Futures;
import io.lettuce.core.api.StatefulRedisConnection;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * A connection that can be replaced. Lettuce reconnects only when a socket closes, which that of a hung or demoted server
 * does not.
 */
final class Dialer {
    private record Dialed(StatefulRedisConnection<byte[], byte[]> connection, Line line) {}

    private final Supplier<CompletableFuture<StatefulRedisConnection<byte[], byte[]>>> dial;
    private final Function<StatefulRedisConnection<byte[], byte[]>, Line> asLine;
    private final Throttle redials = new Throttle(Duration.ofMillis(500));
    private volatile Dialed current;
    private boolean closed;

    /** Waits for the first connection. */
    Dialer(
            Supplier<CompletableFuture<StatefulRedisConnection<byte[], byte[]>>> dial,
            Function<StatefulRedisConnection<byte[], byte[]>, Line> asLine) {
        this.dial = dial;
        this.asLine = asLine;
        StatefulRedisConnection<byte[], byte[]> first = dial.get().join();
        current = new Dialed(first, asLine.apply(first));
    }

    Line line() {
        return current.line;
    }

    /** Replaces a line if it is this one's, and the reason still holds once a new connection stands. */
    void leave(Line line, BooleanSupplier reason) {
        if (line.equals(line())) {
            redials.offer(() -> replace(line, reason));
        }
    }

    /** Returns whether the line has been replaced by one that was dialled after this call. */
    CompletableFuture<Boolean> replace(Line line, BooleanSupplier reason) {
        return dial.get().thenApply(fresh -> {
            StatefulRedisConnection<byte[], byte[]> spare = fresh;
            boolean wanted;
            synchronized (this) {
                wanted = !closed && line.equals(line()) && reason.getAsBoolean();
                if (wanted) {
                    spare = current.connection;
                    current = new Dialed(fresh, asLine.apply(fresh));
                }
            }
            Futures.onEnd(spare.closeAsync(), (ignored, failure) -> {});
            return wanted;
        });
    }

    void close() {
        synchronized (this) {
            closed = true;
        }
        current.connection.closeAsync().join();
    }
}
