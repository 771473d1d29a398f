package io.leaderboard;

import com.fasterxml.jackson.annotation.JsonValue;
import io.leaderboard.internal.value.Limits;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One to five exact decimal columns. Immutable. Scores are equal if their numbers are: 2 equals 2.0. */
public final class Score {
    private static final long[] NONE = {};

    // Nearly every score has one column, and so needs no array.
    private final long first;
    private final long[] others;
    private final int decimals;

    private Score(long[] unscaled, int decimals) {
        first = unscaled[0];
        others = unscaled.length == 1 ? NONE : Arrays.copyOfRange(unscaled, 1, unscaled.length);
        this.decimals = decimals;
    }

    /** Returns a score of whole numbers. */
    public static Score of(long... columns) {
        return ofUnscaled(0, columns);
    }

    /** Returns the score whose columns are {@code unscaled × 10^−decimals}: {@code ofUnscaled(2, 150)} is 1.50. */
    public static Score ofUnscaled(int decimals, long... unscaled) {
        Limits.checkRange("decimals", decimals, 0, Limits.MAX_DECIMALS);
        Limits.checkRange("the number of columns", unscaled.length, 1, Limits.MAX_COLUMNS);
        return new Score(unscaled, decimals);
    }

    /** Returns the number of columns. */
    public int columns() {
        return 1 + others.length;
    }

    /**
     * Returns the first column.
     *
     * @throws ArithmeticException if it has a fraction
     */
    public long longValue() {
        return longValue(0);
    }

    /**
     * Returns a column, counted from 0.
     *
     * @throws ArithmeticException if it has a fraction
     */
    public long longValue(int column) {
        if (decimals == 0) {
            return unscaled(column);
        }
        BigDecimal value = decimalValue(column);
        if (value.stripTrailingZeros().scale() > 0) {
            throw new ArithmeticException(value.toPlainString() + " has a fraction; use decimalValue()");
        }
        return value.longValueExact();
    }

    /** Returns the first column, with the board's number of decimals. */
    public BigDecimal decimalValue() {
        return decimalValue(0);
    }

    /** Returns a column, counted from 0, with the board's number of decimals. */
    public BigDecimal decimalValue(int column) {
        return BigDecimal.valueOf(unscaled(column), decimals);
    }

    private long unscaled(int column) {
        Limits.checkRange("column", column, 0, others.length);
        return column == 0 ? first : others[column - 1];
    }

    private List<BigDecimal> numbers() {
        return IntStream.range(0, columns())
                .mapToObj(column -> decimalValue(column).stripTrailingZeros())
                .toList();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Score that
                && (decimals == that.decimals
                        ? first == that.first && Arrays.equals(others, that.others)
                        : numbers().equals(that.numbers()));
    }

    @Override
    public int hashCode() {
        return numbers().hashCode();
    }

    /** Returns the columns in plain notation, such as {@code 4200} or {@code 91, 62, 96}. */
    @Override
    public String toString() {
        return IntStream.range(0, columns())
                .mapToObj(column -> decimalValue(column).toPlainString())
                .collect(Collectors.joining(", "));
    }

    // Text, because many JSON parsers round a number to a double.
    @JsonValue
    private List<String> json() {
        return IntStream.range(0, columns())
                .mapToObj(column -> decimalValue(column).toPlainString())
                .toList();
    }
}
