package io.leaderboard.internal.model;

import java.time.Duration;

/**
 * Points that lose half their worth in each half-life.
 *
 * <p>A sum is stored as what it would have been worth at the epoch, so it never has to be rewritten and the order stays as
 * time passes. That number is far beyond a double's range. It is kept as two columns: a biased binary exponent and a mantissa
 * of 52 bits, both with the sum's sign. They sort as the sums do. {@code decay.lua} adds them in the same way.
 */
public record Decay(Duration halfLife) {
    private static final int MANTISSA_BITS = 52;
    private static final long EXPONENT_BIAS = 1L << 40;

    /** Scaling a double by more than this many bits gives zero or infinity. */
    private static final int WIDEST_SHIFT = 1_200;

    /** Returns the stored form of unscaled points that were scored at a time. */
    public long[] stored(double points, long nanos) {
        return normalized(
                points * Math.pow(2, fraction(nanos)), EXPONENT_BIAS + Math.floorDiv(nanos, halfLife.toNanos()));
    }

    /** Returns what a stored sum is worth at a time, rounded. Past the range of a long, it is the nearest end of that. */
    public long worth(long[] stored, long nanos) {
        long exponent = Math.abs(stored[0]) - EXPONENT_BIAS - MANTISSA_BITS - Math.floorDiv(nanos, halfLife.toNanos());
        return Math.round(shifted((double) stored[1] / Math.pow(2, fraction(nanos)), exponent));
    }

    public static long[] add(long[] a, long[] b) {
        long top = Math.max(Math.abs(a[0]), Math.abs(b[0]));
        double sum = shifted((double) a[1], Math.abs(a[0]) - top) + shifted((double) b[1], Math.abs(b[0]) - top);
        return normalized(sum, top - MANTISSA_BITS);
    }

    /** Returns the columns of value × 2 ^ exponent. */
    private static long[] normalized(double value, long exponent) {
        if (value == 0) {
            return new long[2];
        }
        int own = Math.getExponent(value) + 1;
        long sign = value < 0 ? -1 : 1;
        return new long[] {sign * (exponent + own), (long) Math.scalb(value, MANTISSA_BITS - own)};
    }

    private static double shifted(double value, long bits) {
        return Math.scalb(value, (int) Math.max(-WIDEST_SHIFT, Math.min(WIDEST_SHIFT, bits)));
    }

    private double fraction(long nanos) {
        return (double) Math.floorMod(nanos, halfLife.toNanos()) / (double) halfLife.toNanos();
    }
}
