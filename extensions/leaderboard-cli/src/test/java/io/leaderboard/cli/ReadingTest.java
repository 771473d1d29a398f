package io.leaderboard.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.leaderboard.BoardChange;
import io.leaderboard.BoardPeriod;
import io.leaderboard.Leaderboard;
import io.leaderboard.Reset;
import io.leaderboard.Submission;
import io.leaderboard.archive.Tier;
import io.leaderboard.cli.output.Terminal;
import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.facade.BoardHandle;
import io.leaderboard.internal.maintenance.CopyHold;
import io.leaderboard.internal.maintenance.Job;
import io.leaderboard.internal.spi.StoredKind;
import io.leaderboard.internal.teams.TeamEngine;
import io.leaderboard.testkit.Await;
import io.leaderboard.testkit.MovableClock;
import io.leaderboard.testkit.archive.MemoryArchive;
import java.io.BufferedReader;
import java.io.PrintWriter;
import java.io.StringReader;
import java.io.StringWriter;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ReadingTest extends OnServer {
    @Test
    void showsAPeriodOfAPartitionAsATableOrAsJson() {
        define("steps")
                .resets(Reset.never(), DAILY)
                .build(store)
                .partition("room-42")
                .submitAll(List.of(
                        Submission.of("ann", 9_007_199_254_740_993L).at(MONDAY),
                        Submission.of("\u001b[2J", 5).at(MONDAY)));

        assertThat(succeed("top steps --period 2025-03-10 --partition room-42").lines())
                .containsExactly(
                        "rank  member" + " ".repeat(16) + "score  achieved",
                        "   1  ann        9007199254740993  2025-03-10T12:00:00Z",
                        "   2  \\u001b[2J                 5  2025-03-10T12:00:00Z",
                        "2 members in period 2025-03-10");
        assertThat(succeed("--json top steps --partition room-42 --size 1"))
                .contains("{\"rank\":1,\"member\":\"ann\",\"score\":9007199254740993,", "\"total\":2");
        assertThat(succeed("member steps ann --partition room-42 --period 2025-03-10"))
                .contains("day, period 2025-03-10: rank 1 of 2")
                .doesNotContain("all,");
    }

    @Test
    void anUnknownNameGetsTheNearestOneAndCreatesNothing() {
        define("steps")
                .resets(DAILY)
                .build(store)
                .partition("room-42")
                .submit(Submission.of("ann", 1).at(MONDAY));
        define("gifts").build(store);
        String keys = server.cli("DBSIZE");

        assertThat(run("top stpes").err())
                .isEqualToIgnoringNewLines("error: there is no board 'stpes'; the nearest is 'steps'");
        assertThat(run("ban steps ann --partition room42 --yes").err()).contains("the nearest is 'room-42'");
        assertThat(run("export steps --partition room-42 --period 2025-3-10").err())
                .contains("archives are not read", "the nearest is '2025-03-10'");
        assertThat(run("tpo steps").err()).contains("the nearest is 'top'");
        assertThat(server.cli("DBSIZE")).isEqualTo(keys);
    }

    @Test
    void everyReadingCommandWorksForAUserWhoMayNotWrite() {
        Clock earlier = Clock.offset(Clock.systemUTC(), Duration.ofHours(-5));
        Leaderboard board = define("hot")
                .resets(Reset.never(), Reset.rolling(Duration.ofHours(2), Duration.ofHours(1)))
                .shards(2)
                .maxAttempts(3, Reset.never())
                .clock(earlier)
                .build(store);
        List.of("ann", "bob", "cy").forEach(member -> board.submit(member, member.charAt(0)));
        board.partition("room").submit("ann", 1);
        server.ok("ACL", "SETUSER", "reader", "on", ">s3cret", "~lb:*", "+@all", "-@write", "-@admin");
        String uri = server.uri().replace("//", "//reader:s3cret@");

        Map.of(
                        "boards",
                        "hot",
                        "describe hot",
                        "moving windows on: 2 windows left",
                        "top hot --view window",
                        "has left the window",
                        "member hot bob",
                        "attemptsLeft: 2",
                        "export hot --partition room",
                        "1,ann,1,",
                        "check hot",
                        "no damage")
                .forEach((command, text) -> {
                    Run run = Run.of(uri, "", command.split(" ", -1));
                    assertThat(run.out()).as("%s: %s", command, run.err()).contains(text);
                });
        assertThat(Run.of(uri, "", "ban", "hot", "ann", "--yes").exitCode()).isOne();
        assertThat(Run.of(uri.replace("s3cret", "s3cretx"), "", "boards").err())
                .contains("cannot connect")
                .doesNotContain("s3cret");
        assertThat(Run.of(uri, "", "top", uri).err()).doesNotContain("s3cret");
        assertThat(Run.of(uri, "", "top", uri.replace("s3cret", "s3cret".repeat(20)))
                        .err())
                .doesNotContain("s3cret");
        assertThat(Run.of(uri, "", "-a", "s3cret", "boards").err())
                .contains("'-a'")
                .doesNotContain("s3cret");
        assertThat(Run.of(uri, "", "export", "hot", "--view", "window").err()).contains("have left the window");
        assertThat(Run.of(uri, "", "member", "hot", "bob").err()).contains("have left the window");
    }

    @Test
    void teamsThatNobodyFollowsAreNotPassedForCurrent() {
        TeamEngine.start(
                new TeamEngine.Settings("clans", 5, Map.of(), null, Duration.ofDays(1), 0, null),
                define("players").build(store),
                store);

        assertThat(Run.of(server.uri(), "", "top", "teams-of:players/clans").out())
                .contains("no instance follows");
        assertThat(Run.of(server.uri(), "", "export", "teams-of:players/clans").err())
                .contains("no instance follows");
    }

    @Test
    void describesShardsPendingSettlementsAndUnfinishedWork() {
        Leaderboard board = define("race")
                .resets(DAILY)
                .shards(2)
                .onClose("pay", settlement -> {})
                .clock(new MovableClock(MONDAY))
                .build(store);
        for (Leaderboard each : List.of(board, board.partition("room"))) {
            IntStream.range(0, 9).forEach(i -> each.submit("m" + i, i));
            each.currentPeriod().close();
        }
        board.partition("unclosed").submit("m2", 1);
        board.erase(List.of("m1"));

        assertThat(succeed("describe race"))
                .containsPattern("day +2025-03-10 +closed +9 +\\d \\d")
                .contains(
                        "handler 'pay' on period 2025-03-10 of partition 'room' of board 'race'",
                        "period 2025-03-10 of partition 'unclosed'",
                        "erasing: 1 member left");
        assertThat(succeed("describe race --json")).contains("\"partitions\":2", "\"handlers\":[\"pay\"]");
    }

    @Test
    void describesEachUnfinishedJobWithACount() {
        Leaderboard board = define("jobs").build(store);
        Board stored = BoardHandle.behind(board).board();
        IntStream.range(0, 7)
                .forEach(i -> stored.registration()
                        .partitions()
                        .putIfAbsent("room" + i, "DROPPING token")
                        .join());
        stored.registration()
                .records(StoredKind.LATE_SEASONS)
                .putIfAbsent("spring", "-")
                .join();
        stored.registration()
                .records(StoredKind.ERASURES)
                .putIfAbsent("ann", "ALL token")
                .join();
        stored.registration()
                .records(StoredKind.SUPERSEDED_COPIES)
                .putIfAbsent("/day/0", "-")
                .join();
        stored.registration()
                .records(StoredKind.LEAGUE_ERASURES)
                .putIfAbsent("ann", "BEGUN")
                .join();
        stored.registration()
                .records(StoredKind.LEAGUE_ERASURES)
                .putIfAbsent("bob", "WAITING")
                .join();
        new CopyHold(ShardSet.root(stored)).take("source");

        assertThat(succeed("describe jobs").lines())
                .endsWith(
                        "Unfinished work:",
                        "  announcing late seasons: 1 season left ('spring')",
                        "  erasing: 1 member left",
                        "  rewriting archived copies: 1 period left",
                        "  erasing from the league: 2 members left",
                        "  deleting: 7 partitions left ('room0', 'room1', 'room2', 'room3', 'room4', ...)",
                        "  copying or restoring a backup: 1 target left (board 'jobs')");
    }

    @Test
    void describesUnpaidAndUnarchivedPeriodsAsJobs() {
        Leaderboard board = define("owed")
                .resets(DAILY)
                .onClose("rewards", settlement -> {})
                .manualHousekeeping()
                .archive(Tier.of(new MemoryArchive()))
                .build(store);
        board.submit("ann", 1);
        BoardPeriod today = board.currentPeriod();
        today.close();

        assertThat(succeed("describe owed").lines())
                .endsWith(
                        "Unfinished work:",
                        "  settling: 1 settlement left (handler 'rewards' on period " + today.id()
                                + " of board 'owed')",
                        "  archiving: 1 period left (day:" + today.id() + " of board 'owed')");
    }

    @Test
    void describesTopsThatLackMembersInOrder() {
        Leaderboard board = define("power").exactTop(5).build(store);
        List<String> ids = IntStream.range(0, 200).mapToObj(i -> "m" + i).toList();
        ids.forEach(id -> board.submit(id, 1));
        assertThat(succeed("describe power")).contains("Unfinished work: none");

        ids.subList(0, 5).forEach(board::remove);
        assertThat(succeed("describe power"))
                .contains("putting members in order: 1 period left (all of board 'power')");
        board.housekeeping().run();
        assertThat(succeed("describe power")).contains("Unfinished work: none");
    }

    @Test
    void progressNamesJobsAsDescribeDoes() {
        assertThat(Stream.of(Job.CHANGING, Job.COPYING, Job.DELETING, Job.ERASING)
                        .map(Job::toString))
                .containsExactly(
                        ProgressNotes.CHANGING, ProgressNotes.COPYING, ProgressNotes.DELETING, ProgressNotes.ERASING);
    }

    @Test
    void exportsEveryoneWithTextThatASpreadsheetDoesNotRun() {
        Leaderboard board = define("laps").keepMetadata().build(store);
        board.submitAll(IntStream.range(0, 2_500)
                .mapToObj(i -> Submission.of("m" + i, i))
                .toList());
        board.submit(Submission.of("=1+1", 9_000).at(MONDAY).metadata("@cmd, \"x\""));

        assertThat(succeed("export laps"))
                .hasLineCount(2_502)
                .startsWith(
                        "rank,member,score,achieved_at,metadata\n1,'=1+1,9000,2025-03-10T12:00:00Z,\"'@cmd, \"\"x\"\"\"\n");
        assertThat(succeed("export laps --json")).hasLineCount(2_501).startsWith("{\"rank\":1,\"member\":\"=1+1\"");

        String whole = succeed("export laps");
        BoardChange.of(board).exactTop(10).run();
        assertThat(succeed("export laps")).isEqualTo(whole);
        assertThat(succeed("member laps m7")).containsPattern("rank \\d+ ±\\d+ of 2501");
    }

    @Test
    void watchingShowsEachChangeUntilItIsInterrupted() throws InterruptedException {
        Leaderboard board = define("steps").build(store);
        board.submit("ann", 1);
        StringWriter out = new StringWriter();
        Session session = new Session(
                new Terminal(out, new PrintWriter(new StringWriter())),
                new BufferedReader(new StringReader("")),
                server.uri());
        Thread watcher = new Thread(() -> Main.run(session, "top", "steps", "--watch", "--json"));
        watcher.start();
        try {
            Await.until("the first page shows", () -> out.toString().contains("ann"));
            board.submit("bob", 2);
            Await.until("the change shows", () -> out.toString().contains("bob"));
        } finally {
            watcher.interrupt();
            watcher.join();
        }
        assertThat(out.toString()).hasLineCount(2);
    }
}
