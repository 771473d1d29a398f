package io.leaderboard.spring;

import static org.assertj.core.api.Assertions.assertThat;

import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.Submission;
import io.leaderboard.league.League;
import io.leaderboard.league.internal.LeagueRules;
import io.leaderboard.league.internal.SeatPlans;
import io.leaderboard.testkit.MovableClock;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.springframework.context.annotation.Bean;

class LeagueTest {
    static class User {
        final MovableClock clock = new MovableClock(Instant.parse("2025-06-02T12:00:00Z"));
        final List<String> paid = new ArrayList<>();

        @Bean
        LeagueCustomizer rewards() {
            return (league, builder) ->
                    builder.clock(clock).onClose("pay", cohort -> paid.add(league + " " + cohort.id()));
        }

        @Bean
        MeterRegistry registry() {
            return new SimpleMeterRegistry();
        }
    }

    @Test
    void aDeclaredLeagueIsABeanWithItsSettingsHealthAndMetrics() {
        try (var context = App.inMemory("""
                leagues:
                  weekly:
                    tiers: [Bronze, 白银, gold]
                    reset: {every: week, zone: UTC}
                    cohort-size: 10
                    promote: 1
                    demote: 3
                    moves:
                      Bronze: {promote: 4}
                      "[白银]": {promote: 2, demote: 0}
                    minimum-score: 50
                    rules-version: 2
                    aggregation: best
                    shards: 2
                    keep-metadata: true
                    keep-submissions: 30d
                    retention: 3d
                    manual-housekeeping: true
                  cup:
                    tiers: [only]
                    reset: {seasons: [{id: S1, start: 2025-06-01T00:00:00Z, end: 2025-06-15T00:00:00Z}]}
                """, App.Bare.class, User.class)) {
            User user = context.getBean(User.class);
            League weekly = context.getBean("weekly", League.class);
            League cup = context.getBean("cup", League.class);
            Leaderboard scores = Leaderboard.open(context.getBean(LeaderboardStore.class), "league:weekly");

            weekly.submit(Submission.of("ann", 50).metadata("text"));
            cup.submit("ann", 1);
            assertThat(weekly.submissions("ann")).hasSize(1);
            assertThat(cup.cohortOf("ann").orElseThrow().id()).isEqualTo("S1/only/1");
            user.clock.advance(Duration.ofDays(10));
            weekly.housekeeping().run();

            assertThat(user.paid).containsExactly("weekly 2025-W23/Bronze/1");
            assertThat(weekly.tierOf("ann")).isEqualTo("白银");
            assertThat(scores.periods()).isEmpty();
            assertThat(scores.settings()).containsEntry("aggregation", "BEST").containsEntry("shards", "2");
            assertThat(new LeagueRules(new SeatPlans(scores))
                            .latest()
                            .orElseThrow()
                            .settings()
                            .toString())
                    .endsWith("cohortSize=10, promote=4,2,1, demote=3,0,3, minimumScore=50, rulesVersion=2}");
            assertThat(App.health(context)).contains("league:weekly=UP", "league-tiers:cup=UP");
            assertThat(context.getBean(MeterRegistry.class).getMeters())
                    .filteredOn(meter -> "league:weekly".equals(meter.getId().getTag("board")))
                    .extracting(meter -> meter.getId().getName())
                    .contains("leaderboard.shard.members", "leaderboard.writes");
        }
    }
}
