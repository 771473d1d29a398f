package io.leaderboard.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.leaderboard.bench.archive.ArchiveCommand;
import io.leaderboard.bench.backup.BackupCommand;
import io.leaderboard.bench.calls.CallsCommand;
import io.leaderboard.bench.ingest.IngestCommand;
import io.leaderboard.bench.league.LeagueCommand;
import io.leaderboard.bench.mirror.MirrorCommand;
import io.leaderboard.bench.ratios.RatiosCommand;
import io.leaderboard.bench.replicas.ReplicasCommand;
import io.leaderboard.bench.scale.ScaleCommand;
import io.leaderboard.bench.teams.TeamsCommand;
import java.io.PrintWriter;
import picocli.CommandLine;

/** The entry point of {@code scripts/bench}. */
public final class Main {
    private Main() {}

    /** Runs a command and exits. */
    public static void main(String[] arguments) {
        System.exit(
                commandLine().setOut(new PrintWriter(System.out, true, UTF_8)).execute(arguments));
    }

    static CommandLine commandLine() {
        return new CommandLine(new RatiosCommand())
                .addSubcommand(new ScaleCommand())
                .addSubcommand(new IngestCommand())
                .addSubcommand(new ArchiveCommand())
                .addSubcommand(new LeagueCommand())
                .addSubcommand(new ReplicasCommand())
                .addSubcommand(new BackupCommand())
                .addSubcommand(new CallsCommand())
                .addSubcommand(new MirrorCommand())
                .addSubcommand(new TeamsCommand())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExecutionExceptionHandler((failure, command, parsed) -> {
                    if (!(failure instanceof IllegalArgumentException)) {
                        throw failure;
                    }
                    command.getErr().println("error: " + failure.getMessage());
                    return CommandLine.ExitCode.USAGE;
                });
    }
}
