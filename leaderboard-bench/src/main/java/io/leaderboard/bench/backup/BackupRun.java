package io.leaderboard.bench.backup;

import io.leaderboard.BoardBackup;
import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardBuilder;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.RankEntry;
import io.leaderboard.Submission;
import io.leaderboard.bench.data.Members;
import io.leaderboard.bench.report.Table;
import io.leaderboard.redis.RedisStore;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Fills a board, backs it up, restores it onto other shards, checks the result, and prints a row of figures. */
public final class BackupRun {
    private static final int BATCH = 5_000;
    private static final int SAMPLE = 1_000;

    private BackupRun() {}

    /** Takes the server's URI, the number of members, and the size of an exact top or 0. */
    public static void main(String[] arguments) throws IOException {
        int members = Integer.parseInt(arguments[1]);
        int exactTop = Integer.parseInt(arguments[2]);
        Path file = Files.createTempFile("leaderboard-bench", ".backup");
        try (LeaderboardStore store = RedisStore.connect(arguments[0])) {
            Leaderboard source = define("source", exactTop).shards(2).build(store);
            for (int from = 0; from < members; from += BATCH) {
                source.submitAll(IntStream.range(from, Math.min(members, from + BATCH))
                                .mapToObj(index -> Submission.of(Members.id(index), Members.score(index)))
                                .toList())
                        .forEach(Members::applied);
            }
            long start = System.nanoTime();
            try (OutputStream out = Files.newOutputStream(file)) {
                BoardBackup.write(source, out);
            }
            long written = System.nanoTime();
            Leaderboard target = define("target", exactTop).shards(3).build(store);
            try (InputStream in = Files.newInputStream(file)) {
                BoardBackup.restore(in, target);
            }
            double backup = (double) (written - start) / 1e9;
            double restore = (double) (System.nanoTime() - written) / 1e9;
            if (target.size() != members || !sample(target, members).equals(sample(source, members))) {
                throw new IllegalStateException("the restored board differs from its source");
            }
            System.out.println(Table.count(members) + "\t"
                    + Stream.of(
                                    backup,
                                    restore,
                                    backup * 1e6 / members,
                                    restore * 1e6 / members,
                                    (double) Files.size(file) / members)
                            .map(Table::number)
                            .collect(Collectors.joining("\t")));
        } finally {
            Files.delete(file);
        }
    }

    private static LeaderboardBuilder define(String name, int exactTop) {
        LeaderboardBuilder builder = Leaderboard.builder(name).manualHousekeeping();
        return exactTop == 0 ? builder : builder.exactTop(exactTop);
    }

    private static List<RankEntry> sample(Leaderboard board, int members) {
        return board
                .among(IntStream.range(0, SAMPLE)
                        .mapToObj(i -> Members.id((int) ((long) i * members / SAMPLE)))
                        .distinct()
                        .toList())
                .stream()
                .toList();
    }
}
