package io.leaderboard.archive.jdbc;

import io.leaderboard.testkit.archive.SqlServer;
import org.junit.jupiter.api.BeforeAll;

class PostgreSqlTest extends ServerContract {
    @BeforeAll
    static void start() {
        use(SqlServer.postgreSql());
    }
}
