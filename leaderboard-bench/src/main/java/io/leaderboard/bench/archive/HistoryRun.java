package io.leaderboard.bench.archive;

import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.Submission;
import io.leaderboard.archive.Archive;
import io.leaderboard.archive.PeriodEntry;
import io.leaderboard.archive.Tier;
import io.leaderboard.archive.jdbc.JdbcArchive;
import io.leaderboard.archive.spi.ArchivedRow;
import io.leaderboard.archive.spi.Manifest;
import io.leaderboard.testkit.archive.SqlServer;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Times one member's history over 30 archived days on MariaDB. */
final class HistoryRun {
    static final int DAYS = 30;

    private static final int QUERIES = 200;
    private static final int BATCH = 2_000;

    private HistoryRun() {}

    /** Returns the times of the queries in milliseconds, sorted. */
    static double[] measure(LeaderboardStore store, Days days) {
        try (SqlServer server = SqlServer.mariaDb()) {
            Archive archive = JdbcArchive.on(server.pool()).createSchema();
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
            IntStream.range(0, DAYS).parallel().forEach(day -> grow(archive, seeds.get(day), days, day));

            return days.time(QUERIES, ordinal -> {
                String member = days.member(0, ordinal);
                List<PeriodEntry> history = board.history().of(member, Days.at(0), Days.at(DAYS - 1));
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

    /** Puts generated rows in the place of a day's one, since sending them all through Redis would take minutes more. */
    private static void grow(Archive archive, Manifest seed, Days days, int day) {
        archive.delete(seed);
        int size = days.members();
        Manifest draft = new Manifest(
                seed.id(),
                seed.series(),
                seed.period(),
                seed.startMillis(),
                seed.endMillis(),
                seed.format(),
                1,
                0,
                size,
                size,
                "");
        long nanos = TimeUnit.MILLISECONDS.toNanos(seed.startMillis());
        archive.write(
                draft,
                LongStream.iterate(0, from -> from < size, from -> from + BATCH)
                        .mapToObj(from -> LongStream.range(from, Math.min(size, from + BATCH))
                                .mapToObj(i -> new ArchivedRow(
                                        i, i + 1, days.member(day, i), new long[] {days.score(i)}, nanos))
                                .toList())
                        .iterator());
        archive.publish(draft.withChecksum("generated"));
    }
}
