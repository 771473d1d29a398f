package io.leaderboard.cli.output;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Prints rows in aligned columns. */
public final class Table<T> {
    private record Column<T>(String title, boolean alignRight, Function<T, String> cell) {}

    private final List<Column<T>> columns = new ArrayList<>();

    /** Adds a column that is aligned to the left. */
    public Table<T> text(String title, Function<T, String> cell) {
        columns.add(new Column<>(title, false, cell));
        return this;
    }

    /** Adds a column that is aligned to the right. */
    public Table<T> number(String title, Function<T, Object> cell) {
        columns.add(new Column<>(title, true, cell.andThen(Object::toString)));
        return this;
    }

    /** Reads the rows twice, to measure and to print, so that any number of them fits in memory. */
    public void print(Terminal terminal, Supplier<Stream<T>> rows) throws IOException {
        List<String> titles = columns.stream().map(Column::title).toList();
        int[] widths = titles.stream().mapToInt(Text::width).toArray();
        rows.get().map(this::cells).forEach(cells -> {
            for (int column = 0; column < widths.length; column++) {
                widths[column] = Math.max(widths[column], Text.width(cells.get(column)));
            }
        });
        terminal.print(line(titles, widths));
        for (Iterator<T> each = rows.get().iterator(); each.hasNext(); ) {
            terminal.print(line(cells(each.next()), widths));
        }
    }

    private List<String> cells(T row) {
        return columns.stream()
                .map(column -> Text.printable(column.cell().apply(row)))
                .toList();
    }

    private String line(List<String> cells, int[] widths) {
        StringBuilder line = new StringBuilder();
        for (int column = 0; column < widths.length; column++) {
            String cell = cells.get(column);
            String padding = " ".repeat(Math.max(0, widths[column] - Text.width(cell)));
            line.append(columns.get(column).alignRight() ? padding + cell : cell + padding)
                    .append("  ");
        }
        return line.toString().stripTrailing();
    }
}
