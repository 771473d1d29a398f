package io.leaderboard.redis.internal.connection;

import io.leaderboard.internal.concurrent.Futures;
import io.lettuce.core.RedisConnectionException;
import io.lettuce.core.api.StatefulRedisConnection;
import io.lettuce.core.cluster.RedisClusterClient;
import io.lettuce.core.cluster.api.StatefulRedisClusterConnection;
import io.lettuce.core.cluster.models.partitions.RedisClusterNode;
import io.lettuce.core.codec.ByteArrayCodec;
import java.time.Duration;
import java.util.List;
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
            StatefulRedisClusterConnection<byte[], byte[]> connection, ConcurrentMap<String, Route> byNode) {}

    private final RedisClusterClient client;
    private volatile Dialed current;
    private volatile boolean closed;

    /** Waits for the first connection. */
    ClusterDialer(RedisClusterClient client) {
        this.client = client;
        current = new Dialed(client.connectAsync(ByteArrayCodec.INSTANCE).join(), new ConcurrentHashMap<>());
    }

    @Nullable
    RedisClusterNode primary(int slot) {
        return current.connection.getPartitions().getPartitionBySlot(slot);
    }

    /** Returns the nodes that own slots. */
    List<RedisClusterNode> primaries() {
        return current.connection.getPartitions().stream()
                .filter(node -> !node.hasNoSlots())
                .toList();
    }

    boolean hasReplicas() {
        for (RedisClusterNode node : current.connection.getPartitions()) {
            if (node.getSlaveOf() != null) {
                return true;
            }
        }
        return false;
    }

    /** Returns a connection on which Lettuce routes calls and follows their redirects. */
    NodeConnection routed(RedisClusterNode primary, Replicas replicas) {
        Dialed dialed = current;
        StatefulRedisClusterConnection<byte[], byte[]> cluster = dialed.connection;
        Route route = dialed.byNode.computeIfAbsent(
                primary.getNodeId(),
                id -> new Route(cluster, NodeConnection.routed(cluster, () -> reach(cluster, id), replicas)));
        return route.nodeConnection;
    }

    /** Returns a direct connection, because {@code WAIT} has no key to be routed by, or null until it is open. */
    @Nullable
    NodeConnection durable(RedisClusterNode primary, Replicas replicas) {
        Dialed dialed = current;
        CompletableFuture<StatefulRedisConnection<byte[], byte[]>> pooled = reach(dialed.connection, primary);
        if (!pooled.isDone()) {
            return null;
        }
        StatefulRedisConnection<byte[], byte[]> connection = pooled.join();
        return dialed.byNode.compute(
                        primary.getNodeId(),
                        (node, known) -> known != null && known.connection.equals(connection)
                                ? known
                                : new Route(connection, NodeConnection.durable(connection, replicas)))
                .nodeConnection;
    }

    CompletableFuture<StatefulRedisConnection<byte[], byte[]>> reach(RedisClusterNode node) {
        return reach(current.connection, node);
    }

    /** Lettuce keeps a connection by a node's id apart from the one by its address, which the calls use. */
    CompletableFuture<StatefulRedisConnection<byte[], byte[]>> spare(String id) {
        return current.connection.getConnectionAsync(id);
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
        if (closed) {
            return Futures.done();
        }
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
        current = new Dialed(fresh, new ConcurrentHashMap<>());
        return true;
    }

    private static CompletableFuture<StatefulRedisConnection<byte[], byte[]>> reach(
            StatefulRedisClusterConnection<byte[], byte[]> cluster, String id) {
        RedisClusterNode node = cluster.getPartitions().getPartitionByNodeId(id);
        return node == null
                ? CompletableFuture.failedFuture(new RedisConnectionException("the node has left the cluster"))
                : reach(cluster, node);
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
