package io.leaderboard.internal.engine.read;

import io.leaderboard.internal.model.Decay;
import io.leaderboard.internal.model.Position;
import io.leaderboard.internal.value.Limits;
import java.math.BigDecimal;
import java.math.RoundingMode;

/** A range of unscaled values of the first column, with both ends included. It is empty if {@code min > max}. */
public record ScoreRange(long min, long max) {
    /** Narrows the bounds to what a board with these decimals can hold. */
    static ScoreRange of(BigDecimal min, BigDecimal max, int decimals) {
        if (min.compareTo(max) > 0) {
            throw new IllegalArgumentException(
                    "min must not be above max, but min is " + Limits.quote(min) + " and max is " + Limits.quote(max));
        }
        BigDecimal lowest = BigDecimal.valueOf(Long.MIN_VALUE, decimals);
        BigDecimal highest = BigDecimal.valueOf(Long.MAX_VALUE, decimals);
        if (min.compareTo(highest) > 0 || max.compareTo(lowest) < 0) {
            return new ScoreRange(1, 0);
        }
        return new ScoreRange(
                unscale(min.max(lowest), decimals, RoundingMode.CEILING),
                unscale(max.min(highest), decimals, RoundingMode.FLOOR));
    }

    private static long unscale(BigDecimal value, int decimals, RoundingMode rounding) {
        // Rescaling 1e-999999999 would fill the heap, so a tiny value is replaced by one that rounds the same way.
        boolean tiny = value.abs().compareTo(BigDecimal.valueOf(1, decimals)) < 0;
        BigDecimal bounded = tiny ? BigDecimal.valueOf(value.signum(), decimals + 1) : value;
        return bounded.setScale(decimals, rounding).unscaledValue().longValueExact();
    }

    Position start(Format format) {
        return format.codec().startOf(bound(format, format.codec().highestFirst(0)));
    }

    Position end(Format format) {
        return format.codec().endOf(bound(format, !format.codec().highestFirst(0)));
    }

    /** A decaying score is in the range if it rounds into it. */
    private long[] bound(Format format, boolean upper) {
        long bound = upper ? max : min;
        Decay decay = format.decay();
        if (decay == null) {
            return new long[] {bound};
        }
        boolean open = bound == (upper ? Long.MAX_VALUE : Long.MIN_VALUE);
        return open
                ? new long[] {bound, bound}
                : decay.stored(
                        upper ? Math.nextDown(Math.nextDown((double) bound + 0.5)) : (double) bound - 0.5,
                        format.nanos());
    }

    boolean contains(Format format, Position position) {
        long value = format.score(position)[0];
        return value >= min && value <= max;
    }

    /** Returns whether some of the range is not ahead of an edge. */
    boolean reaches(Position edge, Format format) {
        return min <= max && format.codec().compare(end(format), edge) > 0;
    }
}
