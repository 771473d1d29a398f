package io.leaderboard.redis.internal.connection;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.leaderboard.internal.concurrent.Futures;
import io.lettuce.core.RedisException;
import io.lettuce.core.api.StatefulRedisConnection;
import io.lettuce.core.cluster.models.partitions.ClusterPartitionParser;
import io.lettuce.core.cluster.models.partitions.RedisClusterNode;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** One primary of a cluster, as the other nodes see it. */
record ClusterPrimary(String id, String address, ClusterDialer plain, ClusterDialer blocking) implements Primary {
    private static final long ANSWER_MILLIS = 1_500;

    /** A node that has been replaced hears of it at once and redirects, so only its own count of replicas is needed. */
    @Override
    public CompletableFuture<Listed> listedReplicas() {
        return completedFuture(new Listed(0, false, plain.hasReplicas()));
    }

    /** A failover needs a majority of the primaries, so half of them, with this one, are enough to rule it out. */
    @Override
    public CompletableFuture<?> checkStillPrimary() {
        List<RedisClusterNode> primaries = plain.primaries();
        return Futures.each(primaries.size(), i -> voteOf(primaries.get(i))).thenAccept(answers -> {
            List<Boolean> votes = answers.stream().flatMap(Optional::stream).toList();
            if (votes.contains(false)) {
                throw new RedisException("the cluster has given its slots to another node");
            }
            if (2 * votes.size() < primaries.size()) {
                throw new RedisException("only " + votes.size() + " of " + primaries.size() + " primaries answer");
            }
        });
    }

    private CompletableFuture<Optional<Boolean>> voteOf(RedisClusterNode voter) {
        return Futures.attempt(() -> plain.reach(voter))
                .thenCompose(node -> node.async().clusterNodes())
                .thenApply(nodes -> ClusterPartitionParser.parse(nodes).stream()
                        .anyMatch(node -> node.getNodeId().equals(id) && !node.hasNoSlots()))
                .orTimeout(ANSWER_MILLIS, TimeUnit.MILLISECONDS)
                .handle((vote, failure) -> Optional.ofNullable(vote));
    }

    @Override
    public CompletableFuture<StatefulRedisConnection<byte[], byte[]>> spare(boolean renew) {
        return Futures.done().thenCompose(ignored -> blocking.spare(id));
    }
}
