package io.leaderboard.redis;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.leaderboard.LeaderboardListener;
import io.leaderboard.redis.internal.OwnResources;
import io.leaderboard.redis.internal.connection.Connections;
import io.leaderboard.redis.internal.connection.Connector;
import io.leaderboard.redis.internal.connection.NodeConnection;
import io.leaderboard.redis.internal.connection.Settings;
import io.leaderboard.testkit.RedisCluster;
import io.leaderboard.testkit.RedisServer;
import io.lettuce.core.RedisClient;
import io.lettuce.core.RedisConnectionException;
import io.lettuce.core.RedisURI;
import io.lettuce.core.cluster.RedisClusterClient;
import io.lettuce.core.resource.ClientResources;
import io.lettuce.core.resource.NettyCustomizer;
import io.netty.bootstrap.Bootstrap;
import io.netty.channel.Channel;
import io.netty.util.concurrent.Future;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** A connection that is begun while a store closes does not stay open. */
@Timeout(120)
class ClosingWhileDialingTest {
    private final AtomicInteger dials = new AtomicInteger();
    private final List<Channel> channels = new CopyOnWriteArrayList<>();
    private final ClientResources theirs = ClientResources.builder()
            .nettyCustomizer(new NettyCustomizer() {
                @Override
                public void afterBootstrapInitialized(Bootstrap bootstrap) {
                    dials.incrementAndGet();
                }

                @Override
                public void afterChannelInitialized(Channel channel) {
                    channels.add(channel);
                }
            })
            .build();
    private final OwnResources resources = OwnResources.sharing(theirs);
    private final RedisClient client = RedisClient.create(resources.get());
    private final Settings settings = new Settings("lb", Duration.ofSeconds(5), 100, 0, new LeaderboardListener() {});

    @AutoClose
    private final RedisServer server = RedisServer.start();

    private final RedisURI uri = RedisURI.create(server.uri());

    @AfterEach
    @Timeout(20) // Lettuce waits without end for a socket whose event loop has gone.
    void shutDown() {
        client.shutdown(Duration.ZERO, Duration.ofSeconds(2));
        theirs.shutdown(0, 2, SECONDS).awaitUninterruptibly();
    }

    @Test
    void aSocketIsClosedAlthoughItsEventLoopIsBusyWhenItIsShutDown() {
        client.connect(uri);
        Channel channel = channels.get(0);
        CompletableFuture<Void> busy = new CompletableFuture<>();
        CompletableFuture<Void> released = new CompletableFuture<>();
        channel.eventLoop().execute(() -> {
            busy.complete(null);
            released.join();
        });
        busy.join();

        shutDownResources();
        Future<?> ended = channel.eventLoop().shutdownGracefully(0, 2, SECONDS);
        released.complete(null);
        ended.awaitUninterruptibly();

        assertThat(channel.isOpen()).isFalse();
    }

    @Test
    void aSocketThatComesLaterIsClosedAtOnce() {
        shutDownResources();

        assertThatThrownBy(() -> client.connect(uri)).isInstanceOf(RedisConnectionException.class);
        assertThat(channels).isNotEmpty().noneMatch(Channel::isOpen);
    }

    @Test
    void aClosedStoreReplacesNoConnection() {
        assertReplacesNoneOnceClosed(Connector.borrow(client, uri, settings));
    }

    @Test
    @Tag("slow")
    void aClosedStoreOnAClusterReplacesNoConnection() {
        try (RedisCluster cluster = RedisCluster.start();
                RedisClusterClient own = RedisClusterClient.create(resources.get(), cluster.uri())) {
            assertReplacesNoneOnceClosed(Connector.borrow(own, settings));
        }
    }

    private void assertReplacesNoneOnceClosed(Connections connections) {
        NodeConnection connection = requireNonNull(connections.toPrimary(new byte[0], false));
        connections.close();
        int before = dials.get();

        connections.silent(connection);

        assertThat(dials).hasValue(before);
    }

    /** The test's client stands for a socket that the client which is shut down does not know of yet. */
    private void shutDownResources() {
        resources.shutDownWith(RedisClient.create(resources.get()));
    }
}
