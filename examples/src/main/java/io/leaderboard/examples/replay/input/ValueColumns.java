package io.leaderboard.examples.replay.input;

import io.leaderboard.cli.output.Text;
import io.leaderboard.examples.replay.input.Numbers.Mark;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Reads the values of a row, without rounding. */
final class ValueColumns {
    private final Header header;
    private final int decimals;
    private final Set<Integer> withDurations = new HashSet<>();
    private final Convention<Mark, BigDecimal> marks;

    ValueColumns(Path file, Header header, int decimals) {
        this.header = header;
        this.decimals = decimals;
        this.marks = new Convention<>(Mark.class, ValueColumns::readingsOfAny, file, header.chosen(), header.values());
    }

    BigDecimal[] read(Row row) throws IOException {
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

    BigDecimal read(Row row, int column) throws IOException {
        String text = row.cell(column);
        if (text.isEmpty()) {
            throw row.error("the column " + Text.quote(header.titles().get(column)) + " is empty for "
                    + Text.quote(row.cell(header.member())) + "; fill it in or delete the row");
        }
        Optional<BigDecimal> seconds = Durations.parse(text);
        if (seconds.isPresent()) {
            withDurations.add(column);
            return seconds.get();
        }
        Map<Mark, BigDecimal> readings = Numbers.readings(text);
        if (readings.isEmpty()) {
            throw row.error(describe(row, column) + " is not a number; write it like 1200, -3.5 or 1:42.037");
        }
        Optional<BigDecimal> settled = marks.settle(readings);
        if (settled.isPresent()) {
            return settled.get();
        }
        boolean mixed = marks.fitting().isEmpty();
        // Between commas a point is the usual decimal mark, and asking for three decimals confirms it.
        boolean plainCsv = !mixed && header.separator() == ',' && text.contains(".");
        if (plainCsv && decimals >= 3) {
            return new BigDecimal(text.replace('−', '-'));
        }
        String meanings =
                readings.values().stream().map(BigDecimal::toPlainString).collect(Collectors.joining(" or "));
        String fix = mixed
                ? "the file uses both decimal marks, so keep to one"
                : "write thousands without a separator, or "
                        + (plainCsv ? "pass --decimals 3" : "a fraction as " + text + "0");
        throw row.error(describe(row, column) + " could be " + meanings + "; " + fix);
    }

    /** A duration's fraction also shows the file's decimal mark. */
    private static Map<Mark, BigDecimal> readingsOfAny(String text) {
        return Numbers.readings(Durations.parse(text).isPresent() ? text.replaceFirst(".*:\\d\\d", "0") : text);
    }

    private String describe(Row row, int column) {
        return Text.quote(row.cell(column)) + " in the column "
                + Text.quote(header.titles().get(column));
    }
}
