package io.leaderboard.ingest.internal;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;

/** Keeps numbers like 1e999999999, which would take the whole heap to round, out of the arithmetic. */
public final class Numbers {
    private static final int MAX_DIGITS = 40;

    private Numbers() {}

    public static BigDecimal check(String what, BigDecimal number) {
        if (requireNonNull(number, what).scale() > MAX_DIGITS
                || (long) number.precision() - number.scale() > MAX_DIGITS) {
            throw new IllegalArgumentException(what + " must have at most " + MAX_DIGITS
                    + " digits on either side of the point, but is " + number);
        }
        return number;
    }
}
