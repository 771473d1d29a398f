package io.leaderboard.internal.model;

import java.io.Serializable;
import java.math.BigDecimal;
import java.util.AbstractList;
import java.util.Arrays;
import java.util.RandomAccess;
import org.jspecify.annotations.Nullable;

/** A submission's values that were given as longs, so that a write need not turn them into decimals and back. */
public final class WholeNumbers extends AbstractList<BigDecimal> implements RandomAccess, Serializable {
    private static final long serialVersionUID = 1;

    private final long first;

    /** Null for the usual single value. */
    private final long @Nullable [] all;

    public WholeNumbers(long[] values) {
        first = values.length == 1 ? values[0] : 0;
        all = values.length == 1 ? null : values.clone();
    }

    @Override
    public BigDecimal get(int index) {
        return BigDecimal.valueOf(values()[index]);
    }

    @Override
    public int size() {
        return all == null ? 1 : all.length;
    }

    /** Returns the values times ten to the power of {@code decimals}, or null if one does not fit a long. */
    public long @Nullable [] unscaled(int decimals) {
        long[] scaled = values();
        try {
            for (int power = 0; power < decimals; power++) {
                Arrays.setAll(scaled, column -> Math.multiplyExact(scaled[column], 10));
            }
        } catch (ArithmeticException tooLarge) {
            return null;
        }
        return scaled;
    }

    private long[] values() {
        return all == null ? new long[] {first} : all.clone();
    }
}
