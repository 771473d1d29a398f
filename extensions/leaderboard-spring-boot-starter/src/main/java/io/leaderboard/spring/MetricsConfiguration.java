package io.leaderboard.spring;

import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardListener;
import io.leaderboard.cache.BoardMirror;
import io.leaderboard.cache.SnapshotCache;
import io.leaderboard.kafka.ActionConsumer;
import io.leaderboard.micrometer.BoardMetrics;
import io.leaderboard.micrometer.CacheMetrics;
import io.leaderboard.micrometer.ConsumerMetrics;
import io.leaderboard.micrometer.MetricsListener;
import io.leaderboard.micrometer.MirrorMetrics;
import io.leaderboard.micrometer.PipelineMetricsListener;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.composite.CompositeMeterRegistry;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.env.Environment;

/** Binds meters once all beans exist: a binder bean would need the boards, which need the registry. */
@Configuration(proxyBeanMethods = false)
@ConditionalOnClass(name = "io.leaderboard.micrometer.MetricsListener")
final class MetricsConfiguration {
    /** An empty composite records nothing. */
    static MeterRegistry registry(BeanFactory beans) {
        return beans.getBeanProvider(MeterRegistry.class).getIfAvailable(CompositeMeterRegistry::new);
    }

    @Bean
    @ConditionalOnMissingBean(MetricsListener.class)
    LeaderboardListener leaderboardMetricsListener(BeanFactory beans) {
        return new MetricsListener(registry(beans));
    }

    @Bean
    SmartInitializingSingleton leaderboardBoardMetrics(BeanFactory beans) {
        return () -> BoardBeans.all(beans)
                .filter(board -> board.partitionName().isEmpty())
                .forEach(board -> new BoardMetrics(board).bindTo(registry(beans)));
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(name = {"io.leaderboard.kafka.ActionConsumer", "io.leaderboard.micrometer.MetricsListener"})
    static final class OfConsumers {
        @Bean
        SmartInitializingSingleton leaderboardConsumerMetrics(ListableBeanFactory beans) {
            return () -> beans.getBeansOfType(ActionConsumer.class)
                    .forEach((name, consumer) ->
                            new ConsumerMetrics(name.replaceFirst("Consumer$", ""), consumer).bindTo(registry(beans)));
        }
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(name = {"io.leaderboard.ingest.Pipeline", "io.leaderboard.micrometer.MetricsListener"})
    static final class OfPipelines {
        @Bean
        @ConditionalOnMissingBean
        PipelineMetricsListener leaderboardPipelineMetrics(BeanFactory beans) {
            return new PipelineMetricsListener(registry(beans));
        }
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(name = {CacheConfiguration.CACHE, "io.leaderboard.micrometer.MetricsListener"})
    static final class OfCache {
        @Bean
        SmartInitializingSingleton leaderboardMirrorMetrics(BeanFactory beans, ObjectProvider<BoardMirror> mirrors) {
            return () -> mirrors.stream()
                    .filter(mirror -> mirror.board().partitionName().isEmpty())
                    .forEach(mirror -> new MirrorMetrics(mirror).bindTo(registry(beans)));
        }

        @Bean
        SmartInitializingSingleton leaderboardCacheMetrics(
                BeanFactory beans, Environment environment, SnapshotCache cache) {
            return () -> {
                LeaderboardProperties all = StrictBinding.of(environment);

                Leaderboard[] cached = all.boards().entrySet().stream()
                        .filter(board -> all.isCached(board.getValue()))
                        .map(board -> beans.getBean(board.getKey(), Leaderboard.class))
                        .toArray(Leaderboard[]::new);
                new CacheMetrics("default", cache, cached).bindTo(registry(beans));
            };
        }
    }
}
