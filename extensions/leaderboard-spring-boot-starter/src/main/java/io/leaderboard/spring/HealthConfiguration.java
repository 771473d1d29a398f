package io.leaderboard.spring;

import org.springframework.beans.factory.BeanFactory;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** The health indicator, once for each Boot: their types differ only by package. */
final class HealthConfiguration {
    private HealthConfiguration() {}

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(name = "org.springframework.boot.actuate.health.HealthIndicator")
    @ConditionalOnProperty(name = "management.health.leaderboard.enabled", matchIfMissing = true)
    static final class Boot3 {
        @Bean
        @ConditionalOnMissingBean(name = "leaderboardHealthIndicator")
        org.springframework.boot.actuate.health.HealthIndicator leaderboardHealthIndicator(BeanFactory beans) {
            return () -> {
                HealthReport report = HealthReport.of(beans);
                return org.springframework.boot.actuate.health.Health.status(report.status())
                        .withDetails(report.details())
                        .build();
            };
        }
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(name = "org.springframework.boot.health.contributor.HealthIndicator")
    @ConditionalOnProperty(name = "management.health.leaderboard.enabled", matchIfMissing = true)
    static final class Boot4 {
        @Bean
        @ConditionalOnMissingBean(name = "leaderboardHealthIndicator")
        HealthIndicator leaderboardHealthIndicator(BeanFactory beans) {
            return () -> {
                HealthReport report = HealthReport.of(beans);
                return Health.status(report.status())
                        .withDetails(report.details())
                        .build();
            };
        }
    }
}
