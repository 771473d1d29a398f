package io.leaderboard.bench.ratios;

import static java.util.Objects.requireNonNullElse;

import io.leaderboard.bench.data.Members;
import io.leaderboard.bench.report.Arguments;
import io.leaderboard.bench.report.Machine;
import io.leaderboard.bench.report.Output;
import io.leaderboard.bench.report.Probe;
import io.leaderboard.testkit.RedisServer;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.runner.RunnerException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.Spec;

/** Fills a server of its own, times the chosen rows and reports them. */
@Command(
        name = "scripts/bench",
        sortOptions = false,
        usageHelpWidth = 110,
        description = "Measures the library against hand-written peers, on a Redis of its own.")
@SuppressWarnings({"FieldCanBeFinal", "UnusedVariable"}) // picocli sets and reads the fields.
public final class RatiosCommand implements Callable<Integer> {
    @Spec
    @SuppressWarnings("NullAway.Init")
    private CommandSpec spec;

    @Option(names = "--quick", description = "Fewer and shorter rounds.")
    private boolean quick;

    @Option(names = "--only", paramLabel = "REGEX", description = "Only the rows whose id contains a match.")
    private Pattern only = Pattern.compile("");

    @Option(names = "--list", description = "Print the ids of the rows, and run nothing.")
    private boolean list;

    @Option(names = "--members", paramLabel = "N", description = "Members on each board (${DEFAULT-VALUE}).")
    private int members = 1_000_000;

    @Option(names = "--rounds", paramLabel = "N", description = "Measured rounds.")
    private @Nullable Integer rounds;

    @Option(names = "--warm-up", paramLabel = "N", description = "Rounds before those.")
    private @Nullable Integer warmUpRounds;

    @Option(names = "--turn-ms", paramLabel = "N", description = "How long a contender runs in each round.")
    private @Nullable Integer turnMillis;

    @Option(names = "--no-peers", description = "Time the library alone, which gives no ratios.")
    private boolean noPeers;

    @Option(names = "--isolate", description = "Give each contender a fork to itself.")
    private boolean isolate;

    @Option(names = "--jvm-arg", paramLabel = "ARG", description = "An argument for the forks' JVM. Repeatable.")
    private List<String> jvmArguments = new ArrayList<>();

    @Option(
            names = "--profiler",
            paramLabel = "NAME[:OPTIONS]",
            description = "A JMH profiler, such as jfr:dir=/tmp/jfr. Implies --isolate. Repeatable.")
    private List<String> profilers = new ArrayList<>();

    @Option(names = "--json", paramLabel = "FILE", description = "Keep the figures.")
    private @Nullable Path json;

    @Option(names = "--chart", paramLabel = "FILE.svg", description = "Draw the results against their goals.")
    private @Nullable Path chart;

    @Option(names = "--from", paramLabel = "FILE", description = "Report the figures kept by --json, and run nothing.")
    private @Nullable Path saved;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    private boolean help;

    @Override
    public Integer call() throws IOException, RunnerException {
        PrintWriter out = spec.commandLine().getOut();
        if (list) {
            chosenRows().forEach(row -> out.println(row.id()));
            return 0;
        }
        Arguments.checkWritable(json);
        Arguments.checkWritable(chart);
        checkCombination();
        Report report = saved == null ? measure(chosenRows(), forks()) : Output.load(saved, Report.class);
        out.println(report.markdown().strip());
        if (json != null) {
            Output.save(json, report);
        }
        if (chart != null) {
            Files.writeString(chart, Chart.draw(report));
        }
        return 0;
    }

    private void checkCombination() {
        List<Path> files = Stream.of(saved, json)
                .filter(Objects::nonNull)
                .map(file -> file.toAbsolutePath().normalize())
                .toList();
        if (chart != null && files.contains(chart.toAbsolutePath().normalize())) {
            throw new IllegalArgumentException("the chart would overwrite the figures in " + chart);
        }
        for (OptionSpec option : spec.commandLine().getParseResult().matchedOptions()) {
            if (saved != null && !Set.of("--from", "--json", "--chart").contains(option.longestName())) {
                throw new IllegalArgumentException(
                        option.longestName() + " does not apply to --from, which runs nothing");
            }
        }
    }

    private List<Row> chosenRows() {
        List<Row> rows = Rows.all(members).stream()
                .filter(row -> only.matcher(row.id()).find())
                .toList();
        if (rows.isEmpty()) {
            throw new IllegalArgumentException("no row's id matches " + only + "; --list prints the ids");
        }
        return rows;
    }

    private Forks forks() {
        Schedule preset = quick ? Schedule.QUICK : Schedule.FULL;
        Schedule schedule = new Schedule(
                Arguments.checkRange("--turn-ms", requireNonNullElse(turnMillis, preset.turnMillis()), 10, 30_000),
                Arguments.checkRange("--warm-up", requireNonNullElse(warmUpRounds, preset.warmUpRounds()), 1, 1_000),
                Arguments.checkRange("--rounds", requireNonNullElse(rounds, preset.rounds()), 1, 1_000));
        return new Forks(schedule, isolate || !profilers.isEmpty(), jvmArguments, profilers);
    }

    private Report measure(List<Row> rows, Forks forks) throws RunnerException {
        Arguments.checkRange("--members", members, 1_000, Members.MAX);
        Collection<Contender> contenders = Rows.contenders(rows).values().stream()
                .filter(contender -> isWanted(contender.data()))
                .toList();
        List<Dataset> data = rows.stream()
                .flatMap(row -> row.data().stream())
                .filter(this::isWanted)
                .distinct()
                .toList();
        try (RedisServer server = RedisServer.start("--slowlog-log-slower-than", "-1");
                Probe probe = new Probe(server.uri())) {
            Map<String, Double> bytesPerMember = new LinkedHashMap<>();
            data.forEach(dataset -> bytesPerMember.put(dataset.name(), fill(dataset, server, probe)));
            Figures figures = new Figures(forks.time(contenders, server.uri(), members), bytesPerMember);
            List<Finding> findings = noPeers
                    ? List.of()
                    : rows.stream().map(row -> row.judge().apply(figures)).toList();
            Output.progress("Done");
            return new Report(Machine.describe(probe.version()), members, forks, findings, figures);
        }
    }

    private boolean isWanted(Dataset data) {
        return !noPeers || !(data instanceof Dataset.SortedSet || data.equals(new Dataset.Rooms(true)));
    }

    /** Returns the bytes a member that the server has grown by. */
    private double fill(Dataset data, RedisServer server, Probe probe) {
        Output.progress("Filling " + data.name());
        probe.awaitAlone();
        long before = probe.usedMemory();
        try (Session session = new Session(server.uri(), members)) {
            data.fill(session);
        }
        probe.awaitAlone();
        return (double) (probe.usedMemory() - before) / members;
    }
}
