package io.leaderboard.examples.clans;

import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardBuilder;
import io.leaderboard.LoggedSubmission;
import io.leaderboard.RankedResult;
import io.leaderboard.Reset;
import io.leaderboard.Settlement;
import io.leaderboard.Submission;
import io.leaderboard.cli.output.Terminal;
import io.leaderboard.examples.cli.Scenario;
import io.leaderboard.examples.cli.ScratchStore;
import io.leaderboard.teams.Teams;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import picocli.CommandLine.Command;

/** Plays a season in which clans compete, one player cheats, and another gets a purchase refunded. */
@Command(name = "clans", description = "Play a season with clans, a cheat and a refund.")
public final class ClansCommand extends Scenario {
    private static final List<String> CLANS = List.of("red", "green", "blue");
    private static final int PLAYERS = 30;
    private static final String BUYER = "player-4";
    private static final String CHEAT = "player-8";
    private static final String MOVER = "player-29";

    public ClansCommand(Terminal terminal) {
        super(terminal);
    }

    @Override
    protected void play(ScratchStore store) throws IOException {
        Instant now = Instant.now();
        LeaderboardBuilder definition = Leaderboard.builder("players")
                .resets(Reset.season("S1", now.minus(Duration.ofDays(30)), now.plus(Duration.ofDays(60))))
                .closeAfter(Duration.ofMinutes(5))
                .keepSubmissions(Duration.ofDays(90))
                .manualHousekeeping();
        List<String> rewards = new ArrayList<>();
        Leaderboard players = store.build(definition);
        Teams clans = store.build(
                definition,
                members -> Teams.builder("clans", members)
                        .countBest(5)
                        .onClose("rewards", settlement -> pay(settlement, rewards))
                        .manualHousekeeping());

        playGames(players, clans);
        show("After the games", clans);

        RankedResult bought = players.submitAndRank(Submission.of(BUYER, 1_200).id("order-17"));
        terminal.print("%s buys 1,200 points, and goes from rank %d to %d. It passes %s and others"
                .formatted(
                        BUYER,
                        bought.previousRank().orElseThrow(),
                        bought.entry().orElseThrow().rank(),
                        bought.overtaken().get(0).member()));
        players.submit(Submission.of(CHEAT, 77_777).id("match-666"));
        show("With the purchase and a forged score", clans);

        LoggedSubmission forged = players.submissions(CHEAT).get(0);
        terminal.print("The log of " + CHEAT + " ends with " + forged.id() + " " + forged.values());
        players.suspend(CHEAT);
        show("While " + CHEAT + " is suspended", clans);
        players.revoke(CHEAT, forged.id());
        players.reinstate(CHEAT);
        show("With the forged score revoked", clans);

        players.revoke(BUYER, "order-17");
        terminal.print("The order is refunded, and then delivered again: "
                + players.submit(Submission.of(BUYER, 1_200).id("order-17")).outcome());
        show("After the refund", clans);

        clans.join(MOVER, "green");
        players.currentPeriod().close();
        clans.housekeeping().run();
        terminal.print(MOVER + " moves to green, and the season closes");
        for (String reward : rewards) {
            terminal.print(reward);
        }
        clans.delete();
    }

    private static void playGames(Leaderboard players, Teams clans) {
        for (int player = 0; player < PLAYERS; player++) {
            clans.join("player-" + player, CLANS.get(player % CLANS.size()));
        }
        Random random = new Random(1);
        for (int game = 0; game < 10 * PLAYERS; game++) {
            players.submit(Submission.of("player-" + random.nextInt(PLAYERS), random.nextInt(100))
                    .id("match-" + game));
        }
    }

    private static void pay(Settlement settlement, List<String> rewards) {
        settlement
                .standings()
                .forEach(clan -> rewards.add("Paid for " + settlement.period().id() + ": " + clan));
    }

    private void show(String when, Teams clans) throws IOException {
        // An application need not wait, because the teams follow a moment later by themselves.
        clans.refresh();
        terminal.print(when + ": " + clans.ranking().top(CLANS.size()).entries());
    }
}
