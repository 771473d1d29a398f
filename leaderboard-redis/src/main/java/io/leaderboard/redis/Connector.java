package io.leaderboard.redis;

import io.lettuce.core.AbstractRedisClient;
import io.lettuce.core.ClientOptions;
import io.lettuce.core.RedisClient;
import io.lettuce.core.RedisCommandExecutionException;
import io.lettuce.core.RedisURI;
import io.lettuce.core.SocketOptions;
import io.lettuce.core.api.StatefulRedisConnection;
import io.lettuce.core.cluster.ClusterClientOptions;
import io.lettuce.core.cluster.ClusterTopologyRefreshOptions;
import io.lettuce.core.cluster.RedisClusterClient;
import io.lettuce.core.codec.ByteArrayCodec;
import io.lettuce.core.resource.ClientResources;
import io.lettuce.core.resource.Delay;
import io.lettuce.core.resource.NettyCustomizer;
import io.netty.channel.Channel;
import io.netty.handler.flush.FlushConsolidationHandler;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** Opens connections, with options that suit a real-time board on the clients that it creates. */
final class Connector {
    private static final Duration LONGEST_RECONNECT_DELAY = Duration.ofMillis(500);
    private static final Duration TOPOLOGY_REFRESH = Duration.ofSeconds(10);
    // A cold JVM needs this long for its first connection, however short the deadline of operations is.
    private static final Duration SHORTEST_CONNECT_TIMEOUT = Duration.ofSeconds(5);

    private Connector() {}

    static Link connect(String text, Duration timeout) {
        RedisURI uri = parse(text, timeout);
        ClientResources resources = resources();
        RedisClient client = RedisClient.create(resources);
        client.setOptions(ClientOptions.builder().socketOptions(socket(uri)).build());
        Runnable release = () -> shutDown(client, resources);
        Optional<Link> standalone = attempt(address(uri), release, () -> {
            StatefulRedisConnection<byte[], byte[]> connection = client.connect(ByteArrayCodec.INSTANCE, uri);
            boolean cluster = uri.getSentinels().isEmpty() && isClusterNode(connection);
            return cluster ? Optional.empty() : Optional.of(Link.to(connection, address(uri), release));
        });
        return standalone.orElseGet(() -> {
            release.run();
            return connectCluster(List.of(text), timeout);
        });
    }

    @SuppressWarnings("deprecation") // Lettuce 7 has the adaptive triggers on by default; 6 does not.
    static Link connectCluster(List<String> texts, Duration timeout) {
        List<RedisURI> uris = texts.stream().map(text -> parse(text, timeout)).toList();
        ClientResources resources = resources();
        RedisClusterClient client = RedisClusterClient.create(resources, uris);
        client.setOptions(ClusterClientOptions.builder()
                .socketOptions(socket(uris.get(0)))
                .topologyRefreshOptions(ClusterTopologyRefreshOptions.builder()
                        .enablePeriodicRefresh(TOPOLOGY_REFRESH)
                        .enableAllAdaptiveRefreshTriggers()
                        .adaptiveRefreshTriggersTimeout(Duration.ofSeconds(1))
                        .build())
                .build());
        Runnable release = () -> shutDown(client, resources);
        return attempt(address(uris.get(0)), release, () -> Link.to(client.connect(ByteArrayCodec.INSTANCE), release));
    }

    static Link borrow(RedisClient client, RedisURI uri) {
        return attempt(
                address(uri),
                () -> {},
                () -> Link.to(client.connect(ByteArrayCodec.INSTANCE, uri), address(uri), () -> {}));
    }

    static Link borrow(RedisClusterClient client) {
        return attempt("the Redis cluster", () -> {}, () -> Link.to(client.connect(ByteArrayCodec.INSTANCE), () -> {}));
    }

    private static RedisURI parse(String text, Duration timeout) {
        RedisURI uri;
        try {
            // An '@' beyond the authority means that the password ended it early, and would be shown as the host.
            String authority = URI.create(text).getRawAuthority();
            if (text.contains("@")
                    && (authority == null || text.lastIndexOf('@') >= text.indexOf("//") + 2 + authority.length())) {
                throw new IllegalArgumentException();
            }
            uri = RedisURI.create(text);
        } catch (IllegalArgumentException | IllegalStateException quotesThePassword) {
            throw new IllegalArgumentException(
                    "the Redis URI is not valid: expected redis://[[user]:password@]host[:port][/database], "
                            + "rediss://… or redis-sentinel://host:port[,host:port]#master, with special characters in the password percent-encoded");
        }
        uri.setTimeout(timeout.compareTo(SHORTEST_CONNECT_TIMEOUT) > 0 ? timeout : SHORTEST_CONNECT_TIMEOUT);
        uri.getSentinels().forEach(sentinel -> sentinel.setTimeout(uri.getTimeout()));
        return uri;
    }

    private static boolean isClusterNode(StatefulRedisConnection<byte[], byte[]> connection) {
        try {
            connection.sync().clusterInfo();
            return true;
        } catch (RedisCommandExecutionException clusterSupportDisabled) {
            return false;
        }
    }

    private static <T> T attempt(String address, Runnable release, Supplier<T> connect) {
        try {
            return connect.get();
        } catch (RuntimeException e) {
            release.run();
            throw Failures.ofConnecting(address, e);
        }
    }

    private static String address(RedisURI uri) {
        if (!uri.getSentinels().isEmpty()) {
            return "the Redis master '" + uri.getSentinelMasterId() + "'";
        }
        return "Redis at " + (uri.getSocket() != null ? uri.getSocket() : uri.getHost() + ":" + uri.getPort());
    }

    private static ClientResources resources() {
        return ClientResources.builder()
                .nettyCustomizer(new NettyCustomizer() {
                    @Override
                    public void afterChannelInitialized(Channel channel) {
                        // A read sends a call to each shard at once; this makes them one system call.
                        channel.pipeline()
                                .addFirst(new FlushConsolidationHandler(
                                        FlushConsolidationHandler.DEFAULT_EXPLICIT_FLUSH_AFTER_FLUSHES, true));
                    }
                })
                .reconnectDelay(
                        Delay.exponential(Duration.ofMillis(1), LONGEST_RECONNECT_DELAY, 2, TimeUnit.MILLISECONDS))
                .build();
    }

    private static SocketOptions socket(RedisURI uri) {
        return SocketOptions.builder()
                .connectTimeout(uri.getTimeout())
                .keepAlive(true)
                .build();
    }

    private static void shutDown(AbstractRedisClient client, ClientResources resources) {
        client.shutdown(Duration.ZERO, Duration.ofSeconds(2));
        resources.shutdown(0, 2, TimeUnit.SECONDS).awaitUninterruptibly();
    }
}
