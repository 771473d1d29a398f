package io.leaderboard.ingest;

import static org.assertj.core.api.Assertions.assertThat;

import io.leaderboard.InMemoryStore;
import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.Submission;
import io.leaderboard.testkit.MovableClock;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class DecayTest {
    private static final Duration HOUR = Duration.ofHours(1);

    @AutoClose
    private final LeaderboardStore store = InMemoryStore.create();

    private final MovableClock clock = new MovableClock(Instant.parse("2025-03-10T12:00:00Z"));
    private final Leaderboard hot =
            Leaderboard.builder("hot").clock(clock).halfLife(HOUR).build(store);

    @Test
    void aPipelineScoresOnABoardThatDecays() {
        Pipeline pipeline = Pipeline.builder(hot).rules("hot = LIKE * 400").build();

        pipeline.submit(Action.of("LIKE", "post"));
        pipeline.submit(Action.of("LIKE", "post").at(clock.instant().minus(HOUR)));

        assertThat(scoreAnHourLater()).isEqualTo(300);
    }

    @Test
    void aWriteBehindFoldsPointsOfDifferentAges() {
        try (WriteBehind buffer = WriteBehind.builder(hot).build()) {
            buffer.submit(Submission.of("post", 400));
            buffer.submit(Submission.of("post", 400).at(clock.instant().minus(HOUR)));
        }

        assertThat(scoreAnHourLater()).isEqualTo(300);
    }

    private long scoreAnHourLater() {
        clock.advance(HOUR);
        return hot.entry("post").orElseThrow().score().longValue();
    }
}
