package io.leaderboard.archive.jdbc;

import io.leaderboard.archive.jdbc.Database.Name;
import io.leaderboard.archive.spi.ArchivedRow;
import io.leaderboard.archive.spi.Manifest;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The rows of all copies. */
record EntryTable(Database database) {
    // One statement with many rows is quick whatever the driver's settings for batches are.
    private static final int ROWS_PER_INSERT = 2_000;
    // ClickHouse makes a part of every insert, and merges them later.
    private static final int ROWS_PER_PART = 20_000;
    private static final int ROWS_PER_DELETE = 10_000;
    // Keeps a query with the longest ids under ClickHouse's default limit of 256 KiB.
    private static final int MEMBERS_PER_QUERY = 250;

    void insert(Manifest copy, Iterator<List<ArchivedRow>> batches) {
        int size = isClickHouse() ? ROWS_PER_PART : ROWS_PER_INSERT;
        List<ArchivedRow> pending = new ArrayList<>();
        batches.forEachRemaining(batch -> batch.forEach(row -> {
            pending.add(row);
            if (pending.size() == size) {
                insert(copy, pending);
                pending.clear();
            }
        }));
        if (!pending.isEmpty()) {
            insert(copy, pending);
        }
    }

    void delete(Manifest copy) {
        delete(database, "leaderboard_entries", copy);
    }

    /** Removes a copy's rows from a table that has them by ordinal. */
    static void delete(Database database, String table, Manifest copy) {
        if (database.dialect() == Dialect.CLICKHOUSE) {
            new ClickHouseDeletion(database, table, copy.id()).run();
            return;
        }
        for (long from = 0; from < copy.rows(); from += ROWS_PER_DELETE) {
            database.update(
                    "DELETE FROM " + table + " WHERE copy_id = ? AND ordinal >= ? AND ordinal < ?",
                    List.of(copy.id(), from, from + ROWS_PER_DELETE));
        }
    }

    List<ArchivedRow> range(Manifest copy, long first, int count) {
        return database.query(
                select(copy.columns()) + "copy_id = ? AND ordinal >= ? AND ordinal < ? ORDER BY ordinal",
                List.of(copy.id(), first, first + count),
                row -> read(row, copy.columns()));
    }

    Map<Long, List<ArchivedRow>> lookUp(List<Manifest> copies, List<String> members) {
        int columns = copies.get(0).columns();
        List<Long> ids = copies.stream().map(Manifest::id).toList();
        List<Name> names = members.stream().map(Name::new).toList();
        Database.RowMapper<Map.Entry<Long, ArchivedRow>> mapper = row -> Map.entry(row.getLong(1), read(row, columns));
        List<Map.Entry<Long, ArchivedRow>> found = new ArrayList<>();
        if (database.dialect() == Dialect.H2) {
            // H2 uses only the first column of an index for two IN lists.
            found.addAll(database.queryEach(
                    select(columns) + "copy_id = ? AND member_id = ?",
                    ids.stream()
                            .flatMap(id -> names.stream().map(name -> List.of(id, name)))
                            .toList(),
                    mapper));
        } else {
            for (int from = 0; from < names.size(); from += MEMBERS_PER_QUERY) {
                List<Name> some = names.subList(from, Math.min(names.size(), from + MEMBERS_PER_QUERY));
                found.addAll(database.query(
                        select(columns) + "copy_id IN " + Database.marks(ids.size()) + " AND member_id IN "
                                + Database.marks(some.size()),
                        Stream.concat(ids.stream(), some.stream()).toList(),
                        mapper));
            }
        }
        return found.stream()
                .collect(Collectors.groupingBy(
                        Map.Entry::getKey, Collectors.mapping(Map.Entry::getValue, Collectors.toList())));
    }

    private void insert(Manifest copy, List<ArchivedRow> rows) {
        insert(
                database,
                "leaderboard_entries (" + columns(copy.columns()),
                copy,
                rows.stream().map(row -> values(copy, row)).toList());
    }

    /** Inserts rows, which it may change. {@code target} is a table, an opening bracket and the rows' columns. */
    static void insert(Database database, String target, Manifest copy, List<List<Object>> values) {
        String into = "INSERT INTO " + target;
        int width = values.get(0).size();
        if (database.dialect() == Dialect.CLICKHOUSE) {
            LocalDate start = LocalDate.ofInstant(Instant.ofEpochMilli(copy.startMillis()), ZoneOffset.UTC);
            values.forEach(row -> row.add(start.getYear() * 100 + start.getMonthValue()));
            database.batch(into + ", start_month) VALUES " + Database.marks(width + 1), values);
        } else if (database.dialect() == Dialect.H2) {
            // H2 is slow to parse a long statement.
            database.batch(into + ") VALUES " + Database.marks(width), values);
        } else {
            database.update(
                    into + ") VALUES " + String.join(",", Collections.nCopies(values.size(), Database.marks(width))),
                    values.stream().flatMap(List::stream).toList());
        }
    }

    private static List<Object> values(Manifest copy, ArchivedRow row) {
        List<Object> values =
                new ArrayList<>(List.of(copy.id(), row.ordinal(), row.rank(), new Name(row.member()), row.nanos()));
        Arrays.stream(row.score()).forEach(values::add);
        return values;
    }

    private ArchivedRow read(ResultSet row, int columns) throws SQLException {
        long[] score = new long[columns];
        for (int column = 0; column < columns; column++) {
            score[column] = row.getLong(6 + column);
        }
        return new ArchivedRow(row.getLong(2), row.getLong(3), database.name(row, 4), score, row.getLong(5));
    }

    private static String select(int scores) {
        return "SELECT " + columns(scores) + " FROM leaderboard_entries WHERE ";
    }

    private static String columns(int scores) {
        return IntStream.rangeClosed(1, scores)
                .mapToObj(column -> ", score" + column)
                .collect(Collectors.joining("", "copy_id, ordinal, member_rank, member_id, achieved_nanos", ""));
    }

    private boolean isClickHouse() {
        return database.dialect() == Dialect.CLICKHOUSE;
    }
}
