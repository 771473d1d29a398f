package io.leaderboard.bench.teams;

import io.leaderboard.Leaderboard;
import io.leaderboard.Submission;
import io.leaderboard.bench.data.Members;
import io.leaderboard.bench.report.Output;
import io.leaderboard.bench.report.Probe;
import io.leaderboard.bench.report.Spread;
import io.leaderboard.bench.report.Table;
import io.leaderboard.redis.RedisStore;
import io.leaderboard.teams.Teams;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.DoubleStream;

/** Times how long the follower in the background takes to show a write to the first team, while the other teams are written at a rate. */
record Delay(Clans clans, Probe probe, String uri) {
    private static final int BATCHES_A_SECOND = 50;

    String measure(List<Integer> rates, int samples) {
        // The follower has a store of its own, as it would in another process.
        try (RedisStore store = RedisStore.connect(uri)) {
            Teams teams = Teams.builder(
                            Clans.ALL, Leaderboard.open(store, clans.players().name()))
                    .manualHousekeeping()
                    .build(store);
            // A new follower first works out every team. These wait for the start and the end of that.
            sample(teams);
            teams.refresh();
            Table table = new Table(
                    ">Writes a second", ">Delay until a team follows, median ms", ">Longest, ms", ">Redis's cores");
            rates.forEach(rate -> table.add(atRate(teams, rate, samples)));
            return table.toString();
        }
    }

    private String[] atRate(Teams teams, int rate, int samples) {
        Output.progress("Measuring the delay at " + Table.count(rate) + " writes a second");
        List<Double> delays = new ArrayList<>();
        AtomicBoolean running = new AtomicBoolean(true);
        AtomicLong written = new AtomicLong();
        double before = probe.cpuSeconds();
        long start = System.nanoTime();
        CompletableFuture<Void> load = CompletableFuture.runAsync(
                () -> write(rate, running, written), task -> new Thread(task, "load").start());
        try {
            SplittableRandom random = new SplittableRandom(2);
            for (int i = 0; i < samples; i++) {
                // Without a pause, each write would come just after a round.
                LockSupport.parkNanos(random.nextLong(Duration.ofMillis(250).toNanos()));
                delays.add(sample(teams));
            }
        } finally {
            running.set(false);
        }
        load.join();
        double seconds = (double) (System.nanoTime() - start) / 1e9;
        double cores = (probe.cpuSeconds() - before) / seconds;
        teams.refresh();
        clans.check(teams, clans.teams() - 1);
        Spread spread = Spread.of(delays);
        return DoubleStream.of((double) written.get() / seconds, spread.median(), spread.high(), cores)
                .mapToObj(Table::number)
                .toArray(String[]::new);
    }

    /** Returns milliseconds. */
    private double sample(Teams teams) {
        long before = Clans.scoreOf(teams, 0);
        Members.applied(clans.players().submit(Members.id(0), 1));
        long start = System.nanoTime();
        while (Clans.scoreOf(teams, 0) == before) {
            if (System.nanoTime() - start > Duration.ofMinutes(5).toNanos()) {
                throw new IllegalStateException("the team has not followed its member");
            }
            LockSupport.parkNanos(Duration.ofMillis(5).toNanos());
        }
        return (double) (System.nanoTime() - start) / 1e6;
    }

    private void write(int rate, AtomicBoolean running, AtomicLong written) {
        SplittableRandom random = new SplittableRandom(3);
        long start = System.nanoTime();
        for (long batch = 1; running.get(); batch++) {
            List<Submission> writes = random.ints(0, clans.members())
                    .filter(index -> index % clans.teams() != 0)
                    .limit(batch * rate / BATCHES_A_SECOND - written.get())
                    .mapToObj(index -> Submission.of(Members.id(index), 1))
                    .toList();
            clans.players().submitAll(writes).forEach(Members::applied);
            written.addAndGet(writes.size());
            LockSupport.parkNanos(start + Duration.ofSeconds(batch).toNanos() / BATCHES_A_SECOND - System.nanoTime());
        }
    }
}
