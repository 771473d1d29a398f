package io.leaderboard.ingest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.leaderboard.InMemoryStore;
import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.RankEntry;
import io.leaderboard.Reset;
import io.leaderboard.testkit.Await;
import io.leaderboard.testkit.MovableClock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Map;
import org.junit.jupiter.api.Test;

class GrowthCheckTest {
    private static final Reset HOURLY = Reset.hourly(ZoneOffset.UTC);

    private final MovableClock clock = new MovableClock(Instant.parse("2025-01-01T00:30:00Z"));
    private final LeaderboardStore store = InMemoryStore.create();
    private final Leaderboard hot = Leaderboard.builder("hot")
            .resets(Reset.never(), HOURLY)
            .clock(clock)
            .build(store);
    private final GrowthCheck check = GrowthCheck.of(hot, HOURLY, 100);

    @Test
    void flagsGrowthFarAboveAMembersOwnHistory() {
        for (int hour = 0; hour < 3; hour++) {
            hot.submit("star", 5_000);
            hot.submit("cheat", 20);
            hot.submit("lucky", 20);
            hot.submit("small", 1);
            assertThat(check.run()).isEmpty();
            clock.advance(Duration.ofHours(1));
        }
        Map.of("star", 9_000, "cheat", 201, "lucky", 200, "small", 99, "newcomer", 150)
                .forEach((member, points) -> hot.submit(member, points));

        assertThat(check.run())
                .extracting(suspect -> suspect.member() + " " + suspect.growth() + " " + suspect.usualGrowth())
                .containsExactly("cheat 201 20", "newcomer 150 0");
        assertThat(check.top(2).run()).extracting(Suspect::member).containsExactly("cheat");

        clock.advance(Duration.ofHours(1));
        check.schedule(Duration.ofMillis(10), suspect -> hot.ban(suspect.member()));
        Await.until("the last hour's are banned", () -> hot.isBanned("cheat") && hot.isBanned("newcomer"));
        assertThat(hot.stream()).extracting(RankEntry::member).containsExactly("star", "lucky", "small");
        store.close();
    }

    @Test
    void needsAResetWithHistory() {
        assertThatThrownBy(() -> GrowthCheck.of(hot, Reset.never(), 1)).hasMessageContaining("earlier periods");
    }
}
