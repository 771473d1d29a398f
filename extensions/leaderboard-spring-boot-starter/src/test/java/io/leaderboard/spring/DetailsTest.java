package io.leaderboard.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.leaderboard.Leaderboard;
import io.leaderboard.cache.BoardMirror;
import io.leaderboard.cache.DetailsSource;
import io.leaderboard.league.League;
import io.leaderboard.testkit.MovableClock;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.springframework.context.annotation.Bean;

class DetailsTest {
    static class User {
        @Bean
        DetailsSource players() {
            return members -> Map.of("7", Map.of("name", "Ann"));
        }

        @Bean
        DetailsSource clanNames() {
            return members -> Map.of("7", Map.of("name", "Wolves"));
        }

        @Bean
        LeagueCustomizer clock() {
            return (league, builder) -> builder.clock(new MovableClock(Instant.parse("2025-02-05T12:00:00Z")));
        }
    }

    @Test
    void eachBoardAndLeagueGetsItsSource() {
        try (var context = App.inMemory("""
                cache.timeout: 40s
                boards:
                  mirrored: {mirrored: true}
                  cached: {cached: true}
                  live: {shards: 1}
                  clans: {details: clanNames}
                  posts: {cached: true, details: none}
                leagues:
                  weekly: {tiers: [bronze, silver], reset: {every: week, zone: UTC}}
                """, App.Bare.class, User.class)) {
            context.getBean(BoardMirror.class).awaitLoaded(Duration.ofSeconds(60));
            Map.of("mirrored", "Ann", "cached", "Ann", "live", "", "clans", "Wolves", "posts", "")
                    .forEach((bean, name) -> {
                        Leaderboard board = context.getBean(bean, Leaderboard.class);
                        board.submit("7", 1);
                        assertThat(board.top(1).entries().get(0).details().getOrDefault("name", ""))
                                .as(bean)
                                .isEqualTo(name);
                    });
            League league = context.getBean(League.class);
            league.submit("7", 1);
            assertThat(league.cohortOf("7")
                            .orElseThrow()
                            .ranking()
                            .entry("7")
                            .orElseThrow()
                            .details())
                    .containsEntry("name", "Ann");
        }
    }

    @Test
    void anUnknownBeanIsRefused() {
        assertThatThrownBy(() -> App.inMemory("boards: {clans: {details: clanName}}", App.Bare.class, User.class))
                .hasStackTraceContaining("'clanName' is neither none nor one of the DetailsSource beans");
    }
}
