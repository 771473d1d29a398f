package io.leaderboard.spring;

import static java.util.Objects.requireNonNull;

import io.leaderboard.LeaderboardStore;
import io.leaderboard.StoreException;
import io.leaderboard.internal.spi.Backend;
import io.leaderboard.redis.RedisStore;
import io.leaderboard.redis.RedisStoreBuilder;
import io.leaderboard.redis.internal.OwnResources;
import io.lettuce.core.AbstractRedisClient;
import io.lettuce.core.RedisClient;
import io.lettuce.core.RedisURI;
import io.lettuce.core.TimeoutOptions;
import io.lettuce.core.cluster.ClusterClientOptions;
import io.lettuce.core.cluster.ClusterTopologyRefreshOptions;
import io.lettuce.core.cluster.RedisClusterClient;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.core.env.Environment;
import org.springframework.data.redis.connection.RedisConnectionFactory;
import org.springframework.data.redis.connection.lettuce.LettuceConnectionFactory;

/**
 * A store on the application's Redis, with its addresses, credentials, options and threads. It has a client of its own,
 * since the application's waits up to 30 s to reconnect, and is shut down before the beans that still write.
 */
record ApplicationRedis(RedisStore store, Runnable release) implements LeaderboardStore {
    private static final Setting SETTINGS = new Setting("spring.data.redis");
    // The store has its own deadlines. Lettuce's would end each command after the short timeout for connecting.
    private static final TimeoutOptions OWN_DEADLINES =
            TimeoutOptions.builder().timeoutCommands(false).build();

    static LeaderboardStore connect(
            RedisStoreBuilder builder, @Nullable RedisConnectionFactory found, Environment environment) {
        if (!(found instanceof LettuceConnectionFactory factory)) {
            throw Setting.ROOT
                    .child("store")
                    .bad("redis needs one LettuceConnectionFactory bean, but the application has "
                            + (found == null
                                    ? "none or several"
                                    : "a " + found.getClass().getSimpleName())
                            + "; define a LeaderboardStore bean, or use memory");
        }
        List<RedisURI> uris = RedisAddresses.of(factory, environment);
        AbstractRedisClient theirs = factory.getRequiredNativeClient();
        if (theirs instanceof RedisClusterClient cluster) {
            ClusterDatabase.check(factory, environment);
            OwnResources resources = OwnResources.sharing(cluster.getResources());
            RedisClusterClient client = RedisClusterClient.create(resources.get(), uris);
            client.setOptions(refreshing((ClusterClientOptions) cluster.getOptions()));
            return open(client, resources, () -> builder.connect(client));
        }
        OwnResources resources = OwnResources.sharing(theirs.getResources());
        RedisClient client = RedisClient.create(resources.get());
        client.setOptions(
                theirs.getOptions().mutate().timeoutOptions(OWN_DEADLINES).build());
        return open(client, resources, () -> builder.connect(client, uris.get(0)));
    }

    private static LeaderboardStore open(
            AbstractRedisClient client, OwnResources resources, Supplier<RedisStore> connect) {
        Runnable release = () -> resources.shutDownWith(client);
        try {
            return new ApplicationRedis(connect.get(), release);
        } catch (StoreException e) {
            release.run();
            throw new BadSetting(SETTINGS.name(), requireNonNull(e.getMessage()), e);
        }
    }

    private static ClusterClientOptions refreshing(ClusterClientOptions theirs) {
        ClusterTopologyRefreshOptions refresh = theirs.getTopologyRefreshOptions();
        return theirs.mutate()
                .timeoutOptions(OWN_DEADLINES)
                .topologyRefreshOptions(ClusterTopologyRefreshOptions.builder()
                        .dynamicRefreshSources(refresh.useDynamicRefreshSources())
                        .enablePeriodicRefresh(
                                refresh.isPeriodicRefreshEnabled()
                                        ? refresh.getRefreshPeriod()
                                        : Duration.ofSeconds(10))
                        .enableAllAdaptiveRefreshTriggers()
                        .adaptiveRefreshTriggersTimeout(Duration.ofSeconds(1))
                        .build())
                .build();
    }

    @Override
    public Backend backend() {
        return store.backend();
    }

    @Override
    public void close() {
        store.close();
        release.run();
    }
}
