package io.leaderboard.bench.data;

import io.leaderboard.Leaderboard;
import io.leaderboard.Outcome;
import io.leaderboard.Submission;
import io.leaderboard.SubmitResult;
import io.leaderboard.testkit.Threads;
import java.time.Instant;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** The data set: a member's id, score and time follow from its index, so every process knows them. */
public final class Members {
    /** How many members the ids have digits for. */
    public static final int MAX = 100_000_000;

    private static final int SCORES = 100_000;
    private static final int MAX_POINTS = 100;
    private static final Instant LATEST = Instant.parse("2025-01-01T00:00:00Z");
    private static final int BATCH = 2_000;
    private static final int STRETCH = 1_000_000;
    private static final int FILLING_THREADS = 3;

    private Members() {}

    /** Returns an id of 13 bytes, such as {@code user:00000042}. */
    public static String id(int index) {
        return "user:" + Integer.toString(MAX + index).substring(1);
    }

    /** Returns a member's first score. */
    public static long score(int index) {
        return 1L + new SplittableRandom(index).nextInt(SCORES);
    }

    /** Returns what one write adds. */
    public static long points(SplittableRandom random) {
        return 1L + random.nextInt(MAX_POINTS);
    }

    /** Returns a time that is earlier for a higher id, so that ties fall as they do in a plain sorted set. */
    public static Instant time(int index) {
        return LATEST.minusSeconds(index);
    }

    /** Hands the indexes from {@code from} up to {@code to} to a loader, in batches on a few threads. */
    public static void inBatches(int from, int to, Consumer<IntStream> loader) {
        // In stretches, because the threads are given a few minutes at most.
        for (int start = from; start < to; start += STRETCH) {
            AtomicInteger next = new AtomicInteger(start);
            int end = Math.min(to, start + STRETCH);
            Threads.run(FILLING_THREADS, thread -> {
                for (int first = next.getAndAdd(BATCH); first < end; first = next.getAndAdd(BATCH)) {
                    loader.accept(IntStream.range(first, Math.min(end, first + BATCH)));
                }
            });
        }
    }

    /** Adds the members from {@code from} up to {@code to} to a board. */
    public static void fill(Leaderboard board, int from, int to) {
        inBatches(from, to, indexes -> {
            List<Submission> batch = indexes.mapToObj(
                            index -> Submission.of(id(index), score(index)).at(time(index)))
                    .toList();
            board.submitAll(batch).forEach(Members::applied);
        });
    }

    /** Fails unless a write was applied: a refusal would pass for a fast write. */
    public static SubmitResult applied(SubmitResult result) {
        if (result.outcome() != Outcome.APPLIED) {
            throw new IllegalStateException(
                    "a write was not applied: " + result, result.failure().orElse(null));
        }
        return result;
    }
}
