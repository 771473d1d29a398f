package io.leaderboard.redis.internal.store;

import io.leaderboard.internal.spi.Nodes;
import io.leaderboard.internal.spi.ShardId;
import io.leaderboard.redis.internal.connection.ClusterConnections;
import io.leaderboard.redis.internal.script.Keys;
import io.lettuce.core.cluster.SlotHash;
import io.lettuce.core.cluster.models.partitions.RedisClusterNode;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;

/** Numbers a cluster's nodes by the lowest slot that each had when it was first seen. */
final class ClusterNodes implements Nodes {
    private static final int NO_NODE = -1;

    private final ClusterConnections connections;
    private final Keys keys;
    private final ConcurrentMap<String, Integer> numbers = new ConcurrentHashMap<>();

    ClusterNodes(ClusterConnections connections, Keys keys) {
        this.connections = connections;
        this.keys = keys;
    }

    @Override
    public int of(ShardId shard) {
        return ofSlot(Keys.slot(shard));
    }

    @Override
    public int of(String name) {
        return ofSlot(SlotHash.getSlot(keys.lease(name)));
    }

    int ofSlot(int slot) {
        RedisClusterNode primary = connections.primary(slot);
        return primary == null
                ? NO_NODE
                : numbers.computeIfAbsent(
                        primary.getNodeId(),
                        id -> primary.getSlots().stream().findFirst().orElse(slot));
    }
}
