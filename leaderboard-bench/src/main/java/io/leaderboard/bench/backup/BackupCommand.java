package io.leaderboard.bench.backup;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.leaderboard.bench.data.Members;
import io.leaderboard.bench.report.Arguments;
import io.leaderboard.bench.report.Machine;
import io.leaderboard.bench.report.Output;
import io.leaderboard.bench.report.Table;
import io.leaderboard.testkit.RedisServer;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Runs a {@link BackupRun} for each size, which shows whether its time or memory grows faster than the members. */
@Command(
        name = "backup",
        sortOptions = false,
        usageHelpWidth = 110,
        description = "Times a backup and its restore, in a small heap.")
@SuppressWarnings("FieldCanBeFinal") // picocli sets the fields.
public final class BackupCommand implements Callable<Integer> {
    @Spec
    @SuppressWarnings("NullAway.Init")
    private CommandSpec spec;

    @Option(names = "--sizes", split = ",", paramLabel = "N", description = "Members (1000000,10000000).")
    private List<Integer> sizes = List.of(1_000_000, 10_000_000);

    @Option(names = "--heap", paramLabel = "MB", description = "Of the JVM that does the work (${DEFAULT-VALUE}).")
    private int heap = 128;

    @Option(names = "--exact-top", paramLabel = "N", description = "Give the board an exact top.")
    private int exactTop;

    @Override
    public Integer call() throws IOException, InterruptedException {
        sizes.forEach(size -> Arguments.checkRange("--sizes", size, 100, Members.MAX));
        Arguments.checkRange("--heap", heap, 16, 65_536);
        Table table = new Table(
                ">Members",
                ">Backup, s",
                ">Restore, s",
                ">Backup, µs a member",
                ">Restore, µs a member",
                ">Bytes a member");
        for (int size : sizes) {
            Output.progress("Measuring " + Table.count(size) + " members");
            try (RedisServer server = RedisServer.start()) {
                Process child = new ProcessBuilder(
                                System.getProperty("java.home") + "/bin/java",
                                "-Xmx" + heap + "m",
                                "-cp",
                                System.getProperty("java.class.path"),
                                BackupRun.class.getName(),
                                server.uri(),
                                Integer.toString(size),
                                Integer.toString(exactTop))
                        .redirectError(ProcessBuilder.Redirect.INHERIT)
                        .start();
                try {
                    String row = new String(child.getInputStream().readAllBytes(), UTF_8);
                    if (child.waitFor() != 0) {
                        return ExitCode.SOFTWARE;
                    }
                    table.add(row.strip().split("\t", -1));
                } finally {
                    child.destroy();
                }
            }
        }
        spec.commandLine()
                .getOut()
                .printf("%s%n%n%s", Machine.describe("Redis on loopback").summary(), table)
                .flush();
        return ExitCode.OK;
    }
}
