package io.leaderboard.redis.internal.connection;

import io.leaderboard.StoreException;
import io.leaderboard.redis.internal.OwnResources;
import io.lettuce.core.ClientOptions;
import io.lettuce.core.RedisClient;
import io.lettuce.core.RedisURI;
import io.lettuce.core.SocketOptions;
import io.lettuce.core.TimeoutOptions;
import io.lettuce.core.cluster.ClusterClientOptions;
import io.lettuce.core.cluster.ClusterTopologyRefreshOptions;
import io.lettuce.core.cluster.RedisClusterClient;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * Opens connections, with options that suit a real-time board on the clients that it creates. It waits through interrupts,
 * since Lettuce's blocking calls would leave threads and sockets behind.
 */
public final class Connector {
    private static final Duration TOPOLOGY_REFRESH = Duration.ofSeconds(10);
    private static final int MAX_HANDSHAKES = 5;
    // A cold JVM needs this long for its first connection, however short the deadline of operations is.
    private static final Duration SHORTEST_CONNECT_TIMEOUT = Duration.ofSeconds(5);
    private static final TimeoutOptions OWN_DEADLINES =
            TimeoutOptions.builder().timeoutCommands(false).build();
    private static final SocketOptions.KeepAliveOptions KEEP_ALIVE = SocketOptions.KeepAliveOptions.builder()
            .enable()
            .idle(Duration.ofSeconds(5))
            .interval(Duration.ofSeconds(5))
            .count(3)
            .build();

    private Connector() {}

    public static Connections connect(String text, Settings settings) {
        RedisURI uri = parse(text, settings.timeout());
        try {
            return connect(text, uri, settings);
        } catch (StoreException e) {
            // Sentinels often have their primary's password. One that has none refuses a password, so it is not sent at
            // first.
            if (!Failures.isFromSentinelLogin(e) || !text.contains("@") || text.contains("sentinelPassword=")) {
                throw e;
            }
            SentinelLogin.shareThePrimarys(uri);
            return connect(text, uri, settings);
        }
    }

    private static Connections connect(String text, RedisURI uri, Settings settings) {
        OwnResources resources = OwnResources.create();
        RedisClient client = RedisClient.create(resources.get());
        client.setOptions(ClientOptions.builder()
                .socketOptions(socket(uri))
                .timeoutOptions(OWN_DEADLINES)
                .build());
        ServerConnections connections = open(client, uri, settings, () -> resources.shutDownWith(client));
        if (probe(connections, uri, settings, ClusterProbe::isNode)) {
            connections.close();
            return connectCluster(List.of(text), settings);
        }
        return connections;
    }

    @SuppressWarnings("deprecation") // Lettuce 7 has the adaptive triggers on by default; 6 does not.
    public static Connections connectCluster(List<String> texts, Settings settings) {
        // A topology refresh waits this long for a hung node, and no failover is noticed until it ends.
        List<RedisURI> uris = texts.stream()
                .map(text -> parse(text, SHORTEST_CONNECT_TIMEOUT))
                .toList();
        uris.forEach(Connector::checkClusterDatabase);
        OwnResources resources = OwnResources.create();
        RedisClusterClient client = RedisClusterClient.create(resources.get(), uris);
        client.setOptions(ClusterClientOptions.builder()
                .socketOptions(socket(uris.get(0)))
                .timeoutOptions(OWN_DEADLINES)
                .topologyRefreshOptions(ClusterTopologyRefreshOptions.builder()
                        .enablePeriodicRefresh(TOPOLOGY_REFRESH)
                        .enableAllAdaptiveRefreshTriggers()
                        .adaptiveRefreshTriggersTimeout(Duration.ofSeconds(1))
                        .build())
                .build());
        Runnable release = () -> resources.shutDownWith(client);
        return attempt(address(uris.get(0)), release, () -> new ClusterConnections(client, settings, release));
    }

