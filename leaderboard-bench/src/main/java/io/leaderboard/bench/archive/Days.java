package io.leaderboard.bench.archive;

import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardBuilder;
import io.leaderboard.Reset;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.Random;
import java.util.function.LongConsumer;

/** Generated daily rankings, in which every member's place follows from the day by a formula. */
record Days(int members) {
    static final Instant FIRST = Instant.parse("2025-06-01T12:00:00Z");

    // A prime above any number of members, so multiplying by it shuffles them.
    private static final long SHUFFLE = 1_000_000_007;
    private static final long DAILY_SHIFT = 7_919;

    static Instant at(int day) {
        return FIRST.plus(Duration.ofDays(day));
    }

    static LeaderboardBuilder builder(String name, int today) {
        return Leaderboard.builder(name)
                .resets(Reset.daily(ZoneOffset.UTC))
                .clock(Clock.fixed(at(today), ZoneOffset.UTC))
                .manualHousekeeping();
    }

    String member(int day, long ordinal) {
        return "player-" + (ordinal * SHUFFLE + day * DAILY_SHIFT) % members;
    }

    /** As {@link #member}, in SQL. */
    String memberSql(int day, String ordinal) {
        return "CONCAT('player-', (%s * %s + %s) %% %s)".formatted(ordinal, SHUFFLE, day * DAILY_SHIFT, members);
    }

    long score(long ordinal) {
        return 3 * (members - ordinal);
    }

    /** Returns the times of some calls in milliseconds, sorted, after as many to warm up. Each is given a place. */
    double[] time(int calls, LongConsumer call) {
        Random random = new Random(1);
        double[] millis = new double[calls];
        for (int i = -calls; i < calls; i++) {
            long ordinal = random.nextInt(members);
            long start = System.nanoTime();
            call.accept(ordinal);
            millis[Math.max(0, i)] = (System.nanoTime() - start) / 1e6;
        }
        Arrays.sort(millis);
        return millis;
    }

    static void check(boolean holds, String what) {
        if (!holds) {
            throw new IllegalStateException("the archive gave a wrong " + what);
        }
    }
}
