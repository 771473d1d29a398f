package io.leaderboard.ingest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.leaderboard.InMemoryStore;
import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.Reset;
import io.leaderboard.redis.RedisStore;
import io.leaderboard.testkit.RedisServer;
import io.leaderboard.testkit.Threads;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RateLimitTest {
    private static final Instant NOON = Instant.parse("2025-01-01T12:00:00Z");

    private final String prefix = UUID.randomUUID().toString();

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void holdsAcrossInstancesAndCountsARedeliveryOnce(boolean redis) {
        try (LeaderboardStore first = redis ? connect() : InMemoryStore.create();
                LeaderboardStore second = redis ? connect() : first) {
            List<Pipeline> instances = List.of(pipeline(first), pipeline(second));
            Leaderboard hot = Leaderboard.builder("hot").build(first);

            for (int delivery = 0; delivery < 2; delivery++) {
                instances.get(delivery).submitAll(likes(0, 60, NOON));
            }
            Threads.run(
                    2,
                    thread -> instances.get(thread).submitAll(likes(1_000 * thread + 60, 700, NOON.plusSeconds(59))));
            assertThat(hot.entry("ann").orElseThrow().score().longValue()).isEqualTo(100);

            assertThat(instances.get(1).submit(likes(0, 1, NOON).get(0)).drops())
                    .extracting(Drop::reason)
                    .containsExactly(Drop.Reason.DUPLICATE);
            instances.get(0).submitAll(likes(5_000, 101, NOON.plusSeconds(60)));
            instances.get(0).submit(Action.of("LIKE", "ann").at(NOON).attribute("ip", "another"));
            instances.get(0).submit(Action.of("SHARE", "ann").at(NOON).attribute("ip", "10.0.0.1"));
            assertThat(hot.entry("ann").orElseThrow().score().longValue()).isEqualTo(202);
        }
    }

    @Test
    void aLimitWithAResetCountsInItsCalendarDays() {
        try (LeaderboardStore store = InMemoryStore.create()) {
            Leaderboard hot = Leaderboard.builder("hot").keepMetadata().build(store);
            Pipeline pipeline = Pipeline.builder(hot)
                    .rules("hot = LIKE")
                    .rateLimit(RateLimit.perAttribute("ip", 3, Reset.daily(ZoneId.of("Asia/Shanghai"))))
                    .build();

            pipeline.submitAll(likes(0, 5, Instant.parse("2024-12-31T23:00:00Z")));
            pipeline.submitAll(likes(10, 5, Instant.parse("2025-01-01T01:00:00Z")));
            assertThat(hot.entry("ann").orElseThrow().score().longValue()).isEqualTo(3);

            pipeline.submit(
                    likes(20, 1, Instant.parse("2025-01-01T16:00:00Z")).get(0).attribute("metadata", "a new day"));
            assertThat(hot.entry("ann").orElseThrow().metadata()).contains("a new day");
        }
        assertThatIllegalArgumentException()
                .isThrownBy(() -> RateLimit.perActor(3, Reset.never()))
                .withMessageContaining("daily");
    }

    @Test
    void everyKeyOfALimitExpires() {
        try (RedisStore store = connect()) {
            pipeline(store).submitAll(likes(0, 1, NOON));
        }
        String key = RedisServer.shared().cli("KEYS", prefix + ":*:quota");

        assertThat(Long.parseLong(RedisServer.shared().cli("TTL", key))).isBetween(600L, 660L);
    }

    private RedisStore connect() {
        return RedisStore.builder()
                .keyPrefix(prefix)
                .connect(RedisServer.shared().uri());
    }

    private static Pipeline pipeline(LeaderboardStore store) {
        return Pipeline.builder(Leaderboard.builder("hot").build(store))
                .rules("hot = LIKE + SHARE")
                .rateLimit(
                        RateLimit.perAttribute("ip", 100, Duration.ofMinutes(1)).forTypes("LIKE"))
                .build();
    }

    private static List<Action> likes(int firstId, int count, Instant time) {
        return IntStream.range(firstId, firstId + count)
                .mapToObj(i -> Action.of("LIKE", "ann")
                        .id("like-" + i)
                        .actor("user-" + i)
                        .at(time)
                        .attribute("ip", "10.0.0.1"))
                .toList();
    }
}
