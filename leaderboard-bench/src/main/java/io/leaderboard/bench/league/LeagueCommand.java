package io.leaderboard.bench.league;

import io.leaderboard.Reset;
import io.leaderboard.bench.data.Members;
import io.leaderboard.bench.report.Arguments;
import io.leaderboard.bench.report.Machine;
import io.leaderboard.bench.report.Output;
import io.leaderboard.bench.report.Probe;
import io.leaderboard.bench.report.Table;
import io.leaderboard.league.League;
import io.leaderboard.redis.RedisStore;
import io.leaderboard.testkit.MovableClock;
import io.leaderboard.testkit.RedisServer;
import io.leaderboard.testkit.Threads;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Times a league's work for each member at several sizes, which shows whether it grows faster than the members. */
@Command(
        name = "league",
        sortOptions = false,
        usageHelpWidth = 110,
        description = "Times joining, scoring and settling in a league.")
@SuppressWarnings("FieldCanBeFinal") // picocli sets the fields.
public final class LeagueCommand implements Callable<Integer> {
    private static final int THREADS = 64;
    private static final int MEMBERS_AT_ONCE = 100_000;

    /** Later phases cost each member the same, so this many of them are enough to time those. */
    private static final int SAMPLE = 50_000;

    @Spec
    @SuppressWarnings("NullAway.Init")
    private CommandSpec spec;

    @Option(names = "--sizes", split = ",", paramLabel = "N", description = "Members (100000,1000000).")
    private List<Integer> sizes = List.of(100_000, 1_000_000);

    @Override
    public Integer call() {
        sizes.forEach(size -> Arguments.checkRange("--sizes", size, 100, Members.MAX));
        Table table = new Table(
                ">Members",
                ">First join, µs",
                ">Score, µs",
                ">Join after the reset, µs",
                ">Settling, µs",
                ">Idle housekeeping, ms",
                ">Bytes a member");
        Output.progress("Warming up");
        measure(Math.min(SAMPLE, Collections.min(sizes)));
        for (int size : sizes) {
            Output.progress("Measuring " + Table.count(size) + " members");
            table.add(measure(size));
        }
        spec.commandLine()
                .getOut()
                .printf("%s%n%n%s", Machine.describe("Redis on loopback").summary(), table)
                .flush();
        return 0;
    }

    private static String[] measure(int members) {
        MovableClock clock = new MovableClock(Instant.parse("2025-06-02T12:00:00Z"));
        try (RedisServer server = RedisServer.start();
                Probe probe = new Probe(server.uri());
                RedisStore store = RedisStore.connect(server.uri())) {
            long empty = probe.usedMemory();
            League league = League.builder("weekly")
                    .tiers("bronze", "silver", "gold")
                    .reset(Reset.weekly(ZoneOffset.UTC))
                    .clock(clock)
                    .manualHousekeeping()
                    .build(store);
            double join = microsEach(members, () -> play(league, members, members));
            double bytes = (double) (probe.usedMemory() - empty) / members;
            int sample = Math.min(SAMPLE, members);
            double score = microsEach(sample, () -> play(league, sample, members));
            double idle = microsEach(
                            100,
                            () -> IntStream.range(0, 100)
                                    .forEach(run -> league.housekeeping().run()))
                    / 1e3;
            clock.advance(Duration.ofDays(7));
            double rejoin = microsEach(sample, () -> play(league, sample, members));
            double settle = microsEach(members, league.housekeeping()::run);
            return Stream.concat(
                            Stream.of(Table.count(members)),
                            Stream.of(join, score, rejoin, settle, idle, bytes).map(Table::number))
                    .toArray(String[]::new);
        }
    }

    /** Scores once for each of some members, who are spread evenly over all. */
    private static void play(League league, int players, int members) {
        for (int from = 0; from < players; from += MEMBERS_AT_ONCE) {
            AtomicInteger next = new AtomicInteger(from);
            int end = Math.min(players, from + MEMBERS_AT_ONCE);
            Threads.run(THREADS, thread -> {
                for (int player = next.getAndIncrement(); player < end; player = next.getAndIncrement()) {
                    int index = player * (members / players);
                    Members.applied(league.submit(Members.id(index), Members.score(index)));
                }
            });
        }
    }

    private static double microsEach(int count, Runnable work) {
        long start = System.nanoTime();
        work.run();
        return (double) (System.nanoTime() - start) / 1e3 / count;
    }
}
