package io.leaderboard.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.leaderboard.BoardChange;
import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardBuilder;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.RankEntry;
import io.leaderboard.Reset;
import io.leaderboard.Submission;
import io.leaderboard.archive.Tier;
import io.leaderboard.league.League;
import io.leaderboard.redis.RedisStore;
import io.leaderboard.testkit.Backups;
import io.leaderboard.testkit.MovableClock;
import io.leaderboard.testkit.RedisCluster;
import io.leaderboard.testkit.RedisServer;
import io.leaderboard.testkit.archive.MemoryArchive;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BackupTest extends OnServer {
    @TempDir
    Path folder;

    private final MovableClock clock = new MovableClock(MONDAY);
    private final List<String> paid = new ArrayList<>();

    private Path file() {
        return folder.resolve("board.backup");
    }

    private Leaderboard steps(LeaderboardStore in) {
        return define("steps")
                .resets(DAILY)
                .clock(clock)
                .onClose("pay", settlement -> settlement.standings().forEach(entry -> paid.add(entry.member())))
                .build(in);
    }

    private League league(LeaderboardStore in) {
        return League.builder("weekly")
                .tiers("bronze", "silver")
                .cohortSize(2)
                .promote(1)
                .demote(0)
                .reset(Reset.weekly(ZoneOffset.UTC))
                .clock(clock)
                .manualHousekeeping()
                .build(in);
    }

    @Test
    void restoreCreatesTheBoardAsItWasAndTheApplicationGoesOnWithIt() {
        try (LeaderboardStore before = RedisStore.connect(server.uri())) {
            Leaderboard board = steps(before);
            board.submit("ann", 5);
            clock.advance(Duration.ofDays(1));
            board.housekeeping().run();
            board.partition("room").submit("bob", 7);
            BoardChange.of(board).shards(2).run();
        }
        assertThat(succeed("backup steps " + file())).startsWith("backed up 2 rows");
        server.ok("FLUSHALL");

        assertThat(succeed("restore steps " + file() + " -y")).contains("restored 2 rows", "accept-loss");
        assertThat(succeed("restore steps " + file() + " -y")).contains("already");
        succeed("accept-loss steps -y");

        assertThat(succeed("check steps")).contains("no damage");
        clock.advance(Duration.ofDays(3));
        Leaderboard board = steps(store);
        board.housekeeping().run();
        assertThat(board.settings()).containsEntry("shards", "2");
        assertThat(paid).containsExactly("ann", "bob");
    }

    @Test
    void aLeagueComesBackWithItsTiersAndCohorts() {
        try (LeaderboardStore before = RedisStore.connect(server.uri())) {
            League league = league(before);
            league.submit("ann", 2);
            league.submit("bob", 1);
            clock.advance(Duration.ofDays(7));
            league.housekeeping().run();
            Stream.of("ann", "bob", "cy", "di").forEach(member -> league.submit(member, member.length()));
        }
        succeed("backup league:weekly " + file());
        server.ok("FLUSHALL");

        assertThat(run("restore weekly " + file() + " -y").err()).contains("league:");
        succeed("restore league:weekly " + file() + " -y");
        succeed("accept-loss league:weekly -y");

        League league = league(store);
        league.submit("eve", 9);
        assertThat(league.tierOf("ann")).isEqualTo("silver");
        assertThat(Stream.of("bob", "di")
                        .map(member -> league.cohortOf(member).orElseThrow().ranking().stream()
                                .map(RankEntry::member)
                                .toList()))
                .containsExactly(List.of("bob", "cy"), List.of("eve", "di"));
        clock.advance(Duration.ofDays(7));
        league.housekeeping().run();
        assertThat(Stream.of("bob", "cy", "eve").map(league::tierOf)).containsExactly("silver", "bronze", "silver");
    }

    @Test
    void aFileThatIsCutShortCreatesNoBoardAndAFailedBackupKeepsTheOldFile() throws IOException {
        Leaderboard board = steps(store);
        board.submit("ann", 5);
        succeed("backup steps " + file());
        byte[] good = Files.readAllBytes(file());
        Path cut = Files.write(folder.resolve("cut"), Arrays.copyOf(good, good.length - 1));
        server.ok("FLUSHALL");
        board.submit("bob", 1);

        assertThat(run("restore other " + cut + " -y").err()).contains("cut short");
        assertThat(run("restore other " + folder.resolve("none") + " -y").err()).contains("there is no file");
        assertThat(run("backup steps " + file() + " -y").err()).contains("lost data");

        assertThat(store.boards()).containsExactly("steps");
        assertThat(file()).hasBinaryContent(good);
        assertThat(folder).isDirectoryNotContaining("glob:**.unfinished");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theToolHasNoTiersButTheApplicationFindsItsArchivesAgain(boolean deleted) {
        LeaderboardBuilder steps = define("steps")
                .resets(DAILY)
                .retention(Duration.ofDays(1))
                .archive(Tier.of(new MemoryArchive()))
                .clock(clock);
        try (LeaderboardStore before = RedisStore.connect(server.uri())) {
            Leaderboard board = steps.build(before);
            board.submit("ann", 1);
            clock.advance(Duration.ofDays(3));
            board.housekeeping().run();
            board.submit("bob", 1);
            succeed("backup steps " + file());
            board.submit("bob", 2);
            clock.advance(Duration.ofDays(3));
            board.housekeeping().run();
        }
        if (deleted) {
            succeed("delete steps -y");
        } else {
            server.ok("FLUSHALL");
        }

        succeed("restore steps " + file() + " -y");
        succeed("accept-loss steps -y");
        Leaderboard board = steps.build(store);
        board.housekeeping().run();

        assertThat(Stream.of(0, 3)
                        .map(day -> board.periodAt(MONDAY.plus(Duration.ofDays(day)))
                                .top(5)
                                .entries()
                                .toString()))
                .containsExactly("[#1 ann 1]", "[#1 bob 3]");
    }

    @Test
    void replacingPaysNobodyFromTheDamagedBoardAndNoDayAgain() throws IOException {
        Leaderboard board = steps(store);
        board.submit(Submission.of("ann", 5).id("order"));
        Files.write(file(), Backups.of(board));
        clock.advance(Duration.ofDays(1));
        board.housekeeping().run();
        board.submit("bob", 1);
        server.ok("FLUSHALL");
        board.submit(Submission.of("ann", 5).id("order"));
        clock.advance(Duration.ofDays(1));
        assertThatThrownBy(board.housekeeping()::run).hasMessageContaining("lost data");
        assertThat(run("restore steps " + file() + " -y").err()).contains("--replace");

        succeed("restore steps " + file() + " --replace -y");

        Leaderboard restored = steps(store);
        restored.submit(Submission.of("bob", 1).at(MONDAY.plus(Duration.ofDays(1))));
        succeed("accept-loss steps -y");
        restored.housekeeping().run();
        assertThat(restored.periodAt(MONDAY).size()).isOne();
        assertThat(paid).containsExactly("ann", "bob");
    }

    @Test
    void replacingCoversAWholeLeague() {
        League league = league(store);
        league.submit("ann", 2);
        succeed("backup league:weekly " + file());
        league.submit("bob", 3);

        succeed("restore league:weekly " + file() + " --replace -y");

        assertThat(league(store).cohortOf("ann").orElseThrow().ranking().size()).isOne();
        assertThat(league(store).cohortOf("bob")).isEmpty();
    }

    @Test
    void aUserWhoMayOnlyReadCanBackUp() {
        backUpAsReader(List.of(server), server.uri());
    }

    @Test
    @Tag("slow")
    void soItCanOnACluster() {
        try (RedisCluster cluster = RedisCluster.start()) {
            backUpAsReader(cluster.nodes(), cluster.uri());
        }
    }

    private void backUpAsReader(List<RedisServer> nodes, String uri) {
        try (LeaderboardStore before = RedisStore.connect(uri)) {
            Leaderboard board = define("hot")
                    .resets(DAILY, Reset.rolling(Duration.ofHours(2), Duration.ofHours(1)))
                    .maxAttempts(3, DAILY)
                    .shards(3)
                    .clock(clock)
                    .build(before);
            Stream.of("ann", "bob", "cy")
                    .forEach(member -> board.submit(Submission.of(member, 5).id("order")));
            board.partition("room").submit("di", 7);
            board.ban("cheat");
            board.suspend("cy");
            league(before).submit("ann", 1);
        }
        nodes.forEach(node -> node.ok(
                "ACL SETUSER reader on >secret ~lb:* +@read +@connection +eval +evalsha +time +info +asking +cluster|info +cluster|myid +cluster|nodes"
                        .split(" ", -1)));
        List<String> boards = List.of("hot", "league:weekly");

        for (String board : boards) {
            Run run = Run.of(
                    uri.replace("//", "//reader:secret@"), "", "backup", board, file() + "" + boards.indexOf(board));
            assertThat(run.exitCode()).as(run.err()).isZero();
        }

        nodes.forEach(node -> node.ok("FLUSHALL"));
        for (String board : boards) {
            Run run = Run.of(uri, "", "restore", board, file() + "" + boards.indexOf(board), "-y");
            assertThat(run.exitCode()).as(run.err()).isZero();
        }
        try (LeaderboardStore after = RedisStore.connect(uri)) {
            Leaderboard board = Leaderboard.open(after, "hot");
            assertThat(board.periodAt(MONDAY).stream().map(RankEntry::member)).containsExactly("ann", "bob");
            assertThat(board.partition("room").periodAt(MONDAY).size()).isOne();
            assertThat(board.isSuspended("cy")).isTrue();
            assertThat(league(after).cohortOf("ann")).isPresent();
        }
    }

    @Test
    void aFileThatWasMovedAsTextOrPackedIsRefusedWithTheCause() throws IOException {
        steps(store).submit("ann", 5);
        succeed("backup steps " + file());
        byte[] good = Files.readAllBytes(file());
        String text = new String(good, ISO_8859_1);
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(packed)) {
            out.write(good);
        }
        Map<String, List<byte[]>> byCause = Map.of(
                "moved as text",
                        List.of(
                                text.replace("\n", "\r\n").getBytes(ISO_8859_1),
                                text.getBytes(UTF_16),
                                ("\ufeff" + text).getBytes(UTF_8)),
                "compressed or encoded",
                        List.of(packed.toByteArray(), Base64.getEncoder().encode(good)),
                "cut short or damaged",
                        List.of(
                                (text + "\n").getBytes(ISO_8859_1),
                                (text + text).getBytes(ISO_8859_1),
                                new String(good, UTF_8).getBytes(UTF_8)));

        for (Map.Entry<String, List<byte[]>> cause : byCause.entrySet()) {
            for (byte[] moved : cause.getValue()) {
                assertThat(run("restore other " + Files.write(file(), moved) + " -y")
                                .err())
                        .contains(cause.getKey());
            }
        }
        assertThat(store.boards()).containsExactly("steps");
    }
}
