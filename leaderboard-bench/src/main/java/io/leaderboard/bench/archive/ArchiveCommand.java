package io.leaderboard.bench.archive;

import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.Submission;
import io.leaderboard.bench.report.Arguments;
import io.leaderboard.bench.report.Machine;
import io.leaderboard.bench.report.Output;
import io.leaderboard.bench.report.Table;
import io.leaderboard.redis.RedisStore;
import io.leaderboard.testkit.Programs;
import io.leaderboard.testkit.RedisServer;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Archives one large day into each target, then times a member's history, and reports. */
@Command(
        name = "archive",
        sortOptions = false,
        usageHelpWidth = 110,
        description = "Archives a day from Redis into each back end, and times a member's history on MariaDB.")
@SuppressWarnings("FieldCanBeFinal") // picocli sets the fields.
public final class ArchiveCommand implements Callable<Integer> {
    private static final int BATCH = 10_000;
    private static final int GOAL_MILLIS = 50;

    @Spec
    @SuppressWarnings("NullAway.Init")
    private CommandSpec spec;

    @Option(
            names = "--archives",
            split = ",",
            paramLabel = "NAME",
            description = "Of ${COMPLETION-CANDIDATES} (all but MYSQL, which shares MariaDB's SQL).")
    private List<Target> targets =
            Stream.of(Target.values()).filter(target -> target != Target.MYSQL).toList();

    @Option(names = "--members", paramLabel = "N", description = "In the day that is archived (${DEFAULT-VALUE}).")
    private int members = 1_000_000;

    @Option(names = "--heap", paramLabel = "MB", description = "Of the JVM that archives it (${DEFAULT-VALUE}).")
    private int heap = 128;

    @Option(
            names = "--history-rows",
            paramLabel = "N",
            description = "Over 30 days on MariaDB; 0 skips it (${DEFAULT-VALUE}).")
    private int historyRows = 10_000_000;

    @Override
    public Integer call() throws IOException, InterruptedException {
        Days days = new Days(Arguments.checkRange("--members", members, 1, 50_000_000));
        Arguments.checkRange("--heap", heap, 16, 65_536);
        Arguments.checkRange("--history-rows", historyRows, 0, 1_000_000_000);
        PrintWriter out = spec.commandLine().getOut();
        try (RedisServer redis = RedisServer.start();
                LeaderboardStore store = RedisStore.connect(redis.uri())) {
            Output.progress("Filling Redis");
            fill(Days.builder(CopyRun.BOARD, 0).build(store), days);
            Table table = new Table(
                    "Archive", ">Members", ">Heap, MB", ">Seconds", ">Rows a second", ">top(100), ms", ">entry, ms");
            boolean whole = true;
            for (Target target : targets) {
                Output.progress("Archiving into " + target);
                Optional<CopyRun.Figures> run = fork(target, redis.uri());
                whole &= run.isPresent();
                run.ifPresentOrElse(
                        figures -> table.add(
                                figures.archive(),
                                Table.count(members),
                                Table.count(figures.heapBytes() >> 20),
                                Table.number(figures.seconds()),
                                Table.number(members / figures.seconds()),
                                Table.number(figures.topMillis()),
                                Table.number(figures.entryMillis())),
                        () -> table.add(target + " failed", "-", "-", "-", "-", "-", "-"));
            }
            out.printf("%s%n%n%s", Machine.describe("servers on loopback").summary(), table);
            out.flush();
            if (historyRows > 0) {
                out.println(history(store));
            }
            Output.progress("Done");
            return whole ? ExitCode.OK : ExitCode.SOFTWARE;
        }
    }

    private String history(LeaderboardStore store) {
        Days days = new Days((historyRows + HistoryRun.DAYS - 1) / HistoryRun.DAYS);
        Output.progress("Loading 30 days into MariaDB");
        double[] millis = HistoryRun.measure(store, days);
        double slow = millis[millis.length * 99 / 100];
        return "A member's 30-day history over %s rows on MariaDB: median %s ms, 99th percentile %s ms. The goal of %s ms is %s."
                .formatted(
                        Table.count((long) days.members() * HistoryRun.DAYS),
                        Table.number(millis[millis.length / 2]),
                        Table.number(slow),
                        GOAL_MILLIS,
                        slow < GOAL_MILLIS ? "met" : "MISSED");
    }

    private static void fill(Leaderboard board, Days days) {
        for (long from = 0; from < days.members(); from += BATCH) {
            board.submitAll(LongStream.range(from, Math.min(days.members(), from + BATCH))
                    .mapToObj(ordinal -> Submission.of(days.member(0, ordinal), days.score(ordinal)))
                    .toList());
        }
    }

    private Optional<CopyRun.Figures> fork(Target target, String redisUri) throws IOException, InterruptedException {
        Path scratch = Files.createTempDirectory("leaderboard-bench");
        Path figures = scratch.resolve("figures.json");
        Process child = new ProcessBuilder(
                        System.getProperty("java.home") + "/bin/java",
                        "-Xmx" + heap + "m",
                        "-cp",
                        System.getProperty("java.class.path"),
                        CopyRun.class.getName(),
                        target.name(),
                        redisUri,
                        Integer.toString(members),
                        scratch.toString(),
                        figures.toString())
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        try {
            return child.waitFor() == 0 ? Optional.of(Output.load(figures, CopyRun.Figures.class)) : Optional.empty();
        } finally {
            child.destroy();
            Programs.run(List.of("rm", "-rf", scratch.toString()));
        }
    }
}
