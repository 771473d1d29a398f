package io.leaderboard.examples.replay.input;

import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Settles a cell that reads two ways, such as 01/02/2024, by the file's other cells: 25/03/2024 anywhere in it shows
 * that the day comes first. The file is searched only once such a cell turns up.
 *
 * @param <S> the ways of spelling
 * @param <T> what a cell means
 */
final class Convention<S extends Enum<S>, T> {
    private final Function<String, Map<S, T>> reader;
    private final Rows rows;
    private final List<Integer> columns;
    private @Nullable Set<S> fitting;

    Convention(Function<String, Map<S, T>> reader, Rows rows, List<Integer> columns) {
        this.reader = reader;
        this.rows = rows;
        this.columns = columns;
    }

    /** Returns the one meaning that a cell with these readings can have in this file. */
    Optional<T> settle(Map<S, T> readings) {
        if (readings.values().stream().distinct().count() == 1) {
            return readings.values().stream().findFirst();
        }
        if (fitting == null) {
            Set<S> left = EnumSet.copyOf(readings.keySet());
            rows.scan(row -> columns.stream()
                    .map(column -> reader.apply(row.cell(column)).keySet())
                    .filter(spellings -> !spellings.isEmpty())
                    .forEach(left::retainAll));
            fitting = left;
        }
        return fitting.size() == 1 ? fitting.stream().findFirst().map(readings::get) : Optional.empty();
    }

    /** Returns whether the search has found both spellings. */
    boolean isMixed() {
        return fitting != null && fitting.isEmpty();
    }
}
