package io.leaderboard.bench.replicas;

import io.leaderboard.Leaderboard;
import io.leaderboard.Submission;
import io.leaderboard.bench.data.Members;
import io.leaderboard.bench.report.Arguments;
import io.leaderboard.bench.report.Machine;
import io.leaderboard.bench.report.Output;
import io.leaderboard.bench.report.Table;
import io.leaderboard.redis.RedisStore;
import io.leaderboard.testkit.Await;
import io.leaderboard.testkit.RedisServer;
import io.leaderboard.testkit.Threads;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Compares the default with {@code waitForReplicas(0)} on one board and server. The two take turns in each round. */
@Command(
        name = "replicas",
        sortOptions = false,
        usageHelpWidth = 110,
        description = "Measures what waiting for replicas costs, with one replica and with none.")
@SuppressWarnings("FieldCanBeFinal") // picocli sets the fields.
public final class ReplicasCommand implements Callable<Integer> {
    private record Load(String name, int threads, int writesPerCall) {}

    private static final List<Load> LOADS = List.of(
            new Load("`submit`, one thread", 1, 1),
            new Load("`submit`, 64 threads", 64, 1),
            new Load("`submitAll`", 1, 2_000));

    @Spec
    @SuppressWarnings("NullAway.Init")
    private CommandSpec spec;

    @Option(names = "--size", paramLabel = "N", description = "Members on the board (200000).")
    private int size = 200_000;

    @Option(names = "--rounds", paramLabel = "N", description = "Rounds, after two that warm up (9).")
    private int rounds = 9;

    @Option(names = "--turn-ms", paramLabel = "N", description = "How long each store writes in a round (700).")
    private int turnMillis = 700;

    @Override
    public Integer call() {
        Arguments.checkRange("--size", size, 100, 1_000_000);
        Arguments.checkRange("--rounds", rounds, 1, 1_000);
        Arguments.checkRange("--turn-ms", turnMillis, 10, 60_000);
        Table table = new Table(
                "Server", "Writes", ">By default, a second", ">Without waiting", ">Ratio", ">Lowest to highest");
        try (RedisServer server = RedisServer.start();
                RedisStore waiting = RedisStore.connect(server.uri());
                RedisStore hasty = RedisStore.builder().waitForReplicas(0).connect(server.uri())) {
            Leaderboard byDefault =
                    Leaderboard.builder("steps").manualHousekeeping().build(waiting);
            Leaderboard without = Leaderboard.open(hasty, "steps");
            without.submitAll(IntStream.range(0, size)
                            .mapToObj(index -> Submission.of(Members.id(index), Members.score(index)))
                            .toList())
                    .forEach(Members::applied);
            LOADS.forEach(load -> compare(table, "No replica", load, byDefault, without));
            try (RedisServer replica = server.startReplica()) {
                Await.until("the store waits for the replica on port " + replica.port(), () -> {
                    Members.applied(byDefault.submit(anyWrite()));
                    return server.cli("INFO", "commandstats").contains("cmdstat_wait:");
                });
                LOADS.forEach(load -> compare(table, "One replica", load, byDefault, without));
            }
        }
        spec.commandLine()
                .getOut()
                .printf("%s%n%n%s", Machine.describe("Redis on loopback").summary(), table)
                .flush();
        return 0;
    }

    private void compare(Table table, String server, Load load, Leaderboard byDefault, Leaderboard without) {
        Output.progress(server + ": " + load.name);
        List<Double> waiting = new ArrayList<>();
        List<Double> hasty = new ArrayList<>();
        List<Double> ratios = new ArrayList<>();
        for (int round = -2; round < rounds; round++) {
            boolean defaultFirst = round % 2 == 0;
            double first = perSecond(load, defaultFirst ? byDefault : without);
            double second = perSecond(load, defaultFirst ? without : byDefault);
            if (round >= 0) {
                waiting.add(defaultFirst ? first : second);
                hasty.add(defaultFirst ? second : first);
                ratios.add(waiting.get(round) / hasty.get(round));
            }
        }
        table.add(
                server,
                load.name,
                Table.number(median(waiting)),
                Table.number(median(hasty)),
                Table.number(median(ratios)) + "×",
                Table.number(Collections.min(ratios)) + " to " + Table.number(Collections.max(ratios)));
    }

    private double perSecond(Load load, Leaderboard board) {
        LongAdder writes = new LongAdder();
        long start = System.nanoTime();
        Threads.run(load.threads, thread -> {
            do {
                if (load.writesPerCall == 1) {
                    Members.applied(board.submit(anyWrite()));
                } else {
                    board.submitAll(Stream.generate(this::anyWrite)
                                    .limit(load.writesPerCall)
                                    .toList())
                            .forEach(Members::applied);
                }
                writes.add(load.writesPerCall);
            } while (System.nanoTime() - start < TimeUnit.MILLISECONDS.toNanos(turnMillis));
        });
        return writes.sum() * 1e9 / (double) (System.nanoTime() - start);
    }

    private Submission anyWrite() {
        return Submission.of(Members.id(ThreadLocalRandom.current().nextInt(size)), 1);
    }

    private static double median(List<Double> figures) {
        List<Double> sorted = figures.stream().sorted().toList();
        return (sorted.get((sorted.size() - 1) / 2) + sorted.get(sorted.size() / 2)) / 2;
    }
}
