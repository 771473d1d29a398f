package io.leaderboard.acceptance.model;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.leaderboard.InMemoryStore;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.redis.RedisStore;
import io.leaderboard.testkit.Await;
import io.leaderboard.testkit.RedisServer;
import io.leaderboard.testkit.UndeclaredState;
import io.lettuce.core.RedisClient;
import io.lettuce.core.RedisURI;
import io.lettuce.core.api.sync.RedisCommands;
import io.lettuce.core.codec.StringCodec;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** Where a run keeps its boards. */
interface Site extends AutoCloseable {
    /**
     * Returns a store without data. The earlier one must have been closed.
     *
     * @param clock the time by which a store in memory expires snapshots and event ids
     */
    LeaderboardStore emptyStore(Clock clock);

    /** Takes all data from under the open store, or returns false if that cannot happen here. */
    default boolean flush() {
        return false;
    }

    /** Does to shared snapshots what the time that has passed on the clock would. */
    default void expireSnapshots() {}

    /** Waits until a server's own clock, which no test can move, has gone on. */
    default void letPass(Duration time) {}

    default void checkAllIsDeclared() {}

    @Override
    default void close() {}

    static Site inMemory() {
        return InMemoryStore::create;
    }

    /** A server of its own, since runs empty it. */
    final class OnRedis implements Site {
        private final RedisServer server = RedisServer.start();
        private final RedisURI uri = RedisURI.create(server.uri());
        private final RedisClient client = RedisClient.create();
        private final RedisCommands<String, String> redis =
                client.connect(new StringCodec(ISO_8859_1), uri).sync();

        @Override
        public LeaderboardStore emptyStore(Clock clock) {
            flush();
            return RedisStore.builder().timeout(Duration.ofSeconds(60)).connect(client, uri);
        }

        @Override
        public boolean flush() {
            checkAllIsDeclared();
            redis.flushall();
            return true;
        }

        @Override
        public void expireSnapshots() {
            redis.keys("*:snapshot").forEach(redis::del);
        }

        @Override
        public void letPass(Duration time) {
            Instant end = serverTime().plus(time);
            Await.until("the server's clock has gone on", () -> serverTime().isAfter(end));
        }

        private Instant serverTime() {
            List<String> time = redis.time();
            return Instant.ofEpochSecond(Long.parseLong(time.get(0)), 1_000 * Long.parseLong(time.get(1)));
        }

        @Override
        public void checkAllIsDeclared() {
            assertThat(new UndeclaredState("lb", redis::hkeys, key -> redis.zrange(key, 0, -1)).among(redis.keys("*")))
                    .as("what StoredKind does not declare")
                    .isEmpty();
        }

        @Override
        public void close() {
            client.shutdown(Duration.ZERO, Duration.ofSeconds(10));
            server.close();
        }
    }
}
