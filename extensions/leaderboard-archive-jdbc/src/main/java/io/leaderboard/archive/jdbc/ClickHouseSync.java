package io.leaderboard.archive.jdbc;

import io.leaderboard.archive.ArchiveException;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Makes ClickHouse sync the archive's tables to disk, which it does not do by default. The settings are not in the shipped
 * schema, because old servers refuse them and existing tables need them too.
 */
final class ClickHouseSync {

    // A merge replaces synced parts with a new one, so that must be synced as well.
    private static final List<String> SETTINGS =
            List.of("fsync_after_insert", "fsync_part_directory", "min_rows_to_fsync_after_merge");

    private final Database database;

    ClickHouseSync(Database database) {
        this.database = database;
    }

    /** Alters a table only if it lacks a setting, so that a user without that right can work on prepared tables. */
    void switchOn(List<String> tables) {
        Map<String, String> defaults = defaults();
        if (defaults.size() < SETTINGS.size()) {
            return;
        }
        pairs(
                        "SELECT name, engine_full FROM system.tables WHERE database = currentDatabase() AND name IN "
                                + Database.marks(tables.size()),
                        tables)
                .forEach((table, engine) -> {
                    if (!SETTINGS.stream().allMatch(setting -> isOn(setting, engine, defaults))) {
                        alter(table);
                    }
                });
    }

    void checkPossible() {
        if (defaults().size() < SETTINGS.size()) {
            throw new ArchiveException("this ClickHouse cannot sync a copy to disk, because it lacks the settings "
                    + SETTINGS + ". So periods stay where they are. Upgrade it, or use another archive");
        }
    }

    private Map<String, String> defaults() {
        return pairs(
                "SELECT name, value FROM system.merge_tree_settings WHERE name IN " + Database.marks(SETTINGS.size()),
                SETTINGS);
    }

    private static boolean isOn(String setting, String engine, Map<String, String> defaults) {
        Matcher own = Pattern.compile("\\b" + setting + " = '?(\\w+)").matcher(engine);
        String value = own.find() ? own.group(1) : defaults.get(setting);
        return "1".equals(value) || "true".equals(value);
    }

    private void alter(String table) {
        String statement = SETTINGS.stream()
                .map(setting -> setting + " = 1")
                .collect(Collectors.joining(", ", "ALTER TABLE " + table + " MODIFY SETTING ", ""));
        try {
            database.update(statement, List.of());
        } catch (ArchiveException e) {
            throw new ArchiveException(
                    "ClickHouse would not sync a copy to disk until this has been run: " + statement + ". But "
                            + e.getMessage(),
                    e);
        }
    }

    private Map<String, String> pairs(String query, List<String> names) {
        return database.query(query, names, row -> Map.entry(row.getString(1), row.getString(2))).stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }
}
