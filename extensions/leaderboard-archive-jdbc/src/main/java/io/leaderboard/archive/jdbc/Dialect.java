package io.leaderboard.archive.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.leaderboard.archive.ArchiveException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The databases, and the schema that ships for each. */
enum Dialect {
    MYSQL,
    POSTGRESQL,
    H2,
    CLICKHOUSE;

    private static final List<String> MIGRATIONS =
            List.of("V1__leaderboard_archive.sql", "V2__leaderboard_metadata.sql");

    static Dialect of(String product) {
        return switch (product) {
            case "MySQL", "MariaDB" -> MYSQL;
            case "PostgreSQL" -> POSTGRESQL;
            case "H2" -> H2;
            case "ClickHouse" -> CLICKHOUSE;
            default ->
                throw new ArchiveException(
                        "the database must be MySQL, MariaDB, PostgreSQL, H2 or ClickHouse, but is " + product);
        };
    }

    List<String> schema() {
        return MIGRATIONS.stream()
                .flatMap(migration -> statements(migration).stream())
                .toList();
    }

    private List<String> statements(String migration) {
        try (InputStream file =
                requireNonNull(Dialect.class.getResourceAsStream(name().toLowerCase(Locale.ROOT) + "/" + migration))) {
            return Stream.of(new String(file.readAllBytes(), UTF_8)
                            .replaceAll("--.*", "")
                            .split(";", -1))
                    .map(String::strip)
                    .filter(statement -> !statement.isEmpty())
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
