package io.leaderboard.redis;

import static io.leaderboard.redis.Fixtures.events;
import static io.leaderboard.redis.Fixtures.keys;
import static io.leaderboard.redis.Fixtures.newPrefix;
import static io.leaderboard.redis.Fixtures.score;
import static org.assertj.core.api.Assertions.assertThat;

import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.Outcome;
import io.leaderboard.RankEntry;
import io.leaderboard.ScoreEncoding;
import io.leaderboard.SortOrder;
import io.leaderboard.Submission;
import io.leaderboard.testkit.Await;
import io.leaderboard.testkit.MovableClock;
import io.leaderboard.testkit.RedisServer;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the real {@code redis-cli} sees. */
@Timeout(120)
class StoredFormatTest {
    private static final Instant TIME = Instant.ofEpochMilli(1_700_000_000_123L);

    private final RedisServer server = RedisServer.shared();
    private final String prefix = newPrefix();

    @AutoClose
    private final LeaderboardStore store =
            RedisStore.builder().keyPrefix(prefix).connect(server.uri());

    private String key(String end) {
        List<String> found = keys(server, prefix + ":*:" + end);
        assertThat(found).hasSize(1);
        return found.get(0);
    }

    @ParameterizedTest
    @CsvSource({
        "HIGHEST_FIRST, 0, 0",
        "HIGHEST_FIRST, 42, 42",
        "HIGHEST_FIRST, 899, 899",
        "HIGHEST_FIRST, -7, -7",
        "LOWEST_FIRST, 42, -42"
    })
    void zscoreShowsTheFormulasNumber(SortOrder order, long score, long term) {
        Leaderboard board = Leaderboard.builder("steps")
                .encoding(ScoreEncoding.PACKED)
                .order(order)
                .build(store);
        board.submit(Submission.of("ann", 5).at(TIME.minusSeconds(60)));
        board.submit(Submission.of("ann", score - 5).at(TIME));

        BigDecimal shift = BigDecimal.TEN.pow(13);
        assertThat(new BigDecimal(server.cli("ZSCORE", key("ranks"), "ann")))
                .isEqualByComparingTo(BigDecimal.valueOf(term)
                        .multiply(shift)
                        .add(shift)
                        .subtract(BigDecimal.valueOf(TIME.toEpochMilli())));
    }

    @Test
    void zscoreShowsTheNearestDoubleForALargeScoreAndZrevrangeTheRanking() {
        Leaderboard board =
                Leaderboard.builder("steps").encoding(ScoreEncoding.PACKED).build(store);
        board.submit(Submission.of("ann", 4_200).at(TIME));
        board.submit(Submission.of("bob", 4_200).at(TIME.plusSeconds(1)));
        board.submit(Submission.of("cat", 9_000).at(TIME));

        assertThat(Double.parseDouble(server.cli("ZSCORE", key("ranks"), "ann")))
                .isEqualTo(new BigInteger("42008299999999877").doubleValue());
        assertThat(server.cli("ZREVRANGE", key("ranks"), "0", "-1").lines()).containsExactly("cat", "ann", "bob");
    }

    @Test
    void exactOrdersOneMillisecondAtTenToTheFifteenAndKeepsTwoToTheFiftyThreePlusOne() {
        Leaderboard board = Leaderboard.builder("steps").build(store);
        board.submit(Submission.of("a-later", 1_000_000_000_000_000L).at(TIME.plusMillis(1)));
        board.submit(Submission.of("z-earlier", 1_000_000_000_000_000L).at(TIME));
        board.submit("direct", 9_007_199_254_740_993L);
        board.submit("summed", 9_007_199_254_740_992L);
        board.submit("summed", 1);

        assertThat(board.stream().map(RankEntry::member)).containsExactly("direct", "summed", "z-earlier", "a-later");
        assertThat(score(board, "direct")).isEqualTo((1L << 53) + 1);
        assertThat(score(board, "summed")).isEqualTo((1L << 53) + 1);
        assertThat(server.cli("--no-raw", "ZRANGE", key("ranks"), "0", "-1"))
                .containsSubsequence("direct", "summed", "z-earlier", "a-later");
    }

    @Test
    void aCapTrimsWhatIsStored() {
        Leaderboard.builder("steps").keepBest(50).build(store).submitAll(events(3_000));

        assertThat(server.cli("ZCARD", key("ranks"))).isEqualTo("50");
        assertThat(server.cli("HLEN", key("index"))).isEqualTo("50");
    }

    @Test
    void eventIdsExpireOnTheServersClockAndArePruned() {
        Leaderboard board = Leaderboard.builder("shop")
                .clock(new MovableClock(TIME))
                .eventIdRetention(Duration.ofMillis(30))
                .build(store);
        Submission order = Submission.of("ann", 5).id("order-17");
        board.submit(Submission.of("bob", 5).id("order-16"));
        board.submit(order);

        Await.until("the id has expired", () -> board.submit(order).outcome() == Outcome.APPLIED);
        assertThat(score(board, "ann")).isEqualTo(10);
        assertThat(server.cli("ZCARD", key("events"))).isEqualTo("1");
    }
}
