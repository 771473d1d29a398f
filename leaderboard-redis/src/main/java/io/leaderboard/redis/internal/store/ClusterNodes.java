package io.leaderboard.redis.internal.store;

import io.leaderboard.StoreException;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.spi.Nodes;
import io.leaderboard.internal.spi.ShardId;
import io.leaderboard.redis.internal.connection.ClusterConnections;
import io.leaderboard.redis.internal.script.Keys;
import io.lettuce.core.cluster.SlotHash;
import io.lettuce.core.cluster.models.partitions.RedisClusterNode;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.function.IntFunction;

/**
 * Numbers a cluster's nodes by their ids. A new node's number is its lowest slot, so that a promoted replica gets its
 * primary's, unless another primary has that number from before a slot moved.
 */
final class ClusterNodes implements Nodes {
    private static final int NO_NODE = -1;
    private static final int MOST_ROUNDS = 3;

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

    /** Runs a task with one slot of each primary, and again while slots move, since their keys move with them. */
    CompletableFuture<Void> onEachPrimary(IntFunction<CompletableFuture<?>> task) {
        return connections.freshSlots().thenCompose(slots -> onEach(slots, task, MOST_ROUNDS));
    }

    private CompletableFuture<Void> onEach(
            Map<String, List<Integer>> slots, IntFunction<CompletableFuture<?>> task, int rounds) {
        if (rounds == 0 || slots.values().stream().mapToInt(List::size).sum() < SlotHash.SLOT_COUNT) {
            throw new StoreException(
                    StoreException.Reason.UNAVAILABLE,
                    "some slots of the cluster are moving or have no node, so not every key was reached; try again later",
                    true,
                    null);
        }
        return Futures.forAll(slots.values(), own -> task.apply(own.get(0)))
                .thenCompose(ignored -> connections.freshSlots())
                .thenCompose(after -> after.equals(slots) ? Futures.done() : onEach(after, task, rounds - 1));
    }

    private int ofSlot(int slot) {
        RedisClusterNode primary = connections.primary(slot);
        if (primary == null) {
            return NO_NODE;
        }
        Integer known = numbers.get(primary.getNodeId());
        return known != null ? known : number(primary);
    }

    private synchronized int number(RedisClusterNode node) {
        List<Integer> taken = numbers.entrySet().stream()
                .filter(other -> connections.isPrimary(other.getKey()))
                .map(Map.Entry::getValue)
                .toList();
        int number = node.getSlots().stream().findFirst().orElse(0);
        while (taken.contains(number)) {
            number++;
        }
        return Objects.requireNonNullElse(numbers.putIfAbsent(node.getNodeId(), number), number);
    }
}
