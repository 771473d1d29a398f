package io.leaderboard.cache;

import static org.assertj.core.api.Assertions.assertThat;

import io.leaderboard.InMemoryStore;
import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.Reset;
import io.leaderboard.redis.RedisStore;
import io.leaderboard.testkit.RedisServer;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Erasures that do not go through the cache. */
class ErasureTest extends Fixture {
    @Test
    void anInstanceWithoutACacheDropsASharedRankingOfFriendsAndSoDoesDeleting() {
        try (RedisServer server = RedisServer.start();
                RedisStore redis = redis().connect(server.uri())) {
            Leaderboard board = fill(define("steps").build(redis), 600);
            SnapshotCache cache = local().sharedIn(redis)
                    .friends(user ->
                            IntStream.rangeClosed(1, 600).mapToObj(i -> "m" + i).collect(Collectors.toSet()))
                    .details(ids -> Map.of("m1", Map.of("name", "Ann")))
                    .build();
            Leaderboard fast = cache.wrap(board);
            cache.amongFriends(fast, "m2").top(1);
            assertThat(server.cli("HGET", server.cli("KEYS", "*:snapshot"), "json"))
                    .contains("Ann");

            assertThat(define("steps").build(redis).erase(List.of("m1")).pending())
                    .isEmpty();
            assertThat(server.cli("KEYS", "*:snapshot*")).isEmpty();

            fast.top(1);
            board.delete();
            assertThat(server.cli("DBSIZE")).isEqualTo("1");
        }
    }

    @Test
    void aRebuildThatBeganBeforeTheErasureDoesNotPublish() {
        Leaderboard board = board(2);
        shared().details(ids -> {
                    board.erase(List.of("m1"));
                    return Map.of();
                })
                .build()
                .wrap(board)
                .top(2);

        assertThat(members(shared().details(ids -> Map.of()).build().wrap(board).top(2)))
                .containsExactly("m2");
    }

    @Test
    void anExpiredSnapshotIsNotServedWhileItsRebuildIsUnderWay() {
        Leaderboard board = board(2);
        AtomicBoolean slow = new AtomicBoolean();
        CountDownLatch gate = new CountDownLatch(1);
        Leaderboard fast = local().details(ids -> {
                    if (slow.getAndSet(false)) {
                        gate.await();
                    }
                    return Map.of();
                })
                .build()
                .wrap(board);
        fast.top(2);
        board.erase(List.of("m1"));
        clock.advance(TTL);
        slow.set(true);

        var first = fast.async().top(2);
        var second = fast.async().top(2);
        gate.countDown();

        assertThat(List.of(members(await(first)), members(await(second)))).containsOnly(List.of("m2"));
    }

    @Test
    void housekeepingDropsTheSnapshotsOfWhatItErasesLater() {
        AtomicBoolean failing = new AtomicBoolean(true);
        Leaderboard board = fill(
                define("steps")
                        .resets(Reset.daily(ZoneOffset.UTC))
                        .manualHousekeeping()
                        .onClose("pay", settlement -> {
                            if (failing.get()) {
                                throw new IllegalStateException("the bank is down");
                            }
                        })
                        .build(store),
                2);
        board.currentPeriod().close();
        assertThat(board.erase(List.of("m1")).isComplete()).isFalse();
        assertThat(members(shared().build().wrap(board).top(2))).contains("m1");

        failing.set(false);
        board.housekeeping().run();

        assertThat(members(shared().build().wrap(board).top(2))).containsExactly("m2");
    }

    @Test
    void snapshotsInAnotherStoreArePendingUntilTheyAreDroppedOrExpire() {
        try (LeaderboardStore other = InMemoryStore.create(clock)) {
            Leaderboard board = board(3);
            Leaderboard plain = define("steps").build(store);
            Supplier<List<String>> top =
                    () -> members(local().sharedIn(other).build().wrap(board).top(3));
            assertThat(top.get()).hasSize(3);

            assertThat(plain.erase(List.of("m1")).pending())
                    .singleElement()
                    .asString()
                    .contains("snapshots");
            board.housekeeping().run();
            assertThat(plain.erase(List.of()).pending()).isEmpty();
            assertThat(top.get()).containsExactly("m2", "m3");

            assertThat(plain.erase(List.of("m2")).isComplete()).isFalse();
            clock.advance(Duration.ofHours(1));
            assertThat(top.get()).containsExactly("m3");
            assertThat(plain.erase(List.of()).pending()).isEmpty();
        }
    }
}
