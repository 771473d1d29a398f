package io.leaderboard.spring;

import io.leaderboard.InMemoryStore;
import io.leaderboard.LeaderboardListener;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.redis.RedisStore;
import io.leaderboard.redis.RedisStoreBuilder;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;
import org.springframework.core.env.Environment;
import org.springframework.data.redis.connection.RedisConnectionFactory;

/** Makes a store, and a bean for each declared board. A {@link LeaderboardStore} bean of your own takes the store's place. */
@AutoConfiguration
@Import({
    Registrar.class,
    CacheConfiguration.class,
    MetricsConfiguration.class,
    HealthConfiguration.Boot3.class,
    HealthConfiguration.Boot4.class
})
public final class LeaderboardAutoConfiguration {
    LeaderboardAutoConfiguration() {}

    @Bean
    @ConditionalOnMissingBean
    LeaderboardStore leaderboardStore(
            Environment environment,
            ObjectProvider<RedisConnectionFactory> factory,
            ObjectProvider<LeaderboardListener> listeners) {
        LeaderboardProperties properties = StrictBinding.of(environment);
        if (properties.store() == LeaderboardProperties.Store.MEMORY) {
            return InMemoryStore.create();
        }
        RedisStoreBuilder builder = RedisStore.builder();
        Setting at = Setting.ROOT.child("redis");
        at.apply("key-prefix", properties.redis().keyPrefix(), builder::keyPrefix);
        at.apply("timeout", properties.redis().timeout(), builder::timeout);
        at.apply("max-pending", properties.redis().maxPending(), builder::maxPending);
        at.apply("wait-for-replicas", properties.redis().waitForReplicas(), builder::waitForReplicas);
        AllListeners.of(listeners).ifPresent(builder::listener);
        return ApplicationRedis.connect(builder, factory.getIfUnique(), environment);
    }
}
