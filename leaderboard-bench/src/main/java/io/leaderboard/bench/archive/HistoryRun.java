package io.leaderboard.bench.archive;

import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.Submission;
import io.leaderboard.archive.Archive;
import io.leaderboard.archive.PeriodEntry;
import io.leaderboard.archive.Tier;
import io.leaderboard.archive.jdbc.JdbcArchive;
import io.leaderboard.archive.spi.Manifest;
import io.leaderboard.testkit.archive.SqlServer;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;

/** Times one member's history over 30 archived days on MariaDB. */
final class HistoryRun {
    static final int DAYS = 30;

    private static final int QUERIES = 200;

    private HistoryRun() {}

    /** Returns the times of the queries in milliseconds, sorted. */
    static double[] measure(LeaderboardStore store, Days days) {
        try (SqlServer server = SqlServer.mariaDb()) {
            Archive archive = JdbcArchive.in(server.pool()).createSchema();
            Leaderboard past = Days.builder("history", DAYS).build(store);
            IntStream.range(0, DAYS)
                    .forEach(day -> past.submit(Submission.of("seed", 1).at(Days.at(day))));
            Leaderboard board = Days.builder("history", DAYS)
                    .retention(Duration.ZERO)
                    .archive(Tier.of(archive))
                    .build(store);
            board.housekeeping().run();
            List<Manifest> seeds = archive.endedBy("history", Long.MAX_VALUE, 0, DAYS).stream()
                    .sorted(Comparator.comparingLong(Manifest::startMillis))
                    .toList();
            IntStream.range(0, DAYS).parallel().forEach(day -> grow(server, seeds.get(day), days, day));

            return days.time(QUERIES, ordinal -> {
                String member = days.member(0, ordinal);
                List<PeriodEntry> history = board.history().entries(member, Days.at(0), Days.at(DAYS - 1));
                Days.check(
                        history.size() == DAYS
                                && days.member(
                                                DAYS - 1,
                                                history.get(DAYS - 1).entry().rank() - 1)
                                        .equals(member),
                        "history");
            });
        }
    }

    /** Has the server generate a day's rows in the place of its one, since sending them all would take minutes. */
    private static void grow(SqlServer server, Manifest seed, Days days, int day) {
        try (Connection connection = server.pool().getConnection();
                Statement sql = connection.createStatement()) {
            // Two days load at once, and must not lock the gaps between them.
            connection.setTransactionIsolation(Connection.TRANSACTION_READ_COMMITTED);
            sql.execute("DELETE FROM leaderboard_entries WHERE copy_id = " + seed.id());
            sql.execute("""
                    INSERT INTO leaderboard_entries (copy_id, ordinal, member_rank, member_id, achieved_nanos, score1)
                    SELECT %s, seq, seq + 1, %s, %s, %s - seq FROM seq_0_to_%s""".formatted(
                            seed.id(),
                            days.memberSql(day, "seq"),
                            TimeUnit.MILLISECONDS.toNanos(seed.startMillis()),
                            days.members(),
                            days.members() - 1));
            sql.execute("UPDATE leaderboard_periods SET row_count = %1$s, total = %1$s WHERE copy_id = %2$s"
                    .formatted(days.members(), seed.id()));
        } catch (SQLException e) {
            throw new IllegalStateException("cannot load day " + day, e);
        }
    }
}
