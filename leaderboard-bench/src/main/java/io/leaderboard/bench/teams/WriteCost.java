package io.leaderboard.bench.teams;

import io.leaderboard.Submission;
import io.leaderboard.bench.data.Members;
import io.leaderboard.bench.report.Output;
import io.leaderboard.bench.report.Probe;
import io.leaderboard.bench.report.Spread;
import io.leaderboard.bench.report.Table;
import io.leaderboard.teams.Teams;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Lets few and many teams follow the same writes, in turn. Each write of a round is to another team, so that none shares its work. */
record WriteCost(Clans clans, Probe probe, int few) {
    private static final int WARM_UP_ROUNDS = 30;

    /** The microseconds for a write, by round. */
    private record Costs(Teams teams, List<Double> redis, List<Double> elapsed) {
        Costs(Teams teams) {
            this(teams, new ArrayList<>(), new ArrayList<>());
        }
    }

    String measure(int rounds) {
        Output.progress("Comparing " + Table.count(few) + " teams with " + Table.count(clans.teams()));
        Costs small = new Costs(clans.filled("few", few));
        Costs large = new Costs(clans.open(Clans.ALL));
        SplittableRandom random = new SplittableRandom(1);
        for (int round = -WARM_UP_ROUNDS; round < rounds; round++) {
            List<Submission> writes = IntStream.range(0, few)
                    .mapToObj(team -> Submission.of(
                            Members.id(team + clans.teams() * random.nextInt(clans.members() / clans.teams())),
                            Members.points(random)))
                    .toList();
            clans.players().submitAll(writes).forEach(Members::applied);
            for (Costs costs : round % 2 == 0 ? List.of(small, large) : List.of(large, small)) {
                follow(round < 0 ? new Costs(costs.teams) : costs);
                clans.check(costs.teams, random.nextInt(few));
            }
        }
        Table table = new Table(
                "Following one write",
                ">" + Table.count(few) + " teams",
                ">" + Table.count(clans.teams()) + " teams",
                ">Ratio");
        table.add(row("Redis's processor, µs", small.redis, large.redis));
        table.add(row("Elapsed, µs", small.elapsed, large.elapsed));
        return table.toString();
    }

    private void follow(Costs costs) {
        double before = probe.cpuSeconds();
        long start = System.nanoTime();
        costs.teams.refresh();
        costs.elapsed.add((double) (System.nanoTime() - start) / 1e3 / few);
        costs.redis.add((probe.cpuSeconds() - before) * 1e6 / few);
    }

    private static String[] row(String title, List<Double> small, List<Double> large) {
        return new String[] {
            title,
            Table.number(Spread.of(small).median()),
            Table.number(Spread.of(large).median()),
            Table.number(Spread.ofRatios(large, small).median())
        };
    }
}
