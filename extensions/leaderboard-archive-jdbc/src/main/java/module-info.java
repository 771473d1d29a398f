/** Finished periods in MySQL, MariaDB, PostgreSQL, H2 or ClickHouse. */
module io.leaderboard.archive.jdbc {
    requires transitive io.leaderboard;
    requires transitive java.sql;

    exports io.leaderboard.archive.jdbc;
}
