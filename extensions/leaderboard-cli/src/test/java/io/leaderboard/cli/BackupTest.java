package io.leaderboard.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.leaderboard.BoardChange;
import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.RankEntry;
import io.leaderboard.Reset;
import io.leaderboard.league.League;
import io.leaderboard.redis.RedisStore;
import io.leaderboard.testkit.MovableClock;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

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
}
