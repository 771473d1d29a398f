package io.leaderboard.archive.jdbc;

import io.leaderboard.archive.jdbc.Database.Name;
import io.leaderboard.archive.spi.Manifest;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The metadata of all copies. It has a table of its own, so that adding it does not rewrite the entries. */
record MetadataTable(Database database) {
    static final String NAME = "leaderboard_metadata";

    // Keeps a statement with the longest texts under the 4 MB that MySQL may allow.
    private static final int ROWS_PER_INSERT = 500;

    void insert(Manifest copy, Iterator<List<String>> batches) {
        List<List<Object>> pending = new ArrayList<>();
        int size = database.dialect() == Dialect.CLICKHOUSE ? 10 * ROWS_PER_INSERT : ROWS_PER_INSERT;
        long ordinal = 0;
        while (batches.hasNext()) {
            for (String text : batches.next()) {
                if (!text.isEmpty()) {
                    pending.add(new ArrayList<>(List.of(copy.id(), ordinal, new Name(text))));
                }
                ordinal++;
                if (pending.size() == size) {
                    flush(copy, pending);
                }
            }
        }
        if (!pending.isEmpty()) {
            flush(copy, pending);
        }
    }

    Map<Long, String> find(Manifest copy, List<Long> ordinals) {
        return database
                .query(
                        "SELECT ordinal, metadata FROM " + NAME
                                + " WHERE copy_id = ? AND ordinal >= ? AND ordinal <= ? AND ordinal IN "
                                + Database.marks(ordinals.size()),
                        Stream.concat(
                                        Stream.of(copy.id(), Collections.min(ordinals), Collections.max(ordinals)),
                                        ordinals.stream())
                                .toList(),
                        row -> Map.entry(row.getLong(1), database.name(row, 2)))
                .stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue, (one, repeated) -> one));
    }

    void delete(Manifest copy) {
        EntryTable.delete(database, NAME, copy);
    }

    private void flush(Manifest copy, List<List<Object>> pending) {
        EntryTable.insert(database, NAME + " (copy_id, ordinal, metadata", copy, pending);
        pending.clear();
    }
}
