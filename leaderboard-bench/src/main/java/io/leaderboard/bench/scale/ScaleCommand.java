package io.leaderboard.bench.scale;

import io.leaderboard.InMemoryStore;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.ScoreEncoding;
import io.leaderboard.bench.data.Members;
import io.leaderboard.bench.report.Arguments;
import io.leaderboard.bench.report.Machine;
import io.leaderboard.bench.report.Output;
import io.leaderboard.bench.report.Probe;
import io.leaderboard.redis.RedisStore;
import io.leaderboard.testkit.RedisCluster;
import io.leaderboard.testkit.RedisServer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Takes each store through the sizes, on servers of its own, and reports. */
@Command(
        name = "scale",
        sortOptions = false,
        usageHelpWidth = 110,
        description = "Grows a board to millions of members and puts it under load.")
@SuppressWarnings("FieldCanBeFinal") // picocli sets the fields.
public final class ScaleCommand implements Callable<Integer> {
    @Spec
    @SuppressWarnings("NullAway.Init")
    private CommandSpec spec;

    @Option(
            names = "--stores",
            split = ",",
            paramLabel = "STORE",
            description = "Of standalone, cluster, cluster6 and memory (all but cluster6).")
    private List<Store> stores = List.of(Store.STANDALONE, Store.CLUSTER, Store.MEMORY);

    @Option(
            names = "--parts",
            split = ",",
            paramLabel = "PART",
            description = "Of calls, mixed, limit and pages (all).")
    private List<Plan.Part> parts = List.of(Plan.Part.values());

    @Option(names = "--sizes", split = ",", paramLabel = "N", description = "Members (100000,1000000,10000000).")
    private List<Integer> sizes = List.of(100_000, 1_000_000, 10_000_000);

    @Option(
            names = "--heap-members",
            paramLabel = "N",
            description = "The largest size for the in-memory store (${DEFAULT-VALUE}).")
    private int heapMembers = 1_000_000;

    @Option(names = "--encoding", paramLabel = "NAME", description = "exact (the default) or packed.")
    private ScoreEncoding encoding = ScoreEncoding.EXACT;

    @Option(names = "--shards", paramLabel = "N", description = "Shards of the board (${DEFAULT-VALUE}).")
    private int shards = 10;

    @Option(
            names = "--estimate",
            description = "Use exactTop and estimateRanks. The load is 90%% pages with an own rank and 10%% writes.")
    private boolean estimate;

    @Option(names = "--rate", paramLabel = "N", description = "Requests a second in the mixed load (${DEFAULT-VALUE}).")
    private int rate = 100_000;

    @Option(
            names = "--seconds",
            paramLabel = "N",
            description = "Length of a mixed load (${DEFAULT-VALUE}). The other parts scale with it.")
    private int seconds = 10;

    @Option(
            names = "--reshard",
            paramLabel = "N",
            description = "Only split the board into N shards under load, on one server.")
    private @Nullable Integer reshard;

    @Option(names = "--json", paramLabel = "FILE", description = "Keep the figures, after every size.")
    private @Nullable Path json;

    @Option(names = "--from", paramLabel = "FILE", description = "Report the figures kept by --json, and run nothing.")
    private @Nullable Path saved;

    private final List<Stage> stages = new ArrayList<>();
    private String server = "no server";

    @Override
    public Integer call() throws IOException {
        List<OptionSpec> misplaced =
                spec.parent().commandLine().getParseResult().matchedOptions();
        if (!misplaced.isEmpty()) {
            throw new IllegalArgumentException(
                    misplaced.get(0).longestName() + " does not apply to scale, whose options follow its name");
        }
        if (reshard != null) {
            String table = ReshardRun.run(plan(), Arguments.checkRange("--reshard", reshard, shards, 1_024));
            spec.commandLine()
                    .getOut()
                    .printf("%s%n%n%s", Machine.describe("Redis on loopback").summary(), table)
                    .flush();
            return 0;
        }
        ScaleReport report = saved == null ? measure(plan()) : Output.load(saved, ScaleReport.class);
        spec.commandLine().getOut().println(report.markdown().strip());
        return 0;
    }

    private Plan plan() {
        sizes.forEach(size -> Arguments.checkRange("--sizes", size, 1_000, Members.MAX));
        Arguments.checkWritable(json);
        Plan plan = new Plan(
                stores.stream().distinct().sorted().toList(),
                parts,
                sizes.stream().distinct().sorted().toList(),
                Arguments.checkRange("--heap-members", heapMembers, 1_000, Members.MAX),
                encoding,
                Arguments.checkRange("--shards", shards, 1, 1_024),
                estimate,
                Arguments.checkRange("--rate", rate, 100, 1_000_000),
                Arguments.checkRange("--seconds", seconds, 1, 60));
        plan.checkFits(Machine.memoryBytes(), Runtime.getRuntime().maxMemory());
        return plan;
    }

    private ScaleReport measure(Plan plan) throws IOException {
        for (Store store : plan.stores()) {
            switch (store) {
                case STANDALONE -> {
                    try (RedisServer redis = RedisServer.start()) {
                        onRedis(plan, store, redis.uri());
                    }
                }
                case CLUSTER, CLUSTER6 -> {
                    try (RedisCluster cluster = RedisCluster.start(store == Store.CLUSTER ? 3 : 6)) {
                        onRedis(plan, store, cluster.uris());
                    }
                }
                case MEMORY -> {
                    try (LeaderboardStore memory = InMemoryStore.create()) {
                        atEachSize(plan, store, new MemoryRun(plan, memory)::measureAt);
                    }
                }
            }
        }
        Output.progress("Done");
        return report(plan);
    }

    private void onRedis(Plan plan, Store store, String... uris) throws IOException {
        try (Probe probe = new Probe(uris);
                RedisStore connection = RedisStore.connect(uris[0])) {
            server = probe.version();
            atEachSize(plan, store, new RedisRun(plan, store, connection, probe)::measureAt);
        }
    }

    private void atEachSize(Plan plan, Store store, IntFunction<Stage> measure) throws IOException {
        for (int size : plan.sizesOf(store)) {
            stages.add(measure.apply(size));
            if (json != null) {
                Output.save(json, report(plan));
            }
        }
    }

    private ScaleReport report(Plan plan) {
        return new ScaleReport(Machine.describe(server), plan, stages);
    }
}
