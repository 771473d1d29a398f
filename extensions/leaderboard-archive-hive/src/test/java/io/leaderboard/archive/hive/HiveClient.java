package io.leaderboard.archive.hive;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

/** Runs statements on an embedded Hive, in a JVM of its own, and writes the last one's rows to a file. */
final class HiveClient {
    private HiveClient() {}

    public static void main(String[] files) throws IOException, SQLException {
        List<String> rows = new ArrayList<>();
        try (Connection hive = DriverManager.getConnection("jdbc:hive2://");
                Statement statement = hive.createStatement()) {
            for (String sql : Files.readString(Path.of(files[0])).split(";\n", -1)) {
                if (statement.execute(sql)) {
                    ResultSet result = statement.getResultSet();
                    while (result.next()) {
                        rows.add(result.getString(1));
                    }
                }
            }
        }
        Files.write(Path.of(files[1]), rows);
        System.exit(0);
    }
}
