package io.leaderboard.redis.internal.connection;

import io.leaderboard.internal.concurrent.Futures;
import io.lettuce.core.RedisChannelHandler;
import io.lettuce.core.RedisConnectionStateListener;
import io.lettuce.core.api.StatefulRedisConnection;
import java.net.SocketAddress;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A connection that can be replaced. Lettuce reconnects only when a socket closes, but the socket of a hung or demoted
 * server stays open.
 */
final class Dialer {
    private record Dialed(StatefulRedisConnection<byte[], byte[]> lettuce, NodeConnection connection) {}

    private final Supplier<CompletableFuture<StatefulRedisConnection<byte[], byte[]>>> dial;
    private final Function<StatefulRedisConnection<byte[], byte[]>, NodeConnection> wrap;
    private final Consumer<Dialer> moved;
    private final Throttle redials = new Throttle(Duration.ofMillis(500));
    private volatile Dialed current;
    private volatile @Nullable NodeConnection outdated;
    private volatile boolean closed;

    /**
     * @param moved is called after a reconnect or a {@linkplain #leave replacement}, when the server may be another one
     */
    Dialer(
            StatefulRedisConnection<byte[], byte[]> first,
            Supplier<CompletableFuture<StatefulRedisConnection<byte[], byte[]>>> dial,
            Function<StatefulRedisConnection<byte[], byte[]>, NodeConnection> wrap,
            Consumer<Dialer> moved) {
        this.dial = dial;
        this.wrap = wrap;
        this.moved = moved;
        current = adopt(first);
    }

    NodeConnection connection() {
        NodeConnection connection = current.connection;
        if (connection.equals(outdated)) {
            redials.offer(() -> replace(connection, () -> true));
        }
        return connection;
    }

    /** Marks the connection as outdated. Its next use starts to replace it. */
    void outdate() {
        outdated = current.connection;
    }

    /** Replaces the connection if it is the current one, and the reason still holds once a new one is open. */
    void leave(NodeConnection connection, BooleanSupplier reason) {
        if (connection.equals(current.connection)) {
            redials.offer(() -> replace(connection, reason).thenAccept(replaced -> {
                if (replaced) {
                    moved.accept(this);
                }
            }));
        }
    }

    /** Opens a new connection, and returns whether that has replaced the given one. */
    CompletableFuture<Boolean> replace(NodeConnection connection, BooleanSupplier reason) {
        if (closed) {
            return CompletableFuture.completedFuture(false);
        }
        return dial.get().thenApply(fresh -> {
            StatefulRedisConnection<byte[], byte[]> spare = fresh;
            boolean wanted;
            synchronized (this) {
                wanted = !closed && connection.equals(current.connection) && reason.getAsBoolean();
                if (wanted) {
                    spare = current.lettuce;
                    current = adopt(fresh);
                }
            }
            Futures.onEnd(spare.closeAsync(), (ignored, failure) -> {});
            return wanted;
        });
    }

    private Dialed adopt(StatefulRedisConnection<byte[], byte[]> lettuce) {
        lettuce.addListener(new RedisConnectionStateListener() {
            private volatile boolean broke;

            @Override
            public void onRedisDisconnected(RedisChannelHandler<?, ?> handler) {
                broke = true;
            }

            @Override
            public void onRedisConnected(RedisChannelHandler<?, ?> handler, SocketAddress address) {
                if (broke) {
                    moved.accept(Dialer.this);
                }
            }
        });
        return new Dialed(lettuce, wrap.apply(lettuce));
    }

    CompletableFuture<Void> close() {
        synchronized (this) {
            closed = true;
        }
        return current.lettuce.closeAsync();
    }
}
