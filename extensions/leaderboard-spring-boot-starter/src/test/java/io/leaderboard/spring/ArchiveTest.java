package io.leaderboard.spring;

import static java.util.concurrent.TimeUnit.HOURS;
import static org.assertj.core.api.Assertions.assertThat;

import io.leaderboard.Leaderboard;
import io.leaderboard.RankEntry;
import io.leaderboard.Ranking;
import io.leaderboard.testkit.MovableClock;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.MockClock;
import io.micrometer.core.instrument.simple.SimpleConfig;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Duration;
import java.time.Instant;
import javax.sql.DataSource;
import org.h2.jdbcx.JdbcDataSource;
import org.junit.jupiter.api.Test;
import org.springframework.context.annotation.Bean;

class ArchiveTest {
    static class User {
        final MovableClock clock = new MovableClock(Instant.parse("2025-03-05T12:00:00Z"));
        final MockClock scrapes = new MockClock();

        @Bean
        DataSource dataSource() {
            JdbcDataSource source = new JdbcDataSource();
            source.setURL("jdbc:h2:mem:archive;DB_CLOSE_DELAY=-1");
            return source;
        }

        @Bean
        BoardCustomizer clock() {
            return (board, builder) -> builder.clock(clock);
        }

        @Bean
        MeterRegistry registry() {
            return new SimpleMeterRegistry(SimpleConfig.DEFAULT, scrapes);
        }
    }

    @Test
    void finishedPeriodsGoToTheApplicationsDatabaseAndLagUntilThen() {
        try (var context = App.inMemory("""
                boards:
                  steps:
                    resets: [{every: day, zone: UTC}]
                    close-after: 1h
                    retention: 3d
                    manual-housekeeping: true
                    archive:
                      - {create-schema: true, keep-best: 1}
                """, App.Bare.class, User.class)) {
            User user = context.getBean(User.class);
            Leaderboard steps = context.getBean(Leaderboard.class);
            var lag = context.getBean(MeterRegistry.class)
                    .get("leaderboard.archive.lag")
                    .timeGauge();
            steps.submit("ann", 2);
            steps.submit("bob", 1);
            user.clock.advance(Duration.ofHours(18));
            assertThat(lag.value(HOURS)).isEqualTo(5);

            steps.housekeeping().run();

            user.scrapes.add(Duration.ofMinutes(1));
            assertThat(lag.value(HOURS)).isZero();
            Ranking archived = steps.history().latestArchived().orElseThrow();
            assertThat(archived.top(10).entries()).extracting(RankEntry::member).containsExactly("ann");
        }
    }
}
