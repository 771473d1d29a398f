package io.leaderboard.examples.mirror;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.leaderboard.Leaderboard;
import io.leaderboard.RankEntry;
import io.leaderboard.Submission;
import io.leaderboard.SubmitResult;
import io.leaderboard.cache.BoardMirror;
import io.leaderboard.cli.output.Terminal;
import io.leaderboard.examples.cli.Scenario;
import io.leaderboard.examples.cli.ScratchStore;
import io.leaderboard.examples.cli.UserError;
import java.io.IOException;
import java.time.Duration;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Fills a large board, mirrors it, and shows each second how many pages with an exact own rank it serves under writes. */
@Command(name = "mirror", description = "Fill a million members, and show the rate of pages with an exact own rank.")
public final class MirrorCommand extends Scenario {
    private static final int FILL_BATCH = 5_000;
    private static final int WRITE_BATCH = 100;
    private static final long WRITE_EVERY = MILLISECONDS.toNanos(100);
    /** In memory, the store needs heap too. On Redis, the mirror may take only a quarter of the heap. */
    private static final long HEAP_PER_MEMBER = 400;

    @Option(names = "--members", paramLabel = "N", description = "How many members the board has. Default: 1000000")
    int members = 1_000_000;

    @Option(names = "--seconds", paramLabel = "N", description = "How long to read. Default: 10")
    int seconds = 10;

    @Option(names = "--threads", paramLabel = "N", description = "How many threads read. Default: 2")
    int threads = 2;

    private final SplittableRandom random = new SplittableRandom(1);

    public MirrorCommand(Terminal terminal) {
        super(terminal);
    }

    static String player(int number) {
        return "player" + number;
    }

    @Override
    protected void play(ScratchStore store) throws IOException {
        checkOptions();
        Leaderboard board =
                store.build(Leaderboard.builder("power").exactTop(100_000).shards(10));
        fill(board);
        long start = System.nanoTime();
        try (BoardMirror mirror = BoardMirror.builder(board).start()) {
            mirror.awaitLoaded(Duration.ofMinutes(10));
            show(
                    "The mirror loaded %,d members in %.1f s, and takes %.1f MB of heap.",
                    mirror.stats().members(),
                    secondsSince(start),
                    (double) mirror.stats().memoryBytes() / 1e6);
            show("Each page has the top 20 and a random player's exact rank.\n");
            measure(board, mirror);

            mirror.awaitLoaded(Duration.ofMinutes(1));
            String player = player(members / 2);
            RankEntry stored = board.entry(player).orElseThrow();
            show(
                    "\nThe mirror ranks %s at %,d. The store alone says %,d, give or take %,d.",
                    player, mirror.board().entry(player).orElseThrow().rank(), stored.rank(), stored.rankMargin());
        }
    }

    private void checkOptions() {
        checkRange("--members", members, 100_000_000);
        checkRange("--seconds", seconds, 86_400);
        checkRange("--threads", threads, 256);
        long needed = members * HEAP_PER_MEMBER;
        if (needed > Runtime.getRuntime().maxMemory()) {
            throw new UserError(members + " members need more heap; lower --members, or set JDK_JAVA_OPTIONS=-Xmx"
                    + needed / 900_000 + "m");
        }
    }

    private static void checkRange(String option, int value, int most) {
        if (value < 1 || value > most) {
            throw new UserError(option + " must be from 1 to " + most + ", but is " + value);
        }
    }

    private void fill(Leaderboard board) throws IOException {
        long start = System.nanoTime();
        long noted = start;
        for (int from = 0; from < members; from += FILL_BATCH) {
            if (secondsSince(noted) >= 1) {
                terminal.note("filling: " + from + " of " + members + " members");
                noted = System.nanoTime();
            }
            submit(board, IntStream.range(from, Math.min(members, from + FILL_BATCH)), 10_000_000);
        }
        show(
                "Filled %,d members %s in %.1f s.",
                members, redis == null ? "in memory" : "on Redis", secondsSince(start));
    }

    /** The writes go past the mirror, as those of another process would. */
    private void measure(Leaderboard board, BoardMirror mirror) throws IOException {
        show("second  pages a second  writes a second  lag in ms");
        try (Readers readers = new Readers(mirror.board(), members, threads)) {
            for (int second = 1; second <= seconds; second++) {
                long start = System.nanoTime();
                long before = readers.pages();
                long writes = writeForASecond(board);
                long pages = readers.pages() - before;
                double taken = secondsSince(start);
                show(
                        "%6d  %,14.0f  %,15.0f  %9s",
                        second,
                        (double) pages / taken,
                        (double) writes / taken,
                        mirror.stats()
                                .lag()
                                .map(lag -> Long.toString(lag.toMillis()))
                                .orElse("loading"));
            }
        }
    }

    private long writeForASecond(Leaderboard board) {
        long start = System.nanoTime();
        long batches = 0;
        for (long passed = 0; passed < SECONDS.toNanos(1); passed = System.nanoTime() - start) {
            if (passed >= batches * WRITE_EVERY) {
                submit(board, random.ints(WRITE_BATCH, 0, members), 1_000);
                batches++;
            } else {
                LockSupport.parkNanos(batches * WRITE_EVERY - passed);
            }
        }
        return batches * WRITE_BATCH;
    }

    private void submit(Leaderboard board, IntStream players, int mostPoints) {
        for (SubmitResult result : board.submitAll(
                players.mapToObj(number -> Submission.of(player(number), 1L + random.nextInt(mostPoints)))
                        .toList())) {
            if (result.failure().isPresent()) {
                throw result.failure().get();
            }
        }
    }

    @SuppressWarnings("AnnotateFormatMethod") // The annotation is not on the class path.
    private void show(String format, Object... values) throws IOException {
        terminal.print(String.format(Locale.ROOT, format, values));
        terminal.out().flush();
    }

    private static double secondsSince(long start) {
        return (double) (System.nanoTime() - start) / 1e9;
    }
}
