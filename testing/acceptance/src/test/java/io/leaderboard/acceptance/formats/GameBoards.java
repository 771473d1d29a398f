package io.leaderboard.acceptance.formats;

import io.leaderboard.Aggregation;
import io.leaderboard.LeaderboardBuilder;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.Reset;
import io.leaderboard.ScoreEncoding;
import io.leaderboard.cache.SnapshotCache;
import io.leaderboard.cache.SnapshotCacheBuilder;
import io.leaderboard.league.League;
import io.leaderboard.league.LeagueBuilder;
import io.leaderboard.testkit.MovableClock;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneOffset;

/** The boards that the files of version 1.1 hold, with a clock at the time when they were written. */
final class GameBoards {
    static final Path FOLDER = Path.of("formats/1.1");
    static final Reset WINDOW = Reset.daily(ZoneOffset.UTC).last(2);

    private final FrozenBoards frozen = new FrozenBoards();
    final MovableClock clock = frozen.clock;

    LeaderboardBuilder plain(String name) {
        return frozen.plain(name);
    }

    LeaderboardBuilder power() {
        return plain("power").exactTop(3);
    }

    LeaderboardBuilder walkers() {
        return plain("walkers")
                .aggregation(Aggregation.BEST)
                .resets(FrozenBoards.DAILY)
                .totals(Reset.never())
                .keepMetadata()
                .maxAttempts(3, FrozenBoards.DAILY);
    }

    LeaderboardBuilder trending() {
        return plain("trending").halfLife(Duration.ofHours(1)).decimals(2);
    }

    LeaderboardBuilder reviewed(ScoreEncoding encoding) {
        return plain("reviewed-" + encoding).encoding(encoding).resets(WINDOW).keepMetadata();
    }

    /** Returns the settings from before the board was changed. */
    LeaderboardBuilder changed() {
        return plain("changed")
                .resets(FrozenBoards.DAILY, Reset.season("S 1", FrozenBoards.day(-9), FrozenBoards.day(1)));
    }

    LeaderboardBuilder archived() {
        return plain("archived").resets(FrozenBoards.DAILY).keepMetadata().retention(Duration.ZERO);
    }

    LeagueBuilder league() {
        return League.builder("weekly")
                .tiers("bronze", "silver")
                .cohortSize(2)
                .promote(1)
                .demote(1)
                .reset(FrozenBoards.WEEKLY)
                .clock(clock)
                .manualHousekeeping();
    }

    static SnapshotCacheBuilder cache(LeaderboardStore store) {
        return SnapshotCache.hot(store)
                .topSize(2)
                .estimateRanks(0.05)
                .ttl(Duration.ofHours(1))
                .timeout(Duration.ofMinutes(1));
    }
}
