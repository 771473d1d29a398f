package io.leaderboard.bench.ingest;

import io.leaderboard.ScoreEncoding;
import io.leaderboard.bench.report.Arguments;
import io.leaderboard.bench.report.Machine;
import io.leaderboard.bench.report.Output;
import io.leaderboard.bench.report.Probe;
import io.leaderboard.bench.report.Table;
import io.leaderboard.testkit.KafkaBroker;
import io.leaderboard.testkit.RedisServer;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Measures both on servers of its own, and reports. */
@Command(
        name = "ingest",
        sortOptions = false,
        usageHelpWidth = 110,
        description = "Measures the write-behind and the Kafka consumer.")
@SuppressWarnings("FieldCanBeFinal") // picocli sets the fields.
public final class IngestCommand implements Callable<Integer> {
    enum Part {
        BURST,
        KAFKA
    }

    @Spec
    @SuppressWarnings("NullAway.Init")
    private CommandSpec spec;

    @Option(names = "--parts", split = ",", paramLabel = "PART", description = "Of burst and kafka (both).")
    private List<Part> parts = List.of(Part.values());

    @Option(names = "--rounds", paramLabel = "N", description = "Rounds of each row (${DEFAULT-VALUE}).")
    private int rounds = 3;

    @Option(names = "--turn-ms", paramLabel = "N", description = "Length of a burst (${DEFAULT-VALUE}).")
    private int turnMillis = 2_000;

    @Option(names = "--events", paramLabel = "N", description = "Records in a backlog (${DEFAULT-VALUE}).")
    private int events = 1_000_000;

    @Option(
            names = "--encoding",
            paramLabel = "NAME",
            description = "Of the consumers' board: exact (the default) or packed.")
    private ScoreEncoding encoding = ScoreEncoding.EXACT;

    private final Table table = new Table("Row", ">Median", ">Range", ">Goal", "Verdict");

    @Override
    public Integer call() throws ExecutionException, InterruptedException {
        Arguments.checkRange("--rounds", rounds, 1, 100);
        Arguments.checkRange("--turn-ms", turnMillis, 10, 60_000);
        Arguments.checkRange("--events", events, 100_000, 10_000_000);
        try (RedisServer redis = RedisServer.start();
                Probe probe = new Probe(redis.uri())) {
            if (parts.contains(Part.BURST)) {
                burst(redis.uri());
            }
            if (parts.contains(Part.KAFKA)) {
                kafka(redis.uri());
            }
            spec.commandLine()
                    .getOut()
                    .println(table + Machine.describe(probe.version()).summary());
        }
        return 0;
    }

    private void burst(String redis) {
        Output.progress("Write-behind");
        List<Burst.Round> figures = new Burst(Duration.ofMillis(turnMillis)).measure(redis, rounds);
        add("Write-behind, events a second", figures.stream().map(Burst.Round::library), 1_000_000);
        add(
                "Write-behind ÷ pipelined `ZINCRBY`",
                figures.stream().map(round -> round.library() / round.fastestPeer()),
                10);
    }

    private void kafka(String redis) throws ExecutionException, InterruptedException {
        try (KafkaBroker broker = KafkaBroker.start()) {
            for (boolean withIds : List.of(false, true)) {
                String title =
                        "Kafka backlog " + (withIds ? "with" : "without") + " ids, `" + encoding + "`, events a second";
                Output.progress(title);
                Backlog backlog = Backlog.publish(broker.servers(), events, withIds);
                backlog.consume(redis, encoding); // To warm up.
                add(
                        title,
                        Stream.generate(() -> backlog.consume(redis, encoding)).limit(rounds),
                        100_000);
            }
        }
    }

    private void add(String title, Stream<Double> figures, double goal) {
        List<Double> sorted = figures.toList().stream().sorted().toList();
        int last = sorted.size() - 1;
        double median = (sorted.get(last / 2) + sorted.get((last + 1) / 2)) / 2;
        table.add(
                title,
                Table.number(median),
                Table.number(sorted.get(0)) + " to " + Table.number(sorted.get(last)),
                "≥ " + Table.number(goal),
                median >= goal ? "met" : "missed");
    }
}
