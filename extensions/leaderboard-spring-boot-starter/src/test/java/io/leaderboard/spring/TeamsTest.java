package io.leaderboard.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.leaderboard.Leaderboard;
import io.leaderboard.teams.TeamFullException;
import io.leaderboard.teams.Teams;
import io.leaderboard.testkit.MovableClock;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.springframework.context.annotation.Bean;

class TeamsTest {
    static class User {
        final MovableClock clock = new MovableClock(Instant.parse("2025-06-02T12:00:00Z"));
        final List<String> paid = new ArrayList<>();

        @Bean
        BoardCustomizer time() {
            return (board, builder) -> builder.clock(clock);
        }

        @Bean
        TeamsCustomizer rewards() {
            return (teams, builder) -> builder.onClose(
                    "pay", settlement -> settlement.standings().forEach(team -> paid.add(teams + " " + team)));
        }

        @Bean
        MeterRegistry registry() {
            return new SimpleMeterRegistry();
        }
    }

    @Test
    void declaredTeamsAreABeanWithTheirSettingsHealthAndMetrics() {
        try (var context = App.inMemory("""
                boards:
                  players:
                    resets: [{every: week, zone: UTC}]
                    close-after: 5m
                    mirrored: true
                teams:
                  clans:
                    board: players
                    count-best: 2
                    max-members: 3
                    refresh-every: 1s
                    max-memory: 1MB
                    retention: 1d
                    manual-housekeeping: true
                """, App.Bare.class, User.class)) {
            User user = context.getBean(User.class);
            Leaderboard players = context.getBean("players", Leaderboard.class);
            Teams clans = context.getBean("clans", Teams.class);

            clans.joinAll(List.of("ann", "bob", "cat"), "red");
            assertThatThrownBy(() -> clans.join("dan", "red")).isInstanceOf(TeamFullException.class);
            players.submit("ann", 100);
            players.submit("bob", 20);
            players.submit("cat", 3);
            user.clock.advance(Duration.ofDays(10));
            clans.housekeeping().run();

            assertThat(user.paid).containsExactly("clans #1 red 120");
            assertThat(clans.ranking().periods()).isEmpty();
            assertThat(App.health(context)).contains("teams-of:players/clans=UP");
            assertThat(context.getBean(MeterRegistry.class).getMeters())
                    .filteredOn(meter ->
                            "teams-of:players/clans".equals(meter.getId().getTag("board")))
                    .extracting(meter -> meter.getId().getName())
                    .contains("leaderboard.housekeeping.lag");
        }
    }
}
