package io.leaderboard.cli.output;

import io.leaderboard.LeaderboardException;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.Set;
import java.util.concurrent.CancellationException;
import picocli.CommandLine;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Runs a program's commands, and turns what they throw into one line and an exit code. */
public final class Commands {
    private static final int INTERRUPTED = 130;
    private static final int BROKEN_PIPE = 141;

    private Commands() {}

    /** An exception of the type {@code mistake} has a message for the user, as the library's have. */
    public static int execute(
            CommandLine program, Terminal terminal, Class<? extends RuntimeException> mistake, String... args) {
        return program.setCaseInsensitiveEnumValuesAllowed(true)
                .setExpandAtFiles(false)
                .setUsageHelpWidth(100)
                .setOut(new PrintWriter(terminal.out()))
                .setErr(terminal.err())
                .setParameterExceptionHandler((wrong, unused) -> reportUsage(terminal, wrong, args.length == 0))
                .setExecutionExceptionHandler((failure, command, parsed) -> report(terminal, failure, mistake))
                .execute(args);
    }

    private static int reportUsage(Terminal terminal, ParameterException mistake, boolean noArguments) {
        CommandLine command = mistake.getCommandLine();
        if (noArguments) {
            command.usage(terminal.err());
        } else {
            terminal.note("error: " + cause(mistake));
            terminal.note("See '" + command.getCommandSpec().qualifiedName() + " --help'.");
        }
        return ExitCode.USAGE;
    }

    private static String cause(ParameterException mistake) {
        if (mistake instanceof UnmatchedArgumentException unmatched) {
            // What follows an unknown option may be a password, as with the -a of redis-cli.
            String first = unmatched.getUnmatched().get(0);
            Set<String> commands = mistake.getCommandLine().getSubcommands().keySet();
            if (first.startsWith("-")) {
                return "Unknown option: " + Text.quote(first.replaceFirst("=.*", ""));
            } else if (!commands.isEmpty()) {
                return Nearest.unknown("command", first, commands.stream());
            }
        }
        return String.valueOf(mistake.getMessage())
                .replaceFirst("^Error: ", "")
                .replaceFirst(" \\(java\\.[\\w.]+Exception.*", "");
    }

    private static int report(Terminal terminal, Exception failure, Class<? extends RuntimeException> mistake)
            throws Exception {
        if (failure instanceof CancellationException) {
            return INTERRUPTED;
        }
        if (failure instanceof IOException) {
            if ("Broken pipe".equals(failure.getMessage())) {
                return BROKEN_PIPE;
            }
            terminal.note("error: cannot write the output: " + failure.getMessage());
        } else if (mistake.isInstance(failure)
                || failure instanceof LeaderboardException
                || failure instanceof IllegalArgumentException) {
            terminal.note("error: " + failure.getMessage());
        } else {
            throw failure;
        }
        return ExitCode.SOFTWARE;
    }
}
