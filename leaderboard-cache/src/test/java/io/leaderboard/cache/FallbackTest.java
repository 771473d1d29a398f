package io.leaderboard.cache;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.leaderboard.Degradation;
import io.leaderboard.Freshness;
import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardListener;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.RankPage;
import io.leaderboard.StoreException;
import io.leaderboard.testkit.Await;
import io.leaderboard.testkit.FaultProxy;
import io.leaderboard.testkit.RedisServer;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The store is cut off by a proxy. */
class FallbackTest extends Fixture {
    private final FaultProxy proxy = FaultProxy.to(RedisServer.shared());
    private final LeaderboardStore redis = redis().timeout(ofSeconds(1)).connect(proxy.uri());
    private final Leaderboard board = fill(define("steps").build(redis), 30);
    private final Leaderboard archive = define("archive").build(store);

    @AfterEach
    void close() {
        redis.close();
        proxy.close();
    }

    private SnapshotCacheBuilder settings() {
        return local().topSize(10).breaker(1, ofMinutes(1));
    }

    private void cutOff(Leaderboard fast) {
        proxy.goDown();
        assertThatThrownBy(fast::size).isInstanceOf(StoreException.class);
    }

    @Test
    void theLastSnapshotComesFirstThenTheFallbackThenNothing() {
        archive.submit("old", 1);
        AtomicInteger asked = new AtomicInteger();
        SnapshotCache cache = settings().emptyWhenUnavailable(true).build();
        Leaderboard fast = cache.wrap(board, () -> {
            if (asked.incrementAndGet() > 1) {
                throw new IllegalStateException("thrown on purpose by a test's fallback");
            }
            return fill(archive, 30);
        });
        fast.top(1);
        clock.advance(Duration.ofHours(1));
        cutOff(fast);

        RankPage last = fast.page(1, 5, "m7");
        assertThat(members(last)).containsExactly("m1", "m2", "m3", "m4", "m5");
        assertThat(last.freshness()).isEqualTo(Freshness.STALE);
        assertThat(last.asOf()).isEqualTo(START);
        assertThat(last.ownEntry().orElseThrow().rank()).isEqualTo(7);
        assertThat(last.degradations()).containsExactly(Degradation.OWN_ENTRY_DROPPED);
        assertThat(members(fast.around("m5", 1, 1))).containsExactly("m4", "m5", "m6");
        assertThat(fast.top(20).entries()).hasSize(10);
        assertThat(fast.top(20).degradations()).containsExactly(Degradation.DEPTH_CAPPED);

        for (RankPage deep : List.of(fast.page(30, 1), await(fast.async().page(30, 1)))) {
            assertThat(members(deep)).containsExactly("old");
            assertThat(deep.freshness()).isEqualTo(Freshness.FALLBACK);
        }

        RankPage nothing = fast.page(20, 1);
        assertThat(nothing.entries()).isEmpty();
        assertThat(nothing.freshness()).isEqualTo(Freshness.UNAVAILABLE);
        assertThat(nothing.asOf()).isEqualTo(Instant.EPOCH);
        assertThat(cache.stats().fallbacks()).isEqualTo(2);
        assertThat(cache.stats().unavailableReads()).isEqualTo(1);
    }

    @Test
    void anOpenBreakerFailsFastChecksArgumentsAndClosesByItself() {
        SnapshotCache cache = settings().build();
        Leaderboard fast = cache.wrap(board);
        cutOff(fast);
        proxy.heal();
        Await.until(
                "the store has reconnected",
                () -> board.async()
                        .size()
                        .handle((size, failure) -> failure == null)
                        .toCompletableFuture()
                        .join());

        assertThat(cache.stats().breakerState()).isEqualTo(CacheStats.BreakerState.OPEN);
        assertThatThrownBy(() -> fast.top(1)).hasMessageContaining("circuit breaker is open");
        assertThatThrownBy(() -> fast.entry("m1")).hasMessageContaining("circuit breaker is open");
        assertThatThrownBy(() -> fast.countByScore(BigDecimal.TEN, BigDecimal.ONE))
                .isInstanceOf(IllegalArgumentException.class);
        assertThatThrownBy(() -> fast.around("m1", -1, 0)).isInstanceOf(IllegalArgumentException.class);

        clock.advance(ofMinutes(1));
        assertThat(fast.top(1).freshness()).isEqualTo(Freshness.FRESH);
        assertThat(cache.stats().breakerState()).isEqualTo(CacheStats.BreakerState.CLOSED);
    }

    @Test
    void aFailedBanIsReportedAndKeepsTheLastSnapshot() {
        Leaderboard fast = settings().build().wrap(board);
        fast.top(1);
        cutOff(fast);

        assertThatThrownBy(() -> fast.ban("m1")).isInstanceOf(StoreException.class);
        assertThat(fast.top(1).freshness()).isEqualTo(Freshness.STALE);
    }

    @Test
    void aBannedMemberDoesNotComeBackWithTheLastSnapshot() {
        Leaderboard fast = settings().build().wrap(board);
        fast.top(1);
        fast.ban("m1");
        cutOff(fast);

        assertThatThrownBy(() -> fast.top(1)).isInstanceOf(StoreException.class);
    }

    @Test
    void withOnlyTheSharedLayerDownPagesAreReadOffTheBoard() {
        proxy.goDown();
        RankPage page =
                settings().sharedIn(redis).build().wrap(fill(archive, 3)).top(1);

        assertThat(members(page)).containsExactly("m1");
        assertThat(page.freshness()).isEqualTo(Freshness.FRESH);
    }

    @Test
    void userCodeNeverRunsOnAnIoThread() {
        Map<String, String> threads = new ConcurrentHashMap<>();
        Consumer<String> note =
                code -> threads.merge(code, Thread.currentThread().getName(), String::concat);
        SnapshotCache cache = settings()
                .sharedIn(redis)
                .details(members -> {
                    note.accept("details");
                    return Map.of();
                })
                .friends(user -> {
                    note.accept("friends");
                    return List.of("m2");
                })
                .build();
        LeaderboardListener listener = new LeaderboardListener() {
            @Override
            public void onCall(String name, String operation, Duration took, Throwable failure) {
                note.accept("listener");
            }
        };
        Leaderboard fast = cache.wrap(define("steps").listener(listener).build(redis), () -> {
            note.accept("fallback");
            return archive;
        });
        proxy.delayReplies(ofMillis(20));
        await(fast.async().top(1).thenRun(() -> note.accept("callback")));
        await(fast.async().ban("m9").thenRun(() -> note.accept("callback")));
        await(cache.amongFriendsAsync(fast, "m1").thenRun(() -> note.accept("callback")));
        proxy.goDown();
        await(fast.async().page(20, 1).thenRun(() -> note.accept("callback")));

        assertThat(threads).containsOnlyKeys("details", "friends", "listener", "fallback", "callback");
        assertThat(threads.values()).noneMatch(name -> name.matches("(?i).*(lettuce|watchdog|delay).*"));
    }
}
