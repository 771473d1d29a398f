package io.leaderboard.archive.hive;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.leaderboard.Leaderboard;
import io.leaderboard.RankEntry;
import io.leaderboard.SortOrder;
import io.leaderboard.Submission;
import io.leaderboard.archive.Archive;
import io.leaderboard.archive.ArchiveException;
import io.leaderboard.archive.Tier;
import io.leaderboard.testkit.archive.DailyBoards;
import io.leaderboard.testkit.archive.ServerProcess;
import io.leaderboard.testkit.archive.SteppedArchive;
import java.io.File;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class RealHiveTest {
    private static final List<String> MEMBERS = List.of("ann", "Ann", "ann ", "ánn", "李雷😀", "o'brien\t\n");

    @TempDir
    Path folder;

    @Test
    void hiveReadsWhatWasPublishedAndNoDraft() throws IOException, InterruptedException {
        Path location = folder.resolve("archive");
        Archive archive = HiveArchive.in(location).createSchema();
        AtomicBoolean dying = new AtomicBoolean();
        List<String> expected = new ArrayList<>();
        try (DailyBoards boards = new DailyBoards()) {
            Leaderboard board = boards.builder(Tier.of(SteppedArchive.around(archive, call -> {
                        if (dying.get() && call.equals("publish")) {
                            throw new ArchiveException("killed");
                        }
                    })))
                    .order(SortOrder.HIGHEST_FIRST, SortOrder.LOWEST_FIRST)
                    .decimals(2)
                    .build(boards.store);
            for (Leaderboard scope : List.of(board, board.partition("../房间 a=b"))) {
                for (int i = 0; i < MEMBERS.size(); i++) {
                    scope.submit(Submission.of(
                            MEMBERS.get(i),
                            BigDecimal.valueOf(Long.MAX_VALUE - i, 2),
                            BigDecimal.valueOf(Long.MIN_VALUE + i, 2)));
                }
                scope.stream().forEach(entry -> expected.add(line(scope, entry)));
            }
            boards.keepHouseOn(3, board);
            board.submit(Submission.of("draft", 1, 1));
            dying.set(true);
            assertThatThrownBy(() -> boards.keepHouseOn(6, board)).hasMessageContaining("killed");

            List<String> rows = hive(
                    HiveArchive.tableDdl("file:" + location),
                    "MSCK REPAIR TABLE leaderboard_entries",
                    "SELECT concat(hex(partition_name), ' ', period_id, ' ', period_start, ' ', member_rank, ' ', hex(member_id), ' ', "
                            + "score1, ' ', score2, ' ', score3 IS NULL, ' ', decimals, ' ', achieved_nanos) FROM leaderboard_entries "
                            + "WHERE board_key = '" + boards.name + "' AND view_name = 'day'");

            assertThat(rows).containsExactlyInAnyOrderElementsOf(expected);
        }
    }

    private static String line(Leaderboard scope, RankEntry entry) {
        HexFormat hex = HexFormat.of().withUpperCase();
        return "%s 2025-06-01 20250601T000000.000Z %s %s %s %s true 2 %s"
                .formatted(
                        hex.formatHex(scope.partitionName().orElse("").getBytes(UTF_8)),
                        entry.rank(),
                        hex.formatHex(entry.member().getBytes(UTF_8)),
                        entry.score().decimalValue(0).unscaledValue(),
                        entry.score().decimalValue(1).unscaledValue(),
                        Duration.between(Instant.EPOCH, entry.achievedAt()).toNanos());
    }

    private List<String> hive(String... statements) throws IOException, InterruptedException {
        Path jars = ServerProcess.installed("hive-2.3.10");
        Path script = Files.writeString(folder.resolve("script.sql"), String.join(";\n", statements));
        Path rows = folder.resolve("rows.txt");
        Path log = folder.resolve("hive.log");
        List<String> command =
                new ArrayList<>(List.of(System.getProperty("java.home") + "/bin/java", "-XX:TieredStopAtLevel=1"));
        Stream.of("net", "util", "lang", "nio", "io", "util.concurrent", "util.concurrent.atomic")
                .forEach(name -> command.add("--add-opens=java.base/java." + name + "=ALL-UNNAMED"));
        command.addAll(List.of(
                "-Djava.io.tmpdir=" + folder,
                "-Dhive.exec.scratchdir=" + folder.resolve("scratch"),
                "-Dhive.metastore.warehouse.dir=" + folder.resolve("warehouse"),
                "-Dhive.metastore.schema.verification=false",
                "-Ddatanucleus.schema.autoCreateAll=true",
                "-cp",
                Path.of("target/test-classes").toAbsolutePath() + File.pathSeparator + jars + "/*",
                HiveClient.class.getName(),
                script.toString(),
                rows.toString()));
        Process hive = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try {
            hive.waitFor(3, TimeUnit.MINUTES);
        } finally {
            hive.destroyForcibly();
        }
        assertThat(rows).as(Files.readString(log)).exists();
        return Files.readAllLines(rows);
    }
}
