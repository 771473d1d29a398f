package io.leaderboard.archive.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import io.leaderboard.Leaderboard;
import io.leaderboard.archive.Tier;
import io.leaderboard.testkit.Row;
import io.leaderboard.testkit.Threads;
import io.leaderboard.testkit.archive.DailyBoards;
import io.leaderboard.testkit.archive.TrustedArchive;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.Phaser;
import javax.sql.DataSource;

/** Several instances create the schema of an empty database at once, and each archives a day straight away. */
final class SimultaneousStart {
    static final int INSTANCES = 4;
    private static final int ROUNDS = 10;

    private SimultaneousStart() {}

    static void check(DataSource source) throws SQLException {
        try {
            for (int round = 0; round < ROUNDS; round++) {
                Sql.dropTables(source);
                Phaser together = new Phaser(INSTANCES);
                Threads.run(INSTANCES, instance -> {
                    together.arriveAndAwaitAdvance();
                    archiveADay(JdbcArchive.in(source).createSchema());
                });
            }
        } finally {
            JdbcArchive.in(source).createSchema();
        }
    }

    /** Whether the server can sync is not what this tests. */
    private static void archiveADay(JdbcArchive archive) {
        try (DailyBoards boards = new DailyBoards()) {
            Leaderboard board = boards.build(Tier.of(TrustedArchive.of(archive)));
            List<Row> expected = DailyBoards.fill(board, 3);
            boards.keepHouseOn(3, board);

            assertThat(DailyBoards.stored(board)).isEmpty();
            assertThat(DailyBoards.rows(board.periodAt(DailyBoards.FIRST_DAY))).isEqualTo(expected);
        }
    }
}
