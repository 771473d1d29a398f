package io.leaderboard.bench.calls;

import io.leaderboard.Aggregation;
import io.leaderboard.LeaderboardBuilder;
import io.leaderboard.Reset;
import io.leaderboard.Submission;
import io.leaderboard.bench.data.Members;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.SplittableRandom;

/** The settings of a board, and what is written to it. */
enum Variant {
    SUM,
    BEST,
    VIEWS,
    TOP,
    METADATA,
    ATTEMPTS,
    LOG;

    private static final int BEST_OFFERS = 100_000;

    LeaderboardBuilder configure(LeaderboardBuilder builder, int size) {
        return switch (this) {
            case SUM -> builder;
            case BEST -> builder.aggregation(Aggregation.BEST);
            case VIEWS -> builder.resets(Reset.daily(ZoneOffset.UTC), Reset.weekly(ZoneOffset.UTC), Reset.never());
            case TOP -> builder.exactTop(size / 100);
            case LOG -> builder.keepSubmissions(Duration.ofDays(30));
            case METADATA -> builder.keepMetadata();
            case ATTEMPTS -> builder.maxAttempts(1_000_000, Reset.daily(ZoneOffset.UTC));
        };
    }

    long anyValue(SplittableRandom random) {
        return this == BEST ? 1L + random.nextInt(BEST_OFFERS) : Members.points(random);
    }

    long combine(long score, long value) {
        return this == BEST ? Math.max(score, value) : score + value;
    }

    Submission submission(String member, long value) {
        Submission submission = Submission.of(member, value);
        return this == METADATA ? submission.metadata("{\"level\":" + value + "}") : submission;
    }
}
