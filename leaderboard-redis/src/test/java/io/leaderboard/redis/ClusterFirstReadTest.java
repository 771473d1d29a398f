package io.leaderboard.redis;

import static io.leaderboard.redis.Fixtures.events;
import static io.leaderboard.redis.Fixtures.newPrefix;
import static org.assertj.core.api.Assertions.assertThat;

import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.RankEntry;
import io.leaderboard.RankPage;
import io.leaderboard.testkit.RedisCluster;
import io.leaderboard.testkit.RedisServer;
import io.lettuce.core.cluster.RedisClusterClient;
import io.lettuce.core.resource.ClientResources;
import io.lettuce.core.resource.DefaultEventLoopGroupProvider;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** A store's first read from a node opens a connection, and no thread may wait for that. */
@Timeout(60)
class ClusterFirstReadTest {
    private static Leaderboard hot(LeaderboardStore store) {
        return Leaderboard.builder("hot")
                .halfLife(Duration.ofDays(7))
                .manualHousekeeping()
                .build(store);
    }

    /** With a single event loop, the thread that would wait is the one that has to connect. */
    @Test
    void aReadThatGoesOnFromAnEventLoopReachesNewNodes() throws Exception {
        RedisCluster cluster = RedisCluster.shared();
        List<String> rooms = List.of("a", "b", "c", "d", "e", "f", "g", "h");
        RedisStoreBuilder stores = RedisStore.builder().keyPrefix(newPrefix()).timeout(Duration.ofSeconds(30));
        try (LeaderboardStore first = stores.connect(cluster.uri())) {
            rooms.forEach(room -> hot(first).partition(room).submitAll(events(30)));
        }
        DefaultEventLoopGroupProvider oneLoop = new DefaultEventLoopGroupProvider(1);
        ClientResources resources =
                ClientResources.builder().eventLoopGroupProvider(oneLoop).build();
        RedisClusterClient client = RedisClusterClient.create(resources, cluster.uri());
        LeaderboardStore store = stores.connect(client);

        Leaderboard board = hot(store);
        for (String room : rooms) {
            RankPage top =
                    board.partition(room).async().top(3).toCompletableFuture().get(10, TimeUnit.SECONDS);
            assertThat(top.entries()).extracting(RankEntry::member).containsExactly("m29", "m28", "m27");
        }

        store.close();
        client.shutdown();
        resources.shutdown().await();
        oneLoop.shutdown(0, 2, TimeUnit.SECONDS).await();
    }

    @Test
    void anAsyncReadReturnsWhileANodeThatItHasNotMetHangs() {
        try (RedisCluster cluster = RedisCluster.start()) {
            RedisStoreBuilder stores = RedisStore.builder().timeout(Duration.ofSeconds(30));
            try (LeaderboardStore first = stores.connect(cluster.uri())) {
                Leaderboard.builder("steps").shards(6).build(first).submitAll(events(30));
            }
            try (LeaderboardStore store = stores.connect(cluster.uri())) {
                Leaderboard board = Leaderboard.open(store, "steps");
                List<RedisServer> nodes = cluster.nodes();
                nodes.forEach(RedisServer::freeze);
                AtomicReference<CompletionStage<RankPage>> top = new AtomicReference<>();
                CompletableFuture<Void> call =
                        CompletableFuture.runAsync(() -> top.set(board.async().top(3)));

                // A caller that waited for the connection would return only after the thaw, or after five seconds.
                assertThat(call).succeedsWithin(Duration.ofSeconds(4));
                nodes.forEach(RedisServer::thaw);
                assertThat(top.get().toCompletableFuture().join().entries()).hasSize(3);
            }
        }
    }
}
