package io.leaderboard.cache;

import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.leaderboard.Freshness;
import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.RankPage;
import io.leaderboard.RankStyle;
import io.leaderboard.Ranking;
import io.leaderboard.StoreException;
import io.leaderboard.Submission;
import io.leaderboard.testkit.Await;
import io.leaderboard.testkit.ReadCheck;
import io.leaderboard.testkit.RedisCluster;
import io.leaderboard.testkit.RedisServer;
import io.leaderboard.testkit.Row;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FriendsTest extends Fixture {
    private static List<String> ids(int from, int to) {
        return IntStream.rangeClosed(from, to).mapToObj(i -> "m" + i).toList();
    }

    @Test
    void aRankingOf10000FriendsIsRightOnAShardedCluster() {
        try (LeaderboardStore cluster = redis().connect(RedisCluster.shared().uri())) {
            Random random = new Random(3);
            Leaderboard board =
                    define("steps").shards(10).rankStyle(RankStyle.COMPETITION).build(cluster);
            List<Row> rows = ids(1, 15_000).stream()
                    .map(id -> new Row(
                            id,
                            0,
                            List.of(BigDecimal.valueOf(random.nextInt(3_000))),
                            START.minusSeconds(random.nextInt(5))))
                    .toList();
            board.submitAll(rows.stream()
                    .map(row -> Submission.of(row.member(), row.score().get(0)).at(row.achievedAt()))
                    .toList());
            StoredFriends friends = StoredFriends.in(cluster);
            friends.add("m1", ids(2_001, 12_000));
            friends.add("m1", List.of("never played"));
            List<Row> expected = Row.ranked(
                    Stream.concat(Stream.of(rows.get(0)), rows.subList(2_000, 12_000).stream())
                            .sorted(Comparator.comparing(
                                            (Row row) -> row.score().get(0).negate())
                                    .thenComparing(Row::achievedAt)
                                    .thenComparing(Row::member))
                            .toList(),
                    RankStyle.COMPETITION);

            for (long rebuilds : List.of(1, 0)) {
                SnapshotCache cache = local().sharedIn(cluster)
                        .lease(ofSeconds(30))
                        .friends(friends)
                        .build();
                Ranking ranking = cache.amongFriends(cache.wrap(board), "m1");
                new ReadCheck(ranking, expected, RankStyle.COMPETITION, random).run(5);
                assertThat(ranking.top(1).freshness()).isEqualTo(Freshness.FRESH);
                assertThat(cache.stats().rebuilds()).isEqualTo(rebuilds);
            }
        }
    }

    @Test
    void upToTheThresholdItIsLive() {
        SnapshotCache cache = shared().friends(user -> ids(2, 501)).build();
        Leaderboard fast = cache.wrap(board(600));
        assertThat(cache.amongFriends(fast, "m600").size()).isEqualTo(501);
        fast.submit("m600", 1_000);

        RankPage page = await(cache.amongFriendsAsync(fast, "m600")).top(2);
        assertThat(members(page)).containsExactly("m600", "m2");
        assertThat(page.freshness()).isEqualTo(Freshness.LIVE);
        assertThat(cache.stats().rebuilds()).isZero();
    }

    @Test
    void aboveItTheRankingIsRefreshedWhileTheUserIsActive() {
        AtomicInteger asked = new AtomicInteger();
        SnapshotCache cache = shared().friends(user -> {
                    asked.incrementAndGet();
                    return ids(2, 502);
                })
                .build();
        Leaderboard fast = cache.wrap(board(600));
        Supplier<List<String>> best =
                () -> members(cache.amongFriends(fast, "m600").top(1));
        assertThat(best.get()).containsExactly("m2");
        fast.submit("m600", 1_000);
        clock.advance(ofMinutes(3));
        assertThat(best.get()).containsExactly("m2");
        assertThat(asked).hasValue(1);

        clock.advance(ofSeconds(115));
        Await.until("the ranking has been refreshed", () -> best.get().contains("m600"));
        assertThat(cache.stats().misses()).isEqualTo(1);
        assertThat(asked).hasValue(2);

        fast.ban("m600");
        assertThat(best.get()).containsExactly("m2");
    }

    @Test
    void aChangeOfFriendsShowsWhenTheCacheIsTold() {
        StoredFriends friends = StoredFriends.in(store);
        SnapshotCache cache = shared().friends(friends).friendThreshold(2).build();
        Leaderboard fast = cache.wrap(board(9));
        friends.add("m9", ids(1, 3));
        cache.amongFriends(fast, "m9");
        friends.remove("m9", ids(1, 1));
        assertThat(cache.amongFriends(fast, "m9").size()).isEqualTo(4);

        cache.friendsChanged("m9");
        assertThat(members(cache.amongFriends(fast, "m9").top(9))).containsExactly("m2", "m3", "m9");
        assertThat(cache.amongFriends(fast, "m9").top(9).freshness()).isEqualTo(Freshness.LIVE);
    }

    @Test
    void whenTheSourceFailsTheLastRankingIsServedAsStale() {
        AtomicBoolean down = new AtomicBoolean();
        SnapshotCacheBuilder settings = local().friendThreshold(1).friends(user -> {
            if (down.get()) {
                throw new IOException("the graph is down");
            }
            return ids(1, 2);
        });
        SnapshotCache cache = settings.build();
        Leaderboard board = board(3);
        Leaderboard fast = cache.wrap(board);
        cache.amongFriends(fast, "m3");
        down.set(true);
        clock.advance(ofMinutes(7));

        assertThat(cache.amongFriends(fast, "m3").top(3).freshness()).isEqualTo(Freshness.STALE);
        assertThatThrownBy(() -> cache.amongFriends(fast, "m2")).hasMessageContaining("the graph is down");
        SnapshotCache lenient = settings.emptyWhenUnavailable(true).build();
        Ranking empty = lenient.amongFriends(lenient.wrap(board), "m2");
        assertThat(empty.top(3).freshness()).isEqualTo(Freshness.UNAVAILABLE);
        assertThatThrownBy(empty::size).isInstanceOf(StoreException.class);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void storedSetsKeepOddIdsApartAndHaveALimit(boolean onRedis) {
        try (LeaderboardStore sets =
                onRedis ? redis().connect(RedisServer.shared().uri()) : store) {
            StoredFriends friends = StoredFriends.in(sets);
            friends.add("a}:{b", List.of("é 😀", "x", "x"));
            friends.add("a", ids(1, 99_999));
            friends.add("a", ids(1, 5));
            friends.remove("a}:{b", List.of("x", "unknown"));

            assertThat(friends.friendsOf("a}:{b")).containsExactly("é 😀");
            assertThatThrownBy(() -> friends.add("a", List.of("one more"))).hasMessageContaining("more than 99999");
            assertThat(friends.friendsOf("a").equals(Set.copyOf(ids(1, 99_999))))
                    .isTrue();
            friends.clear("a");
            assertThat(friends.friendsOf("a")).isEmpty();
        }
    }

    @Test
    void aMissingSourceAndTooManyFriendsAreNamed() {
        SnapshotCache without = local().build();
        SnapshotCache crowded = local().friends(user -> ids(1, 100_000)).build();
        Leaderboard board = board(1);

        assertThatThrownBy(() -> without.amongFriends(without.wrap(board), "ann"))
                .hasMessageContaining("no source of friends");
        assertThatThrownBy(() -> crowded.amongFriends(crowded.wrap(board), "ann"))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("friends of 'ann'");
    }

    @Test
    void friendsThatChangeWhileTheyAreFetchedAreFetchedAgain() {
        HeldDetails gate = new HeldDetails().hold();
        List<String> friends = new CopyOnWriteArrayList<>(ids(1, 3));
        SnapshotCache cache = shared().friendThreshold(1)
                .friends(user -> {
                    List<String> fetched = List.copyOf(friends);
                    gate.detailsOf(fetched);
                    return fetched;
                })
                .build();
        Leaderboard fast = cache.wrap(board(9));
        CompletionStage<Ranking> first = cache.amongFriendsAsync(fast, "m9");
        gate.awaitEntry();

        friends.remove("m1");
        cache.friendsChanged("m9");
        gate.release();
        await(first);

        assertThat(members(cache.amongFriends(fast, "m9").top(9))).containsExactly("m2", "m3", "m9");
    }

    @Test
    void changesOfFriendsNeverCostATopItsSnapshot() {
        SnapshotCache cache = local().build();
        Leaderboard fast = cache.wrap(board(3));
        fast.top(1);

        ids(1, 200_000).forEach(cache::friendsChanged);

        assertThat(fast.top(1).freshness()).isEqualTo(Freshness.FRESH);
        assertThat(cache.stats().rebuilds()).isEqualTo(1);
    }
}
