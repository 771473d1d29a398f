package io.leaderboard.redis;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.leaderboard.LeaderboardListener;
import io.leaderboard.redis.internal.Sockets;
import io.leaderboard.redis.internal.connection.Connections;
import io.leaderboard.redis.internal.connection.Connector;
import io.leaderboard.redis.internal.connection.NodeConnection;
import io.leaderboard.redis.internal.connection.Settings;
import io.leaderboard.testkit.RedisServer;
import io.lettuce.core.RedisClient;
import io.lettuce.core.RedisConnectionException;
import io.lettuce.core.RedisURI;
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
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** A connection that is begun while a store closes does not stay open. */
@Timeout(120)
class ClosingWhileDialingTest {
    private final AtomicInteger dials = new AtomicInteger();
    private final List<Channel> channels = new CopyOnWriteArrayList<>();
    private final Sockets sockets = new Sockets(new NettyCustomizer() {
        @Override
        public void afterBootstrapInitialized(Bootstrap bootstrap) {
            dials.incrementAndGet();
        }

        @Override
        public void afterChannelInitialized(Channel channel) {
            channels.add(channel);
        }
    });
    private final ClientResources resources =
            ClientResources.builder().nettyCustomizer(sockets).build();
    private final RedisClient client = RedisClient.create(resources);

    @AutoClose
    private final RedisServer server = RedisServer.start();

    private final RedisURI uri = RedisURI.create(server.uri());

    @AfterEach
    @Timeout(20) // Lettuce waits without end for a socket whose event loop has gone.
    void shutDown() {
        client.shutdown(Duration.ZERO, Duration.ofSeconds(2));
        resources.shutdown(0, 2, SECONDS).awaitUninterruptibly();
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

        sockets.closeAll();
        Future<?> ended = channel.eventLoop().shutdownGracefully(0, 2, SECONDS);
        released.complete(null);
        ended.awaitUninterruptibly();

        assertThat(channel.isOpen()).isFalse();
    }

    @Test
    void aSocketThatComesLaterIsClosedAtOnce() {
        sockets.closeAll();

        assertThatThrownBy(() -> client.connect(uri)).isInstanceOf(RedisConnectionException.class);
        assertThat(channels).isNotEmpty().noneMatch(Channel::isOpen);
    }

    @Test
    void aClosedStoreReplacesNoConnection() {
        Settings settings = new Settings("lb", Duration.ofSeconds(5), 100, 0, new LeaderboardListener() {});
        Connections connections = Connector.borrow(client, uri, settings);
        NodeConnection connection = requireNonNull(connections.toPrimary(new byte[0], false));
        connections.close();

        connections.misled(connection);

        assertThat(dials).hasValue(1);
    }
}
