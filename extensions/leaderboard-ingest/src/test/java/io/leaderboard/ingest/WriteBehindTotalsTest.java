package io.leaderboard.ingest;

import static org.assertj.core.api.Assertions.assertThat;

import io.leaderboard.Aggregation;
import io.leaderboard.InMemoryStore;
import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.Reset;
import io.leaderboard.Submission;
import io.leaderboard.testkit.MovableClock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class WriteBehindTotalsTest {
    private static final Instant NOON = Instant.parse("2025-06-03T12:00:00Z");

    @AutoClose
    private final LeaderboardStore store = InMemoryStore.create();

    @ParameterizedTest
    @EnumSource(Aggregation.class)
    void totalsGetTheTieTimesAndMetadataOfDirectWrites(Aggregation aggregation) {
        Leaderboard direct = board("direct", aggregation);
        Leaderboard buffered = board("buffered", aggregation);
        Random random = new Random(1);

        for (Instant day : List.of(NOON, NOON.minus(Duration.ofDays(1)), NOON)) {
            List<Submission> events = IntStream.range(0, 1_200)
                    .mapToObj(i -> Submission.of("m" + i / 3, random.nextInt(-1, 2))
                            .at(day.minusSeconds(random.nextInt(3)))
                            .metadata("x".repeat(random.nextInt(3))))
                    .toList();
            direct.submitAll(events);
            try (WriteBehind buffer = WriteBehind.builder(buffered).build()) {
                events.forEach(buffer::submit);
            }

            assertThat(total(buffered)).containsExactlyElementsOf(total(direct));
        }
    }

    private Leaderboard board(String name, Aggregation aggregation) {
        return Leaderboard.builder(name)
                .aggregation(aggregation)
                .resets(Reset.daily(ZoneOffset.UTC))
                .totals(Reset.never())
                .keepMetadata()
                .clock(new MovableClock(NOON))
                .build(store);
    }

    private static List<String> total(Leaderboard board) {
        return board.view(Reset.never()).stream()
                .map(entry -> entry + " " + entry.achievedAt() + " " + entry.metadata())
                .toList();
    }
}
