package io.leaderboard.redis.internal.connection;

import static org.assertj.core.api.Assertions.assertThat;

import io.leaderboard.internal.calls.Listeners;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.testkit.RedisServer;
import io.lettuce.core.RedisClient;
import io.lettuce.core.api.StatefulRedisConnection;
import io.lettuce.core.codec.ByteArrayCodec;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class CountedReplicasTest {
    /** Lets the test decide when a count ends. */
    private record SlowToList(CompletableFuture<Listed> listedReplicas, StatefulRedisConnection<byte[], byte[]> server)
            implements Primary {
        @Override
        public String address() {
            return "primary";
        }

        @Override
        public CompletableFuture<?> checkStillPrimary() {
            return Futures.done();
        }

        @Override
        public CompletableFuture<StatefulRedisConnection<byte[], byte[]>> spare(boolean renew) {
            return CompletableFuture.completedFuture(server);
        }
    }

    @Test
    void aCountThatBeganBeforeAReplicaWasGivenUpDoesNotBringItBack() {
        try (RedisServer server = RedisServer.start();
                RedisServer replica = server.startReplica();
                RedisClient client = RedisClient.create(server.uri())) {
            SlowToList primary = new SlowToList(new CompletableFuture<>(), client.connect(ByteArrayCodec.INSTANCE));
            Protection protection = new Protection(Listeners.NONE);
            Replicas replicas = new CountedReplicas(primary, protection, Duration.ofMinutes(1));
            CompletableFuture<Void> count = replicas.count(NodeConnection.durable(primary.server(), replicas));
            // This is answered after the count's INFO.
            primary.server().sync().ping();
            replicas.answered(0, 1, System.nanoTime());
            replica.freeze();

            replicas.answered(1, 0, System.nanoTime() - Duration.ofSeconds(3).toNanos());
            assertThat(protection.unprotected()).containsExactly("primary");
            primary.listedReplicas().complete(Primary.Listed.NONE);
            count.join();

            assertThat(replicas.needed()).isZero();
            assertThat(protection.unprotected()).containsExactly("primary");
        }
    }
}
