package io.leaderboard.bench.calls;

import io.leaderboard.bench.data.Members;
import io.leaderboard.bench.report.Arguments;
import io.leaderboard.bench.report.Goal;
import io.leaderboard.bench.report.Machine;
import io.leaderboard.bench.report.Output;
import io.leaderboard.bench.report.Spread;
import io.leaderboard.testkit.RedisServer;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Measures what single calls cost. It uses only the library's public API, so it also runs against older jars. */
@Command(
        name = "calls",
        sortOptions = false,
        usageHelpWidth = 110,
        description = "Measures Redis's time for a lone call or a batch, and what a write allocates in the client.")
@SuppressWarnings("FieldCanBeFinal") // picocli sets the fields.
public final class CallsCommand implements Callable<Integer> {
    private record Row(String id, BiConsumer<RedisTime, String> measure) {}

    @Spec
    @SuppressWarnings("NullAway.Init")
    private CommandSpec spec;

    @Option(
            names = "--only",
            paramLabel = "REGEX",
            description = "The rows whose whole id matches: sum, sum-id, best, views, top, top-id, metadata, attempts,"
                    + " log, entry, alloc-64, alloc-1, alloc-all, bulk.")
    private Pattern only = Pattern.compile(".*");

    @Option(names = "--size", paramLabel = "N", description = "Members on a board (200000).")
    private int size = 200_000;

    @Option(names = "--large-size", paramLabel = "N", description = "Members in the row bulk (2000000).")
    private int largeSize = 2_000_000;

    @Option(names = "--rounds", paramLabel = "N", description = "Rounds, after those that warm up (9).")
    private int rounds = 9;

    @Option(names = "--turn-ms", paramLabel = "N", description = "How long each contender works in a round (500).")
    private int turnMillis = 500;

    @Override
    public Integer call() {
        Arguments.checkRange("--size", size, 100, 10_000_000);
        Arguments.checkRange("--large-size", largeSize, 100, Members.MAX);
        Arguments.checkRange("--rounds", rounds, 1, 1_000);
        Arguments.checkRange("--turn-ms", turnMillis, 10, 60_000);
        List<Row> chosen =
                rows().stream().filter(row -> only.matcher(row.id).matches()).toList();
        if (chosen.isEmpty()) {
            throw new IllegalArgumentException("no row's id matches " + only);
        }
        try (RedisServer server = RedisServer.start();
                Fixture fixture = new Fixture(server.uri())) {
            RedisTime run = new RedisTime(fixture, new Rounds(rounds, turnMillis), new Tables());
            for (Row row : chosen) {
                Output.progress(row.id);
                row.measure.accept(run, row.id);
            }
            String machine =
                    Machine.describe(fixture.probe.version() + " on loopback").summary();
            spec.commandLine()
                    .getOut()
                    .printf("%s%n%n%s", machine, run.tables())
                    .flush();
        }
        return 0;
    }

    private List<Row> rows() {
        return List.of(
                new Row("sum", (run, id) -> run.againstStraightScript(id, Variant.SUM, false, size)),
                new Row("sum-id", (run, id) -> run.againstStraightScript(id, Variant.SUM, true, size)),
                new Row("best", (run, id) -> run.againstStraightScript(id, Variant.BEST, false, size)),
                new Row("views", (run, id) -> run.againstStraightScript(id, Variant.VIEWS, false, size)),
                new Row("top", (run, id) -> run.againstPlainSum(id, Variant.TOP, false, size)),
                new Row("top-id", (run, id) -> run.againstPlainSum(id, Variant.TOP, true, size)),
                new Row("metadata", (run, id) -> run.againstPlainSum(id, Variant.METADATA, false, size)),
                new Row("attempts", (run, id) -> run.againstPlainSum(id, Variant.ATTEMPTS, false, size)),
                new Row("log", (run, id) -> run.againstPlainSum(id, Variant.LOG, false, size)),
                new Row("entry", (run, id) -> run.entry(id, size)),
                allocation("alloc-64", bytes -> bytes.ofSubmit(64), Goal.under(1_000)),
                allocation("alloc-1", bytes -> bytes.ofSubmit(1), null),
                allocation("alloc-all", bytes -> bytes.ofSubmitAll(1_000), null),
                new Row("bulk", (run, id) -> run.bulk(id, largeSize)));
    }

    private Row allocation(String name, Function<Allocation, Spread> load, @Nullable Goal goal) {
        return new Row(name, (run, id) -> {
            Allocation allocation = new Allocation(run.fixture().board(Variant.SUM, size), size, run.rounds());
            run.tables().addAllocation(id, load.apply(allocation), goal);
        });
    }
}
