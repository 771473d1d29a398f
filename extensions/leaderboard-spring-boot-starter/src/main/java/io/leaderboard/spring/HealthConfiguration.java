package io.leaderboard.spring;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.facade.BoardHandle;
import io.leaderboard.redis.RedisStore;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** The health indicator, once for each Boot: their types differ only by package. */
final class HealthConfiguration {
    private static final String UP = "UP";

    private HealthConfiguration() {}

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(name = "org.springframework.boot.actuate.health.HealthIndicator")
    @ConditionalOnProperty(name = "management.health.leaderboard.enabled", matchIfMissing = true)
    static final class Boot3 {
        @Bean
        @ConditionalOnMissingBean(name = "leaderboardHealthIndicator")
        org.springframework.boot.actuate.health.HealthIndicator leaderboardHealthIndicator(
                ObjectProvider<Leaderboard> boards, ObjectProvider<LeaderboardStore> stores) {
            return () -> {
                Map<String, String> states = states(boards);
                return org.springframework.boot.actuate.health.Health.status(overall(states))
                        .withDetails(states)
                        .withDetails(warnings(stores))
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
        HealthIndicator leaderboardHealthIndicator(
                ObjectProvider<Leaderboard> boards, ObjectProvider<LeaderboardStore> stores) {
            return () -> {
                Map<String, String> states = states(boards);
                return Health.status(overall(states))
                        .withDetails(states)
                        .withDetails(warnings(stores))
                        .build();
            };
        }
    }

    /** Asks every shard of every board, past the cache, and all at once. */
    private static Map<String, String> states(ObjectProvider<Leaderboard> boards) {
        Map<String, CompletableFuture<String>> checks = new TreeMap<>();
        boards.forEach(board -> checks.put(
                board.name(),
                BoardHandle.behind(board)
                        .shardSet()
                        .version()
                        .handle((version, failure) -> failure == null
                                ? UP
                                : String.valueOf(Futures.unwrap(failure).getMessage()))
                        .completeOnTimeout("the store did not answer within 2 s", 2, SECONDS)));
        Map<String, String> states = new TreeMap<>();
        checks.forEach((name, check) -> states.put(name, check.join()));
        return states;
    }

    /** These do not change the status, because the instance still serves, and no other one would do better. */
    private static Map<String, String> warnings(ObjectProvider<LeaderboardStore> stores) {
        String primaries = stores.stream()
                .map(store -> store instanceof ApplicationRedis own ? own.store() : store)
                .flatMap(store ->
                        store instanceof RedisStore redis ? redis.unprotectedPrimaries().stream() : Stream.empty())
                .collect(Collectors.joining(", "));
        return primaries.isEmpty()
                ? Map.of()
                : Map.of("unprotected writes", "no replica confirms the writes to " + primaries);
    }

    private static String overall(Map<String, String> states) {
        return states.values().stream().allMatch(UP::equals) ? UP : "DOWN";
    }
}
