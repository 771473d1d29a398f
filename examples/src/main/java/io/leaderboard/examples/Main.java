package io.leaderboard.examples;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.leaderboard.LeaderboardException;
import io.leaderboard.examples.cli.Terminal;
import io.leaderboard.examples.cli.UserError;
import io.leaderboard.examples.demo.DemoCommand;
import io.leaderboard.examples.hotlist.HotListCommand;
import io.leaderboard.examples.league.LeagueCommand;
import io.leaderboard.examples.replay.ReplayCommand;
import io.leaderboard.examples.season.SeasonCommand;
import io.leaderboard.examples.steps.StepsCommand;
import java.io.BufferedWriter;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.util.concurrent.CancellationException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;

/** Picks the command, and turns what it throws into one line and an exit code. */
@Command(
        name = "examples/run",
        description = "Runs an example of the leaderboard library.",
        footer = "%nThe HTTP service is a program of its own: examples/run serve --help")
public final class Main {
    private static final int INTERRUPTED = 130;
    private static final int BROKEN_PIPE = 141;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    private Main() {}

    public static void main(String[] args) {
        // Not System.out, which hides a full disk and follows the locale's character set.
        var out = new BufferedWriter(new OutputStreamWriter(new FileOutputStream(FileDescriptor.out), UTF_8));
        var err = new PrintWriter(new OutputStreamWriter(System.err, UTF_8), true);
        System.exit(run(new Terminal(out, err), args));
    }

    static int run(Terminal terminal, String... args) {
        return new CommandLine(new Main())
                .addSubcommand(new DemoCommand(terminal))
                .addSubcommand(new SeasonCommand(terminal))
                .addSubcommand(new LeagueCommand(terminal))
                .addSubcommand(new HotListCommand(terminal))
                .addSubcommand(new StepsCommand(terminal))
                .addSubcommand(new ReplayCommand(terminal))
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExpandAtFiles(false)
                .setUsageHelpWidth(100)
                .setOut(new PrintWriter(terminal.out()))
                .setErr(terminal.err())
                .setParameterExceptionHandler((mistake, unused) -> reportUsage(terminal, mistake, args.length == 0))
                .setExecutionExceptionHandler((failure, command, parsed) -> report(terminal, failure))
                .execute(args);
    }

    private static int reportUsage(Terminal terminal, ParameterException mistake, boolean noArguments) {
        CommandLine command = mistake.getCommandLine();
        if (noArguments) {
            command.usage(terminal.err());
        } else {
            terminal.note("error: " + String.valueOf(mistake.getMessage()).replaceFirst("^Error: ", ""));
            terminal.note("See '" + command.getCommandSpec().qualifiedName() + " --help'.");
        }
        return ExitCode.USAGE;
    }

    private static int report(Terminal terminal, Exception failure) throws Exception {
        if (failure instanceof CancellationException) {
            return INTERRUPTED;
        }
        if (failure instanceof IOException) {
            if ("Broken pipe".equals(failure.getMessage())) {
                return BROKEN_PIPE;
            }
            terminal.note("error: cannot write the output: " + failure.getMessage());
        } else if (failure instanceof UserError
                || failure instanceof LeaderboardException
                || failure instanceof IllegalArgumentException) {
            terminal.note("error: " + failure.getMessage());
        } else {
            throw failure;
        }
        return ExitCode.SOFTWARE;
    }
}
