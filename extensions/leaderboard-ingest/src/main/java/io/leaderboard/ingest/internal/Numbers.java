package io.leaderboard.ingest.internal;

import static java.util.Objects.requireNonNull;

import io.leaderboard.internal.value.Limits;
import java.math.BigDecimal;

/** Keeps numbers like 1e999999999, which would take the whole heap to round, out of the arithmetic. */
public final class Numbers {
    private static final int MAX_DIGITS = 40;

    private Numbers() {}

    public static BigDecimal check(String what, BigDecimal number) {
        if (requireNonNull(number, what).scale() > MAX_DIGITS
                || (long) number.precision() - number.scale() > MAX_DIGITS) {
            throw tooLong(what, number.toString());
        }
        return number;
    }

    /** Looks at the length first, since converting a million digits takes many seconds. */
    static BigDecimal parse(String what, String digits) {
        if (digits.length() > "-.".length() + 2 * MAX_DIGITS) {
            throw tooLong(what, digits);
        }
        return check(what, new BigDecimal(digits));
    }

    private static IllegalArgumentException tooLong(String what, String number) {
        return new IllegalArgumentException(what + " must have at most " + MAX_DIGITS
                + " digits on either side of the point, but is " + Limits.quote(number));
    }
}
