package io.leaderboard.bench.scale;

import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** The highest rate that held and the lowest that did not. Either is missing if no step found one. */
record Limit(@Nullable Integer held, @Nullable Integer broke) {
    /** The p99 that a rate has to stay under. */
    static final int P99_MILLIS = 200;

    private static final int MAX_STEPS = 8;
    private static final double CLOSE_ENOUGH = 1.1;

    /** Doubles or halves the rate until the limit lies between two steps, then bisects. */
    static Limit search(int firstRate, IntPredicate holds) {
        Integer held = null;
        Integer broke = null;
        int rate = firstRate;
        for (int step = 0; step < MAX_STEPS && rate > 0; step++) {
            if (holds.test(rate)) {
                held = rate;
            } else {
                broke = rate;
            }
            if (held == null || broke == null) {
                rate = held == null ? rate / 2 : rate * 2;
            } else if (broke > held * CLOSE_ENOUGH) {
                rate = (held + broke) / 2;
            } else {
                break;
            }
        }
        return new Limit(held, broke);
    }
}
