package io.leaderboard.internal.maintenance.copy;

import io.leaderboard.internal.spi.TableRow;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Gathers a table's rows into items of a bounded size. */
final class RowBuffer {
    private static final int MAX_ROWS = 1_000;
    private static final int MAX_STEPS = 20_000;

    private final String table;
    private final boolean isFinal;
    private final Consumer<Item> sink;
    private final List<TableRow> rows = new ArrayList<>();
    private int steps;

    RowBuffer(String table, boolean isFinal, Consumer<Item> sink) {
        this.table = table;
        this.isFinal = isFinal;
        this.sink = sink;
    }

    void add(TableRow row) {
        rows.add(row);
        steps += row.steps().size();
        if (rows.size() == MAX_ROWS || steps >= MAX_STEPS) {
            flush();
        }
    }

    void flush() {
        if (!rows.isEmpty()) {
            sink.accept(new Item.Rows(table, isFinal, List.copyOf(rows)));
            rows.clear();
            steps = 0;
        }
    }
}
