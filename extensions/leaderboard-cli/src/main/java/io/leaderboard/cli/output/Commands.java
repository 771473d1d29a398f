package io.leaderboard.cli.output;

import io.leaderboard.LeaderboardException;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.concurrent.CancellationException;
import picocli.CommandLine;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.ParameterException;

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
            terminal.note("error: " + String.valueOf(mistake.getMessage()).replaceFirst("^Error: ", ""));
            terminal.note("See '" + command.getCommandSpec().qualifiedName() + " --help'.");
        }
        return ExitCode.USAGE;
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
