package io.leaderboard.testkit;

import io.leaderboard.Submission;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** How the scores of a large board are spread. */
public enum Spread {
    UNIFORM,
    LONG_TAILED,
    /** Everyone has one score and one time, so only ids tell members apart. */
    ALL_TIED;

    private static final Instant TIME = Instant.parse("2025-06-01T00:00:00Z");

    /** Returns one submission for each of m0, m1 and so on. Scores stay where {@code PACKED} is exact. */
    public List<Submission> submissions(int members, Random random) {
        return IntStream.range(0, members)
                .mapToObj(i -> Submission.of("m" + i, score(random))
                        .at(TIME.plusMillis(this == ALL_TIED ? 0 : random.nextInt(1_000))))
                .toList();
    }

    private long score(Random random) {
        return switch (this) {
            case UNIFORM -> 1 + random.nextInt(890);
            case LONG_TAILED -> (long) Math.min(890, 1 / (1 - random.nextDouble()));
            case ALL_TIED -> 7;
        };
    }
}
