package io.leaderboard.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardBuilder;
import io.leaderboard.RankEntry;
import io.leaderboard.RankStyle;
import io.leaderboard.Reset;
import io.leaderboard.ScoreEncoding;
import io.leaderboard.ShardRouter;
import io.leaderboard.Submission;
import io.leaderboard.league.League;
import io.leaderboard.testkit.Threads;
import java.time.ZoneOffset;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CheckTest extends OnServer {
    @ParameterizedTest
    @CsvSource({"plain, ranks", "plain, index", "dense, ranks", "top, ranks", "top, sample"})
    void namesALostKeyAndRebuildsIt(String kind, String part) {
        Leaderboard board = filled(kind);
        List<RankEntry> before = board.entries(List.of("m1", "m700", "m1499"));
        server.cli("DEL", key(part));

        Run damaged = run("check steps");
        assertThat(damaged.exitCode()).isOne();
        assertThat(damaged.out()).contains("all on shard 0 of board 'steps'", "all:" + part);

        assertThat(succeed("describe steps")).contains("damaged; run check");
        assertThat(run("top steps").err()).contains("check --repair");
        assertThat(succeed("check steps --repair -y")).contains("repaired all on shard 0", "checked 1,500 scores");
        assertThat(board.entries(List.of("m1", "m700", "m1499"))).isEqualTo(before);
    }

    @Test
    void anExactTopCannotRebuildItsIndex() {
        filled("top");
        server.cli("DEL", key("index"));

        assertThat(run("check steps --repair -y"))
                .matches(run -> run.exitCode() == 1 && !run.out().contains("repaired"));
        assertThat(server.cli("KEYS", "*:index")).isEmpty();
    }

    @Test
    void findsKeysOfEqualSizeThatDisagreeAndAMemberOnTheWrongShard() {
        filled("plain");
        server.cli("HSET", key("index"), "m7", "0123456789abcdef");
        Leaderboard packed =
                define("packed").encoding(ScoreEncoding.PACKED).shards(2).build(store);
        IntStream.range(0, 9).forEach(i -> packed.submit("m" + i, i));
        int wrong = 1 - ShardRouter.of(2).shardOf("stray");
        server.cli("ZADD", server.cli("KEYS", "*:packed:" + wrong + ":all:ranks"), "5", "stray");

        assertThat(run("check steps").out()).contains("'m7' is in the index but not in the sorted set", "2 faults");
        assertThat(run("check packed --json").out()).contains("'stray' belongs on shard " + (1 - wrong));
    }

    @Test
    void findsNoDamageOnABoardThatIsBeingWritten() {
        Leaderboard board = filled("top");
        AtomicBoolean checking = new AtomicBoolean(true);
        Threads.run(2, thread -> {
            for (int i = 0; thread == 0 && checking.get(); i++) {
                board.submit("m" + i % 2_000, i % 999 - 300);
            }
            if (thread == 1) {
                try {
                    IntStream.range(0, 5).forEach(round -> succeed("check steps"));
                } finally {
                    checking.set(false);
                }
            }
        });
    }

    @Test
    void namesLostShardsAndSeasons() {
        define("steps")
                .resets(Reset.season("one", MONDAY, MONDAY.plusSeconds(60)))
                .build(store);
        assertThat(succeed("describe steps")).containsPattern("season one +2025-03-10T12:00:00Z/2025-03-10T12:01:00Z");
        server.cli("KEYS", "*steps*").lines().forEach(key -> server.cli("DEL", key));

        assertThat(run("check steps").out())
                .contains("the seasons of board 'steps' are lost", "all its shards are lost");
    }

    @Test
    void coversTheSeatsAndTiersOfALeague() {
        League.builder("weekly")
                .tiers("bronze", "silver")
                .reset(Reset.weekly(ZoneOffset.UTC))
                .manualHousekeeping()
                .build(store)
                .submit("ann", 5);
        succeed("check league:weekly");
        server.cli("KEYS", "*league-tiers*:0:*").lines().forEach(key -> server.cli("DEL", key));
        server.cli("DEL", server.cli("KEYS", "*:seats"));

        assertThat(run("check league:weekly").out())
                .contains("'league-tiers:weekly': all its shards are lost", "the league's seats of period");
    }

    private Leaderboard filled(String kind) {
        LeaderboardBuilder builder =
                define("steps").rankStyle(kind.equals("dense") ? RankStyle.DENSE : RankStyle.ORDINAL);
        Leaderboard board = (kind.equals("top") ? builder.exactTop(50) : builder).build(store);
        board.submitAll(IntStream.range(0, 1_500)
                .mapToObj(i -> Submission.of("m" + i, i / 2))
                .toList());
        return board;
    }

    private static String key(String part) {
        return server.cli("KEYS", "*:steps:0:all:" + part);
    }
}
