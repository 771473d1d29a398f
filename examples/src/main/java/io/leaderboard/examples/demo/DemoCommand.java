package io.leaderboard.examples.demo;

import io.leaderboard.Leaderboard;
import io.leaderboard.RankEntry;
import io.leaderboard.RankStyle;
import io.leaderboard.Submission;
import io.leaderboard.SubmitResult;
import io.leaderboard.cli.output.Table;
import io.leaderboard.cli.output.Terminal;
import io.leaderboard.cli.output.Text;
import io.leaderboard.examples.cli.Scenario;
import io.leaderboard.examples.cli.ScratchStore;
import io.leaderboard.examples.cli.UserError;
import java.io.IOException;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine.Command;

/** Plays a day of generated games and shows the reads that a game's screens need. */
@Command(name = "demo", description = "Show ties, ranks and friends on generated players.")
public final class DemoCommand extends Scenario {
    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("HH:mm:ss", Locale.ROOT).withZone(ZoneOffset.UTC);
    private static final String YOU = Games.player(41);

    public DemoCommand(Terminal terminal) {
        super(terminal);
    }

    @Override
    protected void play(ScratchStore store) throws IOException {
        List<Submission> games = Games.ofOneDay();
        Leaderboard board = fill(store, RankStyle.ORDINAL, 4, games);
        Leaderboard competition = fill(store, RankStyle.COMPETITION, 4, games);
        Leaderboard dense = fill(store, RankStyle.DENSE, 1, games);
        terminal.print(Text.count(games.size(), "game") + " by " + Text.count(board.size(), "generated player") + ", "
                + (redis == null ? "in memory." : "on Redis."));

        section(
                "Top 10. On equal points, whoever got there first leads; the other two rank styles share ranks.",
                standings()
                        .number("competition", entry -> rankOn(competition, entry.member()))
                        .number("dense", entry -> rankOn(dense, entry.member())),
                board.top(10).entries());

        section(
                String.format(
                        Locale.ROOT,
                        "Around you. You are %s, with more points than %.1f%% of players.",
                        YOU,
                        board.percentile(YOU).orElseThrow()),
                standings().text("", DemoCommand::marker),
                board.around(YOU, 2, 2).entries());

        List<String> friends = List.of(YOU, Games.player(7), Games.player(123), Games.player(388), Games.player(702));
        section(
                "Among your friends.",
                standings()
                        .number("overall", entry -> rankOn(board, entry.member()))
                        .text("", DemoCommand::marker),
                board.among(friends).top(friends.size()).entries());

        long before = rankOn(board, YOU);
        SubmitResult win = board.submit(YOU, 100);
        terminal.print("");
        terminal.print("You win 100 more points: " + win.previousScore().orElseThrow() + " becomes "
                + win.score().orElseThrow() + ", and rank " + before + " becomes " + rankOn(board, YOU) + ".");
    }

    private static Leaderboard fill(ScratchStore store, RankStyle style, int shards, List<Submission> games) {
        Leaderboard board = store.build(
                Leaderboard.builder("demo-" + style).rankStyle(style).shards(shards));
        for (SubmitResult result : board.submitAll(games)) {
            if (result.failure().isPresent()) {
                throw result.failure().get();
            }
            if (result.rejection().isPresent()) {
                throw new UserError("a game was rejected: " + result.rejection().get());
            }
        }
        return board;
    }

    private void section(String title, Table<RankEntry> table, List<RankEntry> entries) throws IOException {
        terminal.print("\n" + title + "\n");
        table.print(terminal, entries::stream);
    }

    private static Table<RankEntry> standings() {
        return new Table<RankEntry>()
                .number("rank", RankEntry::rank)
                .text("player", RankEntry::member)
                .number("points", RankEntry::score)
                .text("reached", entry -> TIME.format(entry.achievedAt()));
    }

    private static long rankOn(Leaderboard board, String player) {
        return board.entry(player).orElseThrow().rank();
    }

    private static String marker(RankEntry entry) {
        return entry.member().equals(YOU) ? "<- you" : "";
    }
}
