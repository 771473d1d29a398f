package io.leaderboard.examples;

import io.leaderboard.cli.output.Commands;
import io.leaderboard.cli.output.Terminal;
import io.leaderboard.examples.clans.ClansCommand;
import io.leaderboard.examples.cli.UserError;
import io.leaderboard.examples.demo.DemoCommand;
import io.leaderboard.examples.hotlist.HotListCommand;
import io.leaderboard.examples.league.LeagueCommand;
import io.leaderboard.examples.mirror.MirrorCommand;
import io.leaderboard.examples.replay.ReplayCommand;
import io.leaderboard.examples.season.SeasonCommand;
import io.leaderboard.examples.steps.StepsCommand;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** Picks the command, and turns what it throws into one line and an exit code. */
@Command(
        name = "examples/run",
        description = "Runs an example of the leaderboard library.",
        footer = "%nThe HTTP service is a program of its own: examples/run serve --help")
public final class Main {

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    private Main() {}

    public static void main(String[] args) {
        System.exit(run(Terminal.ofProcess(), args));
    }

    static int run(Terminal terminal, String... args) {
        CommandLine program = new CommandLine(new Main())
                .addSubcommand(new DemoCommand(terminal))
                .addSubcommand(new SeasonCommand(terminal))
                .addSubcommand(new LeagueCommand(terminal))
                .addSubcommand(new ClansCommand(terminal))
                .addSubcommand(new HotListCommand(terminal))
                .addSubcommand(new StepsCommand(terminal))
                .addSubcommand(new MirrorCommand(terminal))
                .addSubcommand(new ReplayCommand(terminal));
        return Commands.execute(program, terminal, UserError.class, args);
    }
}
