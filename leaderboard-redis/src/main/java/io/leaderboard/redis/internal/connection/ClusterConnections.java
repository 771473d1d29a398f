package io.leaderboard.redis.internal.connection;

import io.leaderboard.internal.concurrent.Futures;
import io.lettuce.core.cluster.RedisClusterClient;
import io.lettuce.core.cluster.SlotHash;
import io.lettuce.core.cluster.models.partitions.RedisClusterNode;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The connections to a cluster. Calls that wait for replicas have their own, because {@code WAIT} blocks a connection. */
public final class ClusterConnections implements Connections {
    private final Settings settings;
    private final Runnable release;
    private final TopologyRefresh topology;
    private final ClusterDialer plain;
    private final @Nullable ClusterDialer blocking;
    private final Protection protection;
    private final ConcurrentMap<String, Node> nodes = new ConcurrentHashMap<>();
    private final Throttle sweeps = new Throttle(Duration.ofSeconds(1));

    private record Node(String name, Replicas replicas) {}

    /** Connects. {@code release} shuts down what the store created. If connecting fails, the caller must run it. */
    ClusterConnections(RedisClusterClient client, Settings settings, Runnable release) {
        this.settings = settings;
        this.release = release;
        protection = new Protection(settings.listener());
        topology = new TopologyRefresh(client);
        client.refreshPartitionsAsync().toCompletableFuture().join();
        plain = new ClusterDialer(client);
        try {
            blocking = settings.mayWaitForReplicas() ? new ClusterDialer(client) : null;
        } catch (RuntimeException e) {
            plain.close();
            throw e;
        }
    }

    @Override
    public String address() {
        return "the Redis cluster";
    }

    @Override
    public @Nullable NodeConnection toPrimary(byte[] key, boolean confirmed) {
        RedisClusterNode primary = plain.primary(SlotHash.getSlot(key));
        if (primary == null) {
            return null;
        }
        if (!protection.unprotected().isEmpty()) {
            sweeps.offer(this::forgetFormerPrimaries);
        }
        Replicas replicas = nodes.computeIfAbsent(primary.getNodeId(), id -> meet(primary)).replicas;
        // A routed call could be redirected to a node that has replicas, and be acknowledged without them.
        return confirmed && blocking != null && (replicas.needed() > 0 || plain.hasReplicas())
                ? blocking.durable(primary, replicas)
                : plain.routed(primary, replicas);
    }

    private Node meet(RedisClusterNode node) {
        String name =
                "Redis at " + node.getUri().getHost() + ":" + node.getUri().getPort();
        Primary primary = new ClusterPrimary(node.getNodeId(), name, plain, blocking == null ? plain : blocking);
        return new Node(name, Replicas.of(settings, primary, protection));
    }

    private CompletableFuture<Void> forgetFormerPrimaries() {
        nodes.forEach((id, node) -> {
            if (!isPrimary(id)) {
                protection.forget(node.name);
            }
        });
        return Futures.done();
    }

    @Override
    public List<String> unprotected() {
        return protection.unprotected();
    }

    @Override
    public void stalled() {
        topology.request();
    }

    @Override
    public void misled(NodeConnection connection) {
        stalled();
    }

    @Override
    public void silent(NodeConnection connection) {
        stalled();
        long replies = connection.replies();
        BooleanSupplier stillSilent = () -> connection.replies() == replies;
        plain.leave(connection, stillSilent);
        if (blocking != null) {
            blocking.leave(connection, stillSilent);
        }
    }

    @Override
    public void close() {
        topology.close();
        try {
            plain.close();
            if (blocking != null) {
                blocking.close();
            }
        } finally {
            release.run();
        }
    }

    /** Asks the nodes who owns the slots now, and returns each owner's slots by its id. */
    public CompletableFuture<Map<String, List<Integer>>> freshSlots() {
        return topology.refresh().handle((ignored, failure) -> {
            if (failure != null) {
                throw Failures.ofDeadline(address(), settings.timeout(), false, Futures.unwrap(failure));
            }
            return plain.primaries().stream()
                    .collect(Collectors.toMap(RedisClusterNode::getNodeId, RedisClusterNode::getSlots));
        });
    }

    public boolean isPrimary(String id) {
        return plain.primaries().stream().anyMatch(node -> node.getNodeId().equals(id));
    }

    public @Nullable RedisClusterNode primary(int slot) {
        return plain.primary(slot);
    }
}
