package io.leaderboard.bench.scale;

import io.leaderboard.BoardChange;
import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardException;
import io.leaderboard.Outcome;
import io.leaderboard.bench.data.Members;
import io.leaderboard.bench.data.Popularity;
import io.leaderboard.bench.report.Output;
import io.leaderboard.bench.report.Probe;
import io.leaderboard.bench.report.Table;
import io.leaderboard.redis.RedisStore;
import io.leaderboard.testkit.RedisServer;
import io.leaderboard.testkit.Threads;
import java.time.Duration;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAccumulator;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.LockSupport;

/** Splits a board's shards while another store writes to it and reads it. */
final class ReshardRun {
    private static final int CALLERS = 8;
    private static final Duration PAUSE_BETWEEN_CALLS = Duration.ofMillis(1);

    private ReshardRun() {}

    static String run(Plan plan, int shards) {
        Table table = new Table(
                ">Members",
                ">Shards",
                ">Seconds",
                ">Extra memory",
                ">Calls a second",
                ">Longest call, ms",
                ">Failed calls",
                ">Points lost or doubled");
        for (int members : plan.sizes()) {
            try (RedisServer server = RedisServer.start();
                    Probe probe = new Probe(server.uri());
                    RedisStore changer = RedisStore.connect(server.uri());
                    RedisStore user = RedisStore.connect(server.uri())) {
                Output.progress("Resharding " + Table.count(members) + " members");
                table.add(measure(plan.board(changer), plan.board(user), probe, members, plan.shards(), shards));
            }
        }
        return table.toString();
    }

    private static String[] measure(Leaderboard changed, Leaderboard used, Probe probe, int members, int from, int to) {
        Members.fill(used, 0, members);
        long before = probe.usedMemory();
        LongAccumulator peak = new LongAccumulator(Math::max, before);
        LongAccumulator longest = new LongAccumulator(Math::max, 0);
        LongAdder calls = new LongAdder();
        LongAdder failed = new LongAdder();
        LongAdder wrong = new LongAdder();
        AtomicLong nanos = new AtomicLong();
        Stopwatch watch = Stopwatch.start();
        Threads.run(CALLERS + 1, thread -> {
            if (thread == CALLERS) {
                AtomicLong reports = new AtomicLong();
                try {
                    BoardChange.of(changed)
                            .shards(to)
                            .onProgress(progress ->
                                    peak.accumulate(reports.incrementAndGet() % 50 == 0 ? probe.usedMemory() : 0))
                            .run();
                } finally {
                    nanos.set(watch.now());
                }
                return;
            }
            SplittableRandom random = new SplittableRandom(thread);
            String counter = "counter" + thread;
            long counted = 0;
            while (nanos.get() == 0) {
                long start = watch.now();
                try {
                    switch (random.nextInt(10)) {
                        case 0 -> used.top(20);
                        case 1 -> counted += used.submit(counter, 1).outcome() == Outcome.APPLIED ? 1 : 0;
                        default -> used.submit(Popularity.UNIFORM.pick(random, members), Members.points(random));
                    }
                } catch (LeaderboardException e) {
                    failed.increment();
                }
                longest.accumulate(watch.now() - start);
                calls.increment();
                LockSupport.parkNanos(PAUSE_BETWEEN_CALLS.toNanos());
            }
            wrong.add(Math.abs(counted
                    - used.entry(counter)
                            .map(entry -> entry.score().longValue())
                            .orElse(0L)));
        });
        double seconds = (double) nanos.get() / 1e9;
        return new String[] {
            Table.count(members),
            from + " to " + to,
            Table.number(seconds),
            Table.number((double) (peak.get() - before) / (double) before) + "×",
            Table.number(calls.doubleValue() / seconds),
            Table.number(longest.doubleValue() / 1e6),
            failed.toString(),
            wrong.toString()
        };
    }
}
