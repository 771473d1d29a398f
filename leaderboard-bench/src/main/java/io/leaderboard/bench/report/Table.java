package io.leaderboard.bench.report;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A Markdown table, padded so that it reads on a terminal too. */
public final class Table {
    private static final String RIGHT = ">";

    private final List<String> headings;
    private final List<List<String>> rows = new ArrayList<>();

    /** Starts a table. A heading that begins with {@code >} aligns its column to the right. */
    public Table(String... headings) {
        this.headings = List.of(headings);
        rows.add(this.headings.stream()
                .map(heading -> heading.startsWith(RIGHT) ? heading.substring(1) : heading)
                .toList());
    }

    /** Writes a figure with three significant digits. */
    public static String number(double value) {
        if (!Double.isFinite(value)) {
            return "-";
        }
        BigDecimal rounded = BigDecimal.valueOf(value).round(new MathContext(3)).stripTrailingZeros();
        int decimals = Math.max(0, Math.min(4, rounded.scale()));
        return String.format(Locale.ROOT, "%,." + decimals + "f", rounded);
    }

    /** Writes a count in full. */
    public static String count(long value) {
        return String.format(Locale.ROOT, "%,d", value);
    }

    /** Adds a row. */
    public void add(String... cells) {
        rows.add(List.of(cells));
    }

    /** Returns the table followed by an empty line, or nothing if it has no rows. */
    @Override
    public String toString() {
        if (rows.size() == 1) {
            return "";
        }
        List<String> lines = new ArrayList<>(rows.stream().map(this::line).toList());
        lines.add(
                1,
                line(IntStream.range(0, headings.size())
                        .mapToObj(column -> "-".repeat(width(column) - 1) + (isRight(column) ? ":" : "-"))
                        .toList()));
        return String.join("\n", lines) + "\n\n";
    }

    private String line(List<String> cells) {
        return IntStream.range(0, headings.size())
                .mapToObj(column ->
                        ("%" + (isRight(column) ? "" : "-") + width(column) + "s").formatted(cells.get(column)))
                .collect(Collectors.joining(" | ", "| ", " |"));
    }

    private int width(int column) {
        return rows.stream().mapToInt(row -> row.get(column).length()).reduce(4, Math::max);
    }

    private boolean isRight(int column) {
        return headings.get(column).startsWith(RIGHT);
    }
}
