package io.leaderboard.internal.model;

import java.math.BigInteger;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The arithmetic of unscaled scores, which have one long for each column. */
public final class Scores {
    private Scores() {}

    /** Returns the sum, or null if a column overflows. */
    public static long @Nullable [] sum(long[] a, long[] b) {
        long[] total = a.clone();
        return addTo(total, b, 1) ? total : null;
    }

    /** Adds in place, or subtracts if {@code sign} is -1. Returns false, and changes nothing, if a column overflows. */
    public static boolean addTo(long[] total, long[] more, int sign) {
        for (int column = 0; column < total.length; column++) {
            long result = total[column] + sign * more[column];
            if (Long.compare(result, total[column]) != sign * Long.signum(more[column])) {
                return false;
            }
        }
        for (int column = 0; column < total.length; column++) {
            total[column] += sign * more[column];
        }
        return true;
    }

    public static boolean isZero(long[] score) {
        for (long value : score) {
            if (value != 0) {
                return false;
            }
        }
        return true;
    }

    public static boolean haveSameSigns(long[] a, long[] b) {
        for (int column = 0; column < a.length; column++) {
            if (Long.signum(a[column]) != Long.signum(b[column])) {
                return false;
            }
        }
        return true;
    }

    /** Adds many scores. A column that overflows gets the highest or the lowest value. */
    public static long[] cappedTotal(int columns, List<long[]> added) {
        long[] total = new long[columns];
        for (int column = 0; column < total.length; column++) {
            BigInteger sum = BigInteger.ZERO;
            for (long[] score : added) {
                sum = sum.add(BigInteger.valueOf(score[column]));
            }
            total[column] = sum.max(BigInteger.valueOf(Long.MIN_VALUE))
                    .min(BigInteger.valueOf(Long.MAX_VALUE))
                    .longValue();
        }
        return total;
    }

    /** Returns whether a column of a {@link #cappedTotal} may stand for a sum that has overflowed. */
    public static boolean isCapped(long column) {
        return column == Long.MAX_VALUE || column == Long.MIN_VALUE;
    }

    /** Adds and subtracts many scores. Returns null if the result overflows, but lets partial sums overflow. */
    public static long @Nullable [] total(int columns, List<long[]> added, List<long[]> subtracted) {
        long[] total = new long[columns];
        for (int column = 0; column < total.length; column++) {
            BigInteger sum = BigInteger.ZERO;
            for (long[] score : added) {
                sum = sum.add(BigInteger.valueOf(score[column]));
            }
            for (long[] score : subtracted) {
                sum = sum.subtract(BigInteger.valueOf(score[column]));
            }
            if (sum.bitLength() >= Long.SIZE) {
                return null;
            }
            total[column] = sum.longValue();
        }
        return total;
    }
}
