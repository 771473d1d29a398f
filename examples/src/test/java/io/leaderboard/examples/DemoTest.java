package io.leaderboard.examples;

import static org.assertj.core.api.Assertions.assertThat;

import io.leaderboard.testkit.RedisServer;
import java.util.List;
import org.junit.jupiter.api.Test;

class DemoTest {
    @Test
    void showsTiesInAllThreeRankStyles() {
        Run run = Run.of("demo");
        assertThat(run.exitCode()).as(run.err()).isZero();
        List<String[]> top = run.out()
                .lines()
                .dropWhile(line -> !line.startsWith("rank"))
                .skip(1)
                .limit(10)
                .map(line -> line.strip().split(" +", -1))
                .toList();

        int competition = 0;
        int dense = 0;
        for (int index = 0; index < top.size(); index++) {
            String[] row = top.get(index);
            if (index > 0 && row[2].equals(top.get(index - 1)[2])) {
                assertThat(row[3]).as("the later of a tie").isGreaterThan(top.get(index - 1)[3]);
            } else {
                competition = index + 1;
                dense++;
            }
            assertThat(new String[] {row[0], row[4], row[5]})
                    .containsExactly(String.valueOf(index + 1), String.valueOf(competition), String.valueOf(dense));
        }
        assertThat(dense).as("different scores in the top ten").isBetween(2, 8);
        assertThat(run.out()).containsSubsequence("Around you", "<- you", "Among your friends", "<- you");
    }

    @Test
    void isTheSameOnRedis() {
        assertThat(Run.of("demo", "--redis", RedisServer.shared().uri()).out())
                .isEqualTo(Run.of("demo").out().replace("in memory", "on Redis"));
    }
}
