package io.leaderboard.spring;

import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.cache.FriendSource;
import io.leaderboard.cache.SnapshotCache;
import io.leaderboard.cache.SnapshotCacheBuilder;
import java.time.Duration;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.env.Environment;

@Configuration(proxyBeanMethods = false)
@ConditionalOnClass(name = CacheConfiguration.CACHE)
final class CacheConfiguration {
    static final String CACHE = "io.leaderboard.cache.SnapshotCache";

    static Leaderboard wrap(BeanFactory beans, Leaderboard board) {
        return beans.getBean(SnapshotCache.class).wrap(board);
    }

    @Bean
    @ConditionalOnMissingBean
    SnapshotCache leaderboardCache(
            Environment environment,
            LeaderboardStore store,
            ListableBeanFactory beans,
            ObjectProvider<FriendSource> friends) {
        LeaderboardProperties all = StrictBinding.of(environment);
        CacheProperties cache = all.cache();
        SnapshotCacheBuilder builder = cache.shared() ? SnapshotCache.hot(store) : SnapshotCache.builder();
        Setting at = Setting.ROOT.child("cache");
        at.apply("top-size", cache.topSize(), builder::topSize);
        at.apply("estimate-ranks", cache.estimateRanks(), builder::estimateRanks);
        at.apply("ttl", cache.ttl(), builder::ttl);
        at.apply("jitter", cache.jitter(), builder::jitter);
        at.apply("check-version-every", cache.checkVersionEvery(), builder::checkVersionEvery);
        at.apply("lease", cache.lease(), builder::lease);
        at.apply("max-memory", cache.maxMemory(), size -> builder.maxMemory(size.toBytes()));
        at.apply("absent-ttl", cache.absentTtl(), builder::absentTtl);
        at.apply("friend-threshold", cache.friendThreshold(), builder::friendThreshold);
        at.apply("friend-ttl", cache.friendTtl(), builder::friendTtl);
        at.apply("timeout", cache.timeout(), builder::timeout);
        // These setters take two values. The first call of each pair checks one alone, to blame the right property.
        at.apply("breaker-failures", cache.breakerFailures(), count -> builder.breaker(count, Duration.ofSeconds(1)));
        at.apply("breaker-pause", cache.breakerPause(), pause -> builder.breaker(cache.breakerFailures(), pause));
        at.apply("overload-ttl-factor", cache.overloadTtlFactor(), factor -> builder.underOverload(factor, 1));
        at.apply("overload-pages", cache.overloadPages(), n -> builder.underOverload(cache.overloadTtlFactor(), n));
        at.apply("core-boards", cache.coreBoards(), names -> builder.coreBoards(names.toArray(String[]::new)));
        builder.emptyWhenUnavailable(cache.emptyWhenUnavailable());
        new DetailsBeans(beans).configure(builder, all);
        friends.ifAvailable(builder::friends);
        return at.check(builder::build);
    }
}
