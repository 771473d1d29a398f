package io.leaderboard.examples.replay.input;

import io.leaderboard.cli.output.Text;
import io.leaderboard.examples.replay.input.Numbers.Mark;
import java.math.BigDecimal;
import java.text.DecimalFormatSymbols;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads the values of a row, without rounding. */
final class ValueColumns {
    private final Header header;
    private final int decimals;
    private final Set<Integer> withDurations = new HashSet<>();
    private final Convention<Mark, BigDecimal> marks;
    private final @Nullable Mark givenMark;

    ValueColumns(Rows rows, int decimals, @Nullable Locale locale) {
        this.header = rows.header();
        this.decimals = decimals;
        this.marks = new Convention<>(ValueColumns::readingsOfAny, rows, header.values());
        this.givenMark = locale == null ? null : markOf(locale);
    }

    BigDecimal[] read(Row row) {
        BigDecimal[] values = new BigDecimal[header.values().size()];
        for (int index = 0; index < values.length; index++) {
            int column = header.values().get(index);
            values[index] = read(row, column);
            int needed = values[index].stripTrailingZeros().scale();
            if (needed > decimals) {
                throw row.error(describe(row, column) + " has " + Text.count(needed, "decimal")
                        + " but the board keeps " + decimals + "; pass --decimals " + needed);
            }
        }
        return values;
    }

    /** Returns whether a value, counted from 0, has been a duration in any row so far. */
    boolean hasDurations(int index) {
        return withDurations.contains(header.values().get(index));
    }

    BigDecimal read(Row row, int column) {
        String text = row.cell(column);
        if (text.isEmpty()) {
            throw new BadRow("the column " + Text.quote(header.titles().get(column)) + " is empty for "
                    + Text.quote(row.cell(header.member())));
        }
        Optional<BigDecimal> seconds = Durations.parse(text);
        if (seconds.isPresent()) {
            withDurations.add(column);
            return seconds.get();
        }
        Map<Mark, BigDecimal> readings = Numbers.readings(text);
        if (readings.isEmpty()) {
            throw new BadRow(describe(row, column) + " is not a number; write it like 1200, -3.5 or 1:42.037");
        }
        if (givenMark != null) {
            return Optional.ofNullable(readings.get(givenMark))
                    .orElseThrow(
                            () -> row.error(describe(row, column) + " does not fit --locale, whose decimal mark is a "
                                    + (givenMark == Mark.POINT ? "point" : "comma")));
        }
        // Between commas a point is the usual decimal mark, and asking for three decimals confirms it.
        boolean plainCsv = header.separator() == ',' && text.contains(".") && decimals >= 3;
        return marks.settle(readings)
                .or(() -> Optional.ofNullable(plainCsv && !marks.isMixed() ? readings.get(Mark.POINT) : null))
                .orElseThrow(() -> row.error(describe(row, column) + " could be "
                        + readings.values().stream()
                                .map(BigDecimal::toPlainString)
                                .collect(Collectors.joining(" or "))
                        + (marks.isMixed()
                                ? "; the file uses both decimal marks, so keep to one"
                                : "; pass --locale en for the first, or --locale de for the second")));
    }

    /** A duration's fraction also shows the file's decimal mark. */
    private static Map<Mark, BigDecimal> readingsOfAny(String text) {
        return Numbers.readings(Durations.parse(text).isPresent() ? text.replaceFirst(".*:\\d\\d", "0") : text);
    }

    /** A locale with digits of its own has another mark for 0 to 9. */
    private static Mark markOf(Locale locale) {
        Locale latin = Locale.forLanguageTag(locale.toLanguageTag() + "-u-nu-latn");
        return DecimalFormatSymbols.getInstance(latin).getDecimalSeparator() == ',' ? Mark.COMMA : Mark.POINT;
    }

    private String describe(Row row, int column) {
        return Text.quote(row.cell(column)) + " in the column "
                + Text.quote(header.titles().get(column));
    }
}
