package io.leaderboard.spring;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.lettuce.core.RedisURI;
import java.time.Duration;
import java.util.List;
import org.springframework.aop.framework.AopProxyUtils;
import org.springframework.beans.DirectFieldAccessor;
import org.springframework.core.env.Environment;
import org.springframework.data.redis.connection.RedisConfiguration;
import org.springframework.data.redis.connection.RedisConfiguration.ClusterConfiguration;
import org.springframework.data.redis.connection.RedisConfiguration.DomainSocketConfiguration;
import org.springframework.data.redis.connection.RedisConfiguration.WithHostAndPort;
import org.springframework.data.redis.connection.RedisNode;
import org.springframework.data.redis.connection.RedisSentinelConfiguration;
import org.springframework.data.redis.connection.lettuce.LettuceClientConfiguration;
import org.springframework.data.redis.connection.lettuce.LettuceConnectionFactory;
import org.springframework.data.redis.connection.lettuce.RedisCredentialsProviderFactory;

/** Works out the URIs of a connection factory, which keeps its own to itself. */
record RedisAddresses(LettuceClientConfiguration client, RedisCredentialsProviderFactory credentials) {
    // Lettuce waits this long for a node or a Sentinel that hangs, and until then no failover is noticed. So it is not
    // the application's timeout, a minute by default. A cold JVM needs this long for its first connection.
    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(5);

    /** Returns the seeds of a cluster, or else one URI. */
    static List<RedisURI> of(LettuceConnectionFactory factory, Environment environment) {
        LettuceClientConfiguration client = factory.getClientConfiguration();
        RedisAddresses addresses = new RedisAddresses(
                client, client.getRedisCredentialsProviderFactory().orElse(new RedisCredentialsProviderFactory() {}));
        RedisConfiguration server = configurationOf(factory);
        if (server instanceof ClusterConfiguration cluster) {
            return cluster.getClusterNodes().stream()
                    .map(node -> addresses.complete(at(node), server))
                    .toList();
        }
        RedisURI uri = addresses.complete(addresses.single(server, environment), server);
        uri.setDatabase(factory.getDatabase());
        return List.of(uri);
    }

    /** No getter gives this. For a kind of configuration that they do not know, the getters say "localhost". */
    private static RedisConfiguration configurationOf(LettuceConnectionFactory factory) {
        Object target = requireNonNullElse(AopProxyUtils.getSingletonTarget(factory), factory);
        if (new DirectFieldAccessor(target).getPropertyValue("configuration") instanceof RedisConfiguration found) {
            return found;
        }
        throw unusable("is a proxy that hides its address");
    }

    private RedisURI.Builder single(RedisConfiguration server, Environment environment) {
        if (server instanceof RedisSentinelConfiguration sentinels) {
            RedisURI.Builder builder = RedisURI.builder()
                    .withSentinelMasterId(requireNonNull(sentinels.getMaster()).getName());
            for (RedisNode node : sentinels.getSentinels()) {
                builder.withSentinel(
                        at(node).withAuthentication(credentials.createSentinelCredentialsProvider(sentinels))
                                .build());
            }
            return builder;
        }
        if (server instanceof DomainSocketConfiguration socket) {
            return RedisURI.Builder.socket(socket.getSocket());
        }
        if (server instanceof WithHostAndPort standalone) {
            IgnoredAddress.check(standalone, environment);
            return RedisURI.Builder.redis(standalone.getHostName(), standalone.getPort());
        }
        throw unusable(
                "has a " + server.getClass().getSimpleName() + ", which does not say which server is the primary");
    }

    private static BadSetting unusable(String why) {
        return Setting.ROOT
                .child("store")
                .bad("the application's LettuceConnectionFactory " + why
                        + "; define a LeaderboardStore bean with the primary's address");
    }

    private static RedisURI.Builder at(RedisNode node) {
        return RedisURI.Builder.redis(requireNonNull(node.getHost()), requireNonNull(node.getPort()));
    }

    private RedisURI complete(RedisURI.Builder builder, RedisConfiguration server) {
        builder.withAuthentication(credentials.createCredentialsProvider(server))
                .withTimeout(CONNECT_TIMEOUT)
                .withSsl(client.isUseSsl())
                .withVerifyPeer(client.getVerifyMode())
                .withStartTls(client.isStartTls());
        client.getClientName().ifPresent(builder::withClientName);
        return builder.build();
    }
}
