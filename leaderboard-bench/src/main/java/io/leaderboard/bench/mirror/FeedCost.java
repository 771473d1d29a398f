package io.leaderboard.bench.mirror;

import static io.leaderboard.bench.report.Table.number;

import io.leaderboard.bench.report.Probe;
import io.leaderboard.cache.BoardMirror;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.DoubleSupplier;
import java.util.stream.Stream;

/** The rows on what mirrors cost Redis. Two boards of the same size take turns, and one of them is never mirrored. */
final class FeedCost {
    private final Setup setup;
    private final Boards plain;
    private final Boards followed;

    FeedCost(Setup setup, int members) {
        this.setup = setup;
        plain = setup.fill("unfollowed", members);
        followed = setup.fill("followed", members);
    }

    void run() {
        add(
                "Redis's time in a write that has a call to itself, with a feed",
                () -> inScripts(plain, 1),
                () -> withIdleFeed(1));
        add("The same for a write in `submitAll` of 1,000", () -> inScripts(plain, 1_000), () -> withIdleFeed(1_000));
        for (int mirrors : new int[] {1, 10}) {
            add(
                    "Redis's processor time a write, at 10,000 a second, with "
                            + (mirrors == 1 ? "a mirror" : mirrors + " mirrors"),
                    () -> atAFixedRate(plain),
                    () -> withMirrors(mirrors, () -> atAFixedRate(followed)));
        }
        try (Writes writes = Writes.to(followed)) {
            long start = System.nanoTime();
            double seconds = withMirrors(20, () -> (double) (System.nanoTime() - start) / 1e9);
            setup.report.add(
                    "The longest write while 20 mirrors load " + number(followed.members()) + " members each",
                    number(writes.longestMillis()) + " ms",
                    "They took " + number(seconds) + " s");
        }
    }

    /** A feed goes on for a minute after its last mirror, so the writes are timed without a mirror's own calls. */
    private double withIdleFeed(int batch) {
        withMirrors(1, () -> 0);
        return inScripts(followed, batch);
    }

    private double withMirrors(int count, DoubleSupplier work) {
        List<BoardMirror> mirrors =
                Stream.generate(followed::startMirror).limit(count).toList();
        try {
            mirrors.forEach(mirror -> mirror.awaitLoaded(Setup.PATIENCE));
            return work.getAsDouble();
        } finally {
            mirrors.forEach(BoardMirror::close);
        }
    }

    private double inScripts(Boards boards, int batch) {
        long[] writes = {0};
        setup.probe.watchScripts(-1);
        setup.rate(1, random -> {
            boards.write(batch, random);
            writes[0] += batch;
            return batch;
        });
        Probe.Scripts scripts = setup.probe.takeScripts();
        return (double) scripts.totalMicros() / (double) writes[0];
    }

    private double atAFixedRate(Boards boards) {
        return Writes.to(boards).during(() -> {
            double before = setup.probe.cpuSeconds();
            long start = System.nanoTime();
            LockSupport.parkNanos(setup.turn.toNanos());
            return (setup.probe.cpuSeconds() - before)
                    * 1e15
                    / (double) (System.nanoTime() - start)
                    / Writes.PER_SECOND;
        });
    }

    private void add(String title, DoubleSupplier without, DoubleSupplier with) {
        List<List<Double>> micros = setup.compare(with, without);
        setup.report.add(
                title,
                Setup.median(micros.get(0)) + " µs",
                "Without: " + Setup.median(micros.get(1)) + " µs; " + Setup.ratio(micros.get(0), micros.get(1)));
    }
}
