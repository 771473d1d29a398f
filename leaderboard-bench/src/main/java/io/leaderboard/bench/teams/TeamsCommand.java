package io.leaderboard.bench.teams;

import io.leaderboard.bench.data.Members;
import io.leaderboard.bench.report.Arguments;
import io.leaderboard.bench.report.Machine;
import io.leaderboard.bench.report.Output;
import io.leaderboard.bench.report.Probe;
import io.leaderboard.bench.report.Table;
import io.leaderboard.redis.RedisStore;
import io.leaderboard.teams.Teams;
import io.leaderboard.testkit.RedisServer;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Shows that the cost of a write does not grow with the number of teams, and how soon a team follows it. */
@Command(
        name = "teams",
        sortOptions = false,
        usageHelpWidth = 110,
        description = "Times how teams follow their members.")
@SuppressWarnings("FieldCanBeFinal") // picocli sets the fields.
public final class TeamsCommand implements Callable<Integer> {
    @Spec
    @SuppressWarnings("NullAway.Init")
    private CommandSpec spec;

    @Option(names = "--members", paramLabel = "N", description = "Members of the board (1000000).")
    private int members = 1_000_000;

    @Option(names = "--teams", paramLabel = "N", description = "Teams that all members are in (20000).")
    private int teams = 20_000;

    @Option(names = "--few", paramLabel = "N", description = "Teams of the same size to compare with (200).")
    private int few = 200;

    @Option(
            names = "--rates",
            split = ",",
            paramLabel = "N",
            description = "Writes a second while the delay is measured (0,1000,10000).")
    private List<Integer> rates = List.of(0, 1_000, 10_000);

    @Option(
            names = "--samples",
            paramLabel = "N",
            description = "Rounds of the comparison, and delays at each rate (40).")
    private int samples = 40;

    @Override
    public Integer call() {
        Arguments.checkRange("--members", members, 100, Members.MAX);
        Arguments.checkRange("--teams", teams, Math.max(2, (members + 999) / 1_000), members);
        Arguments.checkRange("--few", few, 1, teams);
        Arguments.checkRange("--samples", samples, 1, 10_000);
        rates.forEach(rate -> Arguments.checkRange("--rates", rate, 0, 1_000_000));
        try (RedisServer server = RedisServer.start();
                Probe probe = new Probe(server.uri());
                RedisStore store = RedisStore.connect(server.uri())) {
            Clans clans = new Clans(store, members, teams);
            Output.progress("Filling the board");
            Members.fill(clans.players(), 0, members);
            String report = fill(clans, probe)
                    + new WriteCost(clans, probe, few).measure(samples)
                    + new Delay(clans, probe, server.uri()).measure(rates, samples);
            spec.commandLine()
                    .getOut()
                    .printf("%s%n%n%s", Machine.describe("Redis on loopback").summary(), report)
                    .flush();
        }
        return 0;
    }

    private String fill(Clans clans, Probe probe) {
        Output.progress("Filling the teams");
        long before = probe.usedMemory();
        Teams all = clans.filled(Clans.ALL, teams);
        long start = System.nanoTime();
        all.refresh();
        double seconds = (double) (System.nanoTime() - start) / 1e9;
        Table table = new Table(">Members", ">Teams", ">Working out every team, s", ">Bytes a member");
        table.add(
                Table.count(members),
                Table.count(all.ranking().size()),
                Table.number(seconds),
                Table.number((double) (probe.usedMemory() - before) / members));
        return table.toString();
    }
}
