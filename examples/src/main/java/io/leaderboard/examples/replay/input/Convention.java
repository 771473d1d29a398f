package io.leaderboard.examples.replay.input;

import java.io.IOException;
import java.nio.file.Path;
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
    private final Class<S> spellings;
    private final Function<String, Map<S, T>> reader;
    private final Path file;
    private final ColumnNames names;
    private final List<Integer> columns;
    private @Nullable Set<S> fitting;

    Convention(
            Class<S> spellings,
            Function<String, Map<S, T>> reader,
            Path file,
            ColumnNames names,
            List<Integer> columns) {
        this.names = names;
        this.spellings = spellings;
        this.reader = reader;
        this.file = file;
        this.columns = columns;
    }

    /** Returns the one meaning that a cell with these readings can have in this file. */
    Optional<T> settle(Map<S, T> readings) throws IOException {
        if (readings.values().stream().distinct().count() <= 1) {
            return readings.values().stream().findFirst();
        }
        Set<S> candidates = fitting();
        return candidates.size() == 1
                ? Optional.ofNullable(readings.get(candidates.iterator().next()))
                : Optional.empty();
    }

    /** Returns the spellings that every readable cell fits: all if the file gives no sign, none if it mixes them. */
    Set<S> fitting() throws IOException {
        if (fitting == null) {
            Set<S> left = EnumSet.allOf(spellings);
            try (Rows rows = new Rows(file, names)) {
                for (Row row = rows.next(); row != null; row = rows.next()) {
                    for (int column : columns) {
                        Map<S, T> readings = reader.apply(row.cell(column));
                        if (!readings.isEmpty()) {
                            left.retainAll(readings.keySet());
                        }
                    }
                }
            }
            fitting = left;
        }
        return fitting;
    }
}
