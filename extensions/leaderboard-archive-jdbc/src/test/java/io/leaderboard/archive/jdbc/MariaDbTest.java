package io.leaderboard.archive.jdbc;

import io.leaderboard.testkit.archive.SqlServer;
import org.junit.jupiter.api.BeforeAll;

class MariaDbTest extends ServerContract {
    @BeforeAll
    static void start() {
        use(SqlServer.mariaDb());
    }
}
