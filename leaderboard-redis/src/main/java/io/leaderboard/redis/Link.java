package io.leaderboard.redis;

import io.lettuce.core.api.StatefulConnection;
import io.lettuce.core.api.StatefulRedisConnection;
import io.lettuce.core.api.async.BaseRedisAsyncCommands;
import io.lettuce.core.cluster.api.StatefulRedisClusterConnection;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;

/**
 * A connection of either kind.
 *
 * @param address where it leads, without credentials
 * @param connected whether a command would go out now rather than wait in Lettuce's buffer
 * @param reconnect leaves a server that has become a replica, so that its address is resolved again
 * @param release shuts down what the store created for it
 */
record Link(
        StatefulConnection<byte[], byte[]> connection,
        BaseRedisAsyncCommands<byte[], byte[]> commands,
        String address,
        BooleanSupplier connected,
        Runnable reconnect,
        Runnable release) {
    static Link to(StatefulRedisConnection<byte[], byte[]> connection, String address, Runnable release) {
        return new Link(connection, connection.async(), address, connection::isOpen, reconnector(connection), release);
    }

    /** A cluster connection's own state says nothing about the node that a command goes to. */
    static Link to(StatefulRedisClusterConnection<byte[], byte[]> connection, Runnable release) {
        return new Link(connection, connection.async(), "the Redis cluster", () -> true, () -> {}, release);
    }

    /** The server closes the connection on QUIT, and Lettuce then makes a new one. */
    @SuppressWarnings("FutureReturnValueIgnored")
    private static Runnable reconnector(StatefulRedisConnection<byte[], byte[]> connection) {
        AtomicLong notBefore = new AtomicLong(System.nanoTime());
        return () -> {
            long now = System.nanoTime();
            long allowed = notBefore.get();
            if (now - allowed >= 0
                    && connection.getOptions().isAutoReconnect()
                    && notBefore.compareAndSet(allowed, now + TimeUnit.SECONDS.toNanos(1))) {
                connection.async().quit();
            }
        };
    }

    boolean isCluster() {
        return connection instanceof StatefulRedisClusterConnection;
    }

    void close() {
        // Lettuce gives up half way on an interrupted thread.
        boolean interrupted = Thread.interrupted();
        try {
            connection.close();
        } finally {
            release.run();
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
