package io.leaderboard.acceptance.formats;

import static io.leaderboard.acceptance.formats.FrozenBoards.DAILY;

import io.leaderboard.Aggregation;
import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardBuilder;
import io.leaderboard.Reset;
import io.leaderboard.ScoreEncoding;
import io.leaderboard.league.League;
import io.leaderboard.league.LeagueBuilder;
import io.leaderboard.teams.Teams;
import io.leaderboard.teams.TeamsBuilder;
import io.leaderboard.testkit.MovableClock;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** The boards that the keys of version 2.0 hold, with a clock at the time when they were written. */
final class ContestBoards {
    static final Path FOLDER = Path.of("formats/2.0");
    private static final Reset WINDOW = Reset.rolling(Duration.ofHours(2), Duration.ofHours(1));
    private static final Duration MONTH = Duration.ofDays(30);

    private final FrozenBoards frozen = new FrozenBoards();
    final MovableClock clock = frozen.clock;
    final List<String> paid = new ArrayList<>();

    LeaderboardBuilder race() {
        return frozen.plain("race")
                .aggregation(Aggregation.BEST)
                .resets(DAILY)
                .totals(Reset.never())
                .keepMetadata()
                .maxAttempts(3, DAILY)
                .keepSubmissions(MONTH);
    }

    LeaderboardBuilder gifts(ScoreEncoding encoding) {
        return frozen.plain("gifts-" + encoding)
                .encoding(encoding)
                .resets(WINDOW)
                .shards(2)
                .keepSubmissions(MONTH);
    }

    LeaderboardBuilder trending() {
        return frozen.plain("trending")
                .halfLife(Duration.ofHours(1))
                .decimals(2)
                .keepSubmissions(MONTH);
    }

    LeaderboardBuilder players() {
        return frozen.plain("players").resets(DAILY).closeAfter(Duration.ZERO);
    }

    TeamsBuilder clans(Leaderboard players) {
        return Teams.builder("clans", players)
                .countBest(2)
                .onClose(
                        "pay",
                        done -> done.standings()
                                .forEach(team -> paid.add(done.period().id() + " " + team)))
                .manualHousekeeping();
    }

    LeaderboardBuilder rooms() {
        return frozen.plain("rooms");
    }

    LeaderboardBuilder damaged() {
        return frozen.plain("damaged")
                .resets(DAILY)
                .closeAfter(Duration.ZERO)
                .onClose("pay", done -> paid.add(done.key()));
    }

    /** Returns the league's first rules. */
    LeagueBuilder league() {
        return League.builder("daily")
                .tiers("bronze", "silver")
                .cohortSize(3)
                .promote(1)
                .demote(0)
                .reset(DAILY)
                .keepSubmissions(MONTH)
                .clock(clock)
                .manualHousekeeping();
    }
}