    public static Connections borrow(RedisClient client, RedisURI uri, Settings settings) {
        ServerConnections connections = open(client, uri, settings, () -> {});
        if (probe(connections, uri, settings, ClusterProbe::redirects)) {
            connections.close();
            throw Failures.ofUnsuitable(
                    address(uri), "it is one node of a cluster, but the client is for a standalone server");
        }
        return connections;
    }

    public static Connections borrow(RedisClusterClient client, Settings settings) {
        return attempt("the Redis cluster", () -> {}, () -> new ClusterConnections(client, settings, () -> {}));
    }

    private static RedisURI parse(String text, Duration timeout) {
        RedisURI uri;
        try {
            // An '@' after the authority means a split password, and messages would show a part of it as the host.
            String authority = URI.create(text).getRawAuthority();
            if (text.contains("@")
                    && (authority == null || text.lastIndexOf('@') >= text.indexOf("//") + 2 + authority.length())) {
                throw new IllegalArgumentException();
            }
            uri = RedisURI.create(text);
            SentinelLogin.readFrom(text, uri);
        } catch (IllegalArgumentException | IllegalStateException quotesThePassword) {
            throw new IllegalArgumentException(
                    "the Redis URI is not valid: expected redis://[[user]:password@]host[:port][/database], "
                            + "rediss://… or redis-sentinel://host:port[,host:port]#master, with special characters in the password percent-encoded");
        }
        uri.setTimeout(connectTimeout(timeout));
        // If a Sentinel hangs, Lettuce waits this long before it asks the next one.
        uri.getSentinels().forEach(sentinel -> sentinel.setTimeout(SHORTEST_CONNECT_TIMEOUT));
        return uri;
    }

    /** Lettuce's cluster client ignores the database, so applications that meant to stay apart would share their boards. */
    private static void checkClusterDatabase(RedisURI uri) {
        if (uri.getDatabase() != 0) {
            throw Failures.ofUnsuitable(
                    address(uri),
                    "on a cluster the store can use only database 0, but the URI names database " + uri.getDatabase()
                            + "; remove it, and keep applications apart with keyPrefix");
        }
    }

    private static ServerConnections open(RedisClient client, RedisURI uri, Settings settings, Runnable release) {
        String address = address(uri);
        return attempt(address, release, () -> ServerConnections.open(client, uri, address, settings, release));
    }

    /** Asks whether the server is part of a cluster. A primary that Sentinel names never is. */
    private static boolean probe(
            ServerConnections connections, RedisURI uri, Settings settings, Predicate<ClusterProbe> question) {
        Duration timeout = connectTimeout(settings.timeout());
        Supplier<Boolean> ask =
                () -> question.test(new ClusterProbe(connections.plain(), settings.keyPrefix(), timeout));
        return uri.getSentinels().isEmpty() && attempt(address(uri), connections::close, ask);
    }

    private static Duration connectTimeout(Duration timeout) {
        return timeout.compareTo(SHORTEST_CONNECT_TIMEOUT) > 0 ? timeout : SHORTEST_CONNECT_TIMEOUT;
    }

    private static <T> T attempt(String address, Runnable release, Supplier<T> connect) {
        for (int handshake = 1; ; handshake++) {
            try {
                return connect.get();
            } catch (RuntimeException e) {
                if (handshake == MAX_HANDSHAKES || !Failures.isHandshakeWithoutCause(e)) {
                    release.run();
                    throw Failures.ofConnecting(address, e);
                }
            }
        }
    }

    private static String address(RedisURI uri) {
        if (!uri.getSentinels().isEmpty()) {
            return "the Redis master '" + uri.getSentinelMasterId() + "'";
        }
        return "Redis at " + (uri.getSocket() != null ? uri.getSocket() : uri.getHost() + ":" + uri.getPort());
    }

    private static SocketOptions socket(RedisURI uri) {
        SocketOptions.Builder socket = SocketOptions.builder().connectTimeout(uri.getTimeout());
        // Lettuce needs this module to set the keep-alive timers. Without them, the first probe comes after two hours.
        return ModuleLayer.boot().findModule("jdk.net").isPresent()
                ? socket.keepAlive(KEEP_ALIVE).build()
                : socket.keepAlive(true).build();
    }
}
