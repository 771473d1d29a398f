package io.leaderboard.examples.league;

import io.leaderboard.Reset;
import io.leaderboard.cli.output.Terminal;
import io.leaderboard.examples.cli.Scenario;
import io.leaderboard.examples.cli.ScratchStore;
import io.leaderboard.league.Cohort;
import io.leaderboard.league.League;
import io.leaderboard.league.LeagueBuilder;
import io.leaderboard.league.Move;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.EnumMap;
import java.util.Map;
import java.util.Random;
import picocli.CommandLine.Command;

/** Plays some weeks of a league with generated players, and follows one of them. */
@Command(name = "league", description = "Play six weeks of a league, with promotions.")
public final class LeagueCommand extends Scenario {
    private static final int WEEKS = 6;
    private static final int PLAYERS = 300;
    private static final String YOU = "player-7";
    private static final Instant FIRST_MONDAY = Instant.parse("2025-06-02T00:00:00Z");

    public LeagueCommand(Terminal terminal) {
        super(terminal);
    }

    @Override
    protected void play(ScratchStore store) throws IOException {
        Random random = new Random(1);
        Map<Move, Integer> moves = new EnumMap<>(Move.class);
        for (int week = 0; week < WEEKS; week++) {
            League league = store.build(inWeek(week, moves));
            for (int game = 0; game < 3 * PLAYERS; game++) {
                int player = random.nextInt(PLAYERS);
                // Players with lower numbers are better.
                league.submit("player-" + player, 1L + random.nextInt(10 + (PLAYERS - player) / 3));
            }
            league.submit(YOU, 50);
            Cohort cohort = league.cohortOf(YOU).orElseThrow();
            terminal.print("%s: %s is number %d of %d, %s"
                    .formatted(
                            cohort.id(),
                            YOU,
                            cohort.ranking().entry(YOU).orElseThrow().rank(),
                            cohort.ranking().size(),
                            cohort.moveOf(YOU)));

            moves.clear();
            store.build(inWeek(week + 1, moves)).housekeeping().run();
            terminal.print("  settled in all cohorts: " + moves);
        }
    }

    /** A real league is built once. This one is built again for each week, with a clock that stands in that week. */
    private static LeagueBuilder inWeek(int week, Map<Move, Integer> moves) {
        return League.builder("weekly")
                .tiers("bronze", "silver", "gold")
                .cohortSize(30)
                .promote(5)
                .promote("bronze", 8)
                .demote(5)
                .minimumScore(100)
                .reset(Reset.weekly(ZoneOffset.UTC))
                .onClose(
                        "count",
                        cohort -> cohort.ranking().stream()
                                .forEach(entry -> moves.merge(cohort.moveOf(entry.member()), 1, Integer::sum)))
                .clock(Clock.fixed(FIRST_MONDAY.plus(Duration.ofDays(7L * week)), ZoneOffset.UTC))
                .manualHousekeeping();
    }
}
