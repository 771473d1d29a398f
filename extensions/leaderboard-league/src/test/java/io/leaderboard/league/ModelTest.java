package io.leaderboard.league;

import io.leaderboard.InMemoryStore;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.redis.RedisStore;
import io.leaderboard.testkit.RedisServer;
import java.time.Duration;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Seeded runs against {@link LeagueModel}. Even seeds have seasons. */
@Timeout(600)
class ModelTest extends Fixture {
    @ParameterizedTest
    @CsvSource({"false, 0, 2, 6", "true, 4, 1, 3"})
    void aFewSeeds(boolean onRedis, long first, int count, int periods) {
        run(onRedis, first, count, periods);
    }

    @Tag("slow")
    @ParameterizedTest
    @CsvSource({"false, 100, 40, 6", "true, 300, 4, 6"})
    void manySeeds(boolean onRedis, long first, int count, int periods) {
        run(onRedis, first, count, periods);
    }

    private void run(boolean onRedis, long first, int count, int periods) {
        Long only = Long.getLong("leaderboard.seed");
        for (long seed : (only == null ? LongStream.range(first, first + count) : LongStream.of(only)).toArray()) {
            try (LeaderboardStore own = onRedis
                    ? RedisStore.builder()
                            .keyPrefix(prefix + seed)
                            .timeout(Duration.ofSeconds(60))
                            .connect(RedisServer.shared().uri())
                    : InMemoryStore.create()) {
                new ModelRun(own, seed).run(periods);
            } catch (AssertionError | RuntimeException e) {
                throw new AssertionError("-Dleaderboard.seed=" + seed + " failed: " + e, e);
            }
        }
    }
}
