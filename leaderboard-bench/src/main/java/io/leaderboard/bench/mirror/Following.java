package io.leaderboard.bench.mirror;

import static io.leaderboard.bench.report.Table.number;

import io.leaderboard.Score;
import io.leaderboard.bench.data.Members;
import io.leaderboard.bench.report.Output;
import io.leaderboard.cache.BoardMirror;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.concurrent.locks.LockSupport;
import org.HdrHistogram.Histogram;

/** The rows on loading and following, under writes from another store. */
record Following(Setup setup, Boards boards) {
    private static final long SLOW_MICROS = 1_000;

    BoardMirror load() {
        Output.progress("Loading");
        long heap = usedHeap();
        setup.probe.watchScripts(SLOW_MICROS);
        BoardMirror mirror = boards.startMirror();
        double seconds = Writes.to(boards).during(() -> {
            long start = System.nanoTime();
            mirror.awaitLoaded(Setup.PATIENCE);
            return (double) (System.nanoTime() - start) / 1e9;
        });
        long[] slow = setup.probe.takeScripts().slowMicros();
        setup.report.add(
                "Loading under 10,000 writes a second",
                number(seconds) + " s",
                "The longest script took "
                        + (slow.length == 0
                                ? "under 1"
                                : number((double) Arrays.stream(slow).max().orElseThrow() / 1e3))
                        + " ms, and "
                        + Arrays.stream(slow).filter(micros -> micros >= 10_000).count() + " took 10 ms or more");
        setup.report.add(
                "Heap a member",
                number((double) (usedHeap() - heap) / boards.members()) + " B",
                "The mirror's own estimate is " + number((double) mirror.stats().memoryBytes() / boards.members())
                        + " B");
        return mirror;
    }

    /** Writes to one more member at random moments, and looks for each write in the mirror. */
    void delay(BoardMirror mirror) {
        Histogram delays = new Histogram(2);
        SplittableRandom random = new SplittableRandom();
        Writes.to(boards).during(() -> {
            for (long i = 0; i < setup.turn.toMillis() / 2; i++) {
                LockSupport.parkNanos(random.nextLong(20_000_000));
                Score score = Members.applied(boards.ofWriter().submit("probe", 1))
                        .score()
                        .orElseThrow();
                long acknowledged = System.nanoTime();
                while (mirror.board()
                        .entry("probe")
                        .filter(entry -> entry.score().equals(score))
                        .isEmpty()) {
                    LockSupport.parkNanos(200_000);
                }
                delays.recordValue(System.nanoTime() - acknowledged);
            }
            return 0;
        });
        setup.report.add(
                "From an acknowledged write to another store's mirror",
                "p99 " + Reading.millis(delays, 99),
                "p50 " + Reading.millis(delays, 50) + ", of " + delays.getTotalCount() + " writes");
    }

    private static long usedHeap() {
        ManagementFactory.getMemoryMXBean().gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    }
}
