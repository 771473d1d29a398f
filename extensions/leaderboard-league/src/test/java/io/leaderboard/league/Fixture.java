package io.leaderboard.league;

import io.leaderboard.InMemoryStore;
import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.Reset;
import io.leaderboard.internal.value.Names;
import io.leaderboard.redis.RedisStore;
import io.leaderboard.testkit.MovableClock;
import io.leaderboard.testkit.RedisServer;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;

/** A weekly league with cohorts of three, of whom one goes up. */
abstract class Fixture {
    static final Instant MONDAY = Instant.parse("2025-06-02T00:00:00Z");
    static final Duration WEEK = Duration.ofDays(7);

    final MovableClock clock = new MovableClock(MONDAY);
    final String prefix = "t" + Names.randomToken();
    final List<String> paid = new ArrayList<>();
    LeaderboardStore store = InMemoryStore.create();

    @AfterEach
    void close() {
        store.close();
    }

    void useRedis(RedisServer server) {
        store.close();
        store = RedisStore.builder()
                .keyPrefix(prefix)
                .timeout(Duration.ofSeconds(60))
                .connect(server.uri());
    }

    LeagueBuilder define() {
        return League.builder("weekly")
                .tiers("bronze", "silver", "gold")
                .cohortSize(3)
                .promote(1)
                .demote(0)
                .reset(Reset.weekly(ZoneOffset.UTC))
                .clock(clock)
                .manualHousekeeping();
    }

    LeagueBuilder paying() {
        return define().onClose(
                        "pay",
                        cohort -> cohort.ranking().stream()
                                .forEach(entry -> paid.add(cohort.id() + " " + entry.member())));
    }

    /** Returns the league's board of scores, as the command line sees it. */
    Leaderboard scores() {
        return Leaderboard.builder("league:weekly")
                .resets(Reset.weekly(ZoneOffset.UTC))
                .clock(clock)
                .manualHousekeeping()
                .build(store);
    }
}
