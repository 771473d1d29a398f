package io.leaderboard.cache;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import io.leaderboard.Freshness;
import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.RankPage;
import io.leaderboard.testkit.Await;
import io.leaderboard.testkit.FaultProxy;
import io.leaderboard.testkit.RedisServer;
import io.leaderboard.testkit.Threads;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class ExpiryTest extends Fixture {
    /** With the server cut off nothing is refreshed, so each board turns stale at its own expiry. */
    @Test
    @Tag("slow")
    void theExpiriesOf1000BoardsSpreadOverTheWholeJitter() {
        try (FaultProxy proxy = FaultProxy.to(RedisServer.shared());
                LeaderboardStore redis = redis().timeout(ofSeconds(2)).connect(proxy.uri())) {
            SnapshotCache cache = local().sharedIn(redis)
                    .jitter(ofSeconds(5))
                    .breaker(1, ofMinutes(9))
                    .build();
            List<Leaderboard> fresh = new CopyOnWriteArrayList<>();
            Threads.run(20, thread -> {
                for (int i = thread; i < 1_000; i += 20) {
                    Leaderboard fast = cache.wrap(fill(define("b" + i).build(redis), 1));
                    fast.top(1);
                    fresh.add(fast);
                }
            });
            proxy.goDown();
            clock.advance(TTL.minusNanos(1));
            assertThat(fresh).hasSize(1_000).allMatch(fast -> fast.top(1).freshness() == Freshness.FRESH);
            Await.until("the breaker is open", () -> cache.stats().breakerState() == CacheStats.BreakerState.OPEN);

            clock.advance(Duration.ofNanos(1));
            for (int tenth = 0; tenth < 10; tenth++) {
                int before = fresh.size();
                clock.advance(ofMillis(500));
                fresh.removeIf(fast -> fast.top(1).freshness() == Freshness.STALE);
                // 100 are expected, with a standard deviation of 9.5.
                assertThat(before - fresh.size())
                        .as("expiries in tenth %s", tenth)
                        .isBetween(45, 160);
            }
            assertThat(fresh).isEmpty();
        }
    }

    @Test
    void noFreshPageMissesAWriteOlderThanTtlPlusJitter() {
        Duration ttl = ofMillis(150);
        Duration jitter = ofMillis(50);
        try (LeaderboardStore redis = redis().connect(RedisServer.shared().uri())) {
            Leaderboard board = fill(Leaderboard.builder("steps").build(redis), 1);
            SnapshotCacheBuilder settings =
                    SnapshotCache.hot(redis).ttl(ttl).jitter(jitter).timeout(ofSeconds(40));
            List<Leaderboard> caches = Stream.of(
                            settings.build(),
                            settings.build(),
                            settings.maxMemory(0).build())
                    .map(cache -> cache.wrap(board))
                    .toList();
            Map<Long, Long> reachedAt = new ConcurrentHashMap<>();
            Set<Long> seenFresh = ConcurrentHashMap.newKeySet();
            Runnable write = () ->
                    reachedAt.put(board.submit("m1", 1).score().orElseThrow().longValue(), System.nanoTime());
            Runnable read = () -> {
                long asked = System.nanoTime();
                RankPage page =
                        caches.get(ThreadLocalRandom.current().nextInt(3)).top(1);
                if (page.freshness() == Freshness.FRESH) {
                    long score = page.entries().get(0).score().longValue();
                    assertThat(Duration.ofNanos(asked - reachedAt.getOrDefault(score + 1, asked)))
                            .isLessThan(ttl.plus(jitter));
                    seenFresh.add(score);
                }
            };
            try (Readers writer = new Readers(1, ofMillis(2), write);
                    Readers readers = new Readers(3, ofMillis(20), read)) {
                writer.awaitMore(1);
                readers.awaitMore(1);
                Await.until("twelve snapshots have been seen", () -> seenFresh.size() >= 12);
            }
        }
    }
}
