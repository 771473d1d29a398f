package io.leaderboard.redis.internal.connection;

import io.leaderboard.internal.Futures;
import io.lettuce.core.api.StatefulRedisConnection;
import io.lettuce.core.cluster.RedisClusterClient;
import io.lettuce.core.cluster.SlotHash;
import io.lettuce.core.cluster.api.StatefulRedisClusterConnection;
import io.lettuce.core.cluster.models.partitions.RedisClusterNode;
import io.lettuce.core.codec.ByteArrayCodec;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A cluster connection that can be replaced. Lettuce has no way to renew the socket of one node, so all are renewed
 * together, and calls that were under way on the others are sent again.
 */
final class ClusterDialer {
    private static final Duration REDIAL_PAUSE = Duration.ofMillis(500);

    /**
     * The connection to one node. Each has its own throttle, so that a hung node does not delay another's repair.
     *
     * @param connection the Lettuce connection that {@code nodeConnection} sends on
     */
    private record Route(Object connection, NodeConnection nodeConnection, Throttle redials) {
        Route(Object connection, NodeConnection nodeConnection) {
            this(connection, nodeConnection, new Throttle(REDIAL_PAUSE));
        }
    }

    private record Dialed(
            StatefulRedisClusterConnection<byte[], byte[]> connection, ConcurrentMap<String, Route> byNode) {
        Dialed(StatefulRedisClusterConnection<byte[], byte[]> connection) {
            this(connection, new ConcurrentHashMap<>());
        }

        @Nullable
        RedisClusterNode primary(int slot) {
            return connection.getPartitions().getPartitionBySlot(slot);
        }
    }

    private final RedisClusterClient client;
    private volatile Dialed current;
    private boolean closed;

    /** Waits for the first connection. */
    ClusterDialer(RedisClusterClient client) {
        this.client = client;
        current = new Dialed(client.connectAsync(ByteArrayCodec.INSTANCE).join());
    }

    @Nullable
    RedisClusterNode primary(int slot) {
        return current.primary(slot);
    }

    /** Returns a connection on which Lettuce routes calls and follows their redirects. */
    @Nullable
    NodeConnection routed(byte[] key) {
        Dialed dialed = current;
        RedisClusterNode primary = dialed.primary(SlotHash.getSlot(key));
        if (primary == null) {
            return null;
        }
        // A cluster connection's own state says nothing about the node that a command goes to.
        Route route = dialed.byNode.computeIfAbsent(
                primary.getNodeId(),
                node -> new Route(
                        dialed.connection,
                        new NodeConnection(dialed.connection, dialed.connection.async(), () -> true, null)));
        return route.nodeConnection;
    }

    /** Returns a direct connection to the key's primary, because {@code WAIT} has no key to be routed by. */
    @Nullable
    NodeConnection durable(byte[] key, Settings settings) {
        Dialed dialed = current;
        RedisClusterNode primary = dialed.primary(SlotHash.getSlot(key));
        if (primary == null) {
            return null;
        }
        CompletableFuture<StatefulRedisConnection<byte[], byte[]>> pooled = reach(dialed.connection, primary);
        if (!pooled.isDone()) {
            return null;
        }
        StatefulRedisConnection<byte[], byte[]> connection = pooled.join();
        return dialed.byNode.compute(
                        primary.getNodeId(),
                        (node, known) -> known != null && known.connection.equals(connection)
                                ? known
                                : new Route(connection, NodeConnection.durable(connection, settings)))
                .nodeConnection;
    }

    /**
     * Reconnects if the given connection is one of this dialer's, and the reason still holds once the node is reached.
     */
    void leave(NodeConnection nodeConnection, BooleanSupplier reason) {
        Dialed old = current;
        old.byNode.forEach((id, route) -> {
            RedisClusterNode node = route.nodeConnection.equals(nodeConnection)
                    ? old.connection.getPartitions().getPartitionByNodeId(id)
                    : null;
            if (node != null) {
                route.redials.offer(() -> replace(old, node, reason));
            }
        });
    }

    private CompletableFuture<?> replace(Dialed old, RedisClusterNode node, BooleanSupplier reason) {
        return client.connectAsync(ByteArrayCodec.INSTANCE)
                .thenCompose(fresh -> Futures.done()
                        .thenCompose(ignored -> reach(fresh, node))
                        .whenComplete((reached, failure) -> {
                            boolean replaced = failure == null && reason.getAsBoolean() && swap(old, fresh);
                            Futures.onEnd((replaced ? old.connection : fresh).closeAsync(), (ignored, unused) -> {});
                        }));
    }

    private synchronized boolean swap(Dialed old, StatefulRedisClusterConnection<byte[], byte[]> fresh) {
        if (closed || !old.connection.equals(current.connection)) {
            return false;
        }
        current = new Dialed(fresh);
        return true;
    }

    /** Connects by address, so that a node is still found after it has moved. Routed calls use the same socket. */
    private static CompletableFuture<StatefulRedisConnection<byte[], byte[]>> reach(
            StatefulRedisClusterConnection<byte[], byte[]> cluster, RedisClusterNode node) {
        return cluster.getConnectionAsync(node.getUri().getHost(), node.getUri().getPort());
    }

    void close() {
        synchronized (this) {
            closed = true;
        }
        current.connection.closeAsync().join();
    }
}
