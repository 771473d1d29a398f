package io.leaderboard.cache;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import io.leaderboard.Leaderboard;
import io.leaderboard.RankEntry;
import io.leaderboard.RankPage;
import io.leaderboard.RankedResult;
import io.leaderboard.Ranking;
import io.leaderboard.Submission;
import io.leaderboard.redis.RedisStore;
import io.leaderboard.testkit.RedisServer;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** Details on entries that come from no snapshot. */
class DetailsEverywhereTest extends Fixture {
    private final List<List<String>> asked = new CopyOnWriteArrayList<>();
    private final DetailsSource names = members -> {
        asked.add(members.stream().sorted().toList());
        return members.stream()
                .filter(id -> !id.equals("m9"))
                .collect(Collectors.toMap(id -> id, id -> Map.of("name", "Dr " + id)));
    };

    private static void assertNamed(List<RankEntry> entries, String... members) {
        assertThat(entries).extracting(RankEntry::member).containsExactly(members);
        entries.forEach(entry -> assertThat(entry.details()).isEqualTo(Map.of("name", "Dr " + entry.member())));
    }

    private static void assertNamed(Optional<RankEntry> entry, String member) {
        assertNamed(entry.stream().toList(), member);
    }

    private static void assertEveryReadIsNamed(Ranking board) {
        assertNamed(board.top(2).entries(), "m1", "m2");
        assertNamed(board.page(1, 2, "m8").ownEntry(), "m8");
        assertNamed(board.entry("m7"), "m7");
        assertNamed(board.entries(List.of("m1", "m6")), "m1", "m6");
        assertNamed(board.around("m4", 1, 1).entries(), "m3", "m4", "m5");
        assertNamed(board.page(board.page(2, 2).next().orElseThrow(), 2).entries(), "m5", "m6");
        assertNamed(board.rangeByScore(2, 3, 5).entries(), "m7", "m8");
        Ranking group = board.among(List.of("m2", "m8"));
        assertNamed(group.top(5).entries(), "m2", "m8");
        assertNamed(group.stream().toList(), "m2", "m8");
        assertNamed(group.among(List.of("m8")).entry("m8"), "m8");
        assertNamed(await(board.async().top(2)).entries(), "m1", "m2");
        assertNamed(await(board.async().page(4, 2, "m5")).ownEntry(), "m5");
        assertNamed(await(board.async().entry("m7")), "m7");
        assertThat(board.entry("nobody")).isEmpty();
    }

    @Test
    void everyReadOfACachedOrALiveBoardHasThem() {
        Leaderboard board = board(9);
        Leaderboard fast = local().topSize(2).details(names).build().wrap(board);
        assertEveryReadIsNamed(fast);
        assertEveryReadIsNamed(fast.currentPeriod());
        assertEveryReadIsNamed(
                local().topSize(2).estimateRanks(0.01).details(names).build().wrap(board));
        Leaderboard live = local().details(names).build().withDetails(board);
        assertEveryReadIsNamed(live);
        board.submit("new", 99);
        assertNamed(live.top(1).entries(), "new");
    }

    @Test
    void everyReadOfAMirrorHasThem() {
        Leaderboard board = board(9);
        SnapshotCache cache =
                local().details(names).friends(user -> List.of("m3")).build();
        try (BoardMirror first = BoardMirror.builder(cache.wrap(board)).start();
                BoardMirror second = BoardMirror.builder(board).start()) {
            first.awaitLoaded(ofSeconds(60));
            second.awaitLoaded(ofSeconds(60));
            assertEveryReadIsNamed(first.board());
            assertEveryReadIsNamed(cache.withDetails(second.board()));
            assertNamed(cache.amongFriends(first.board(), "m5").top(5).entries(), "m3", "m5");
            assertThat(cache.stats().rebuilds()).isZero();
        }
    }

    @Test
    void friendsHaveThemWithAndWithoutASnapshot() {
        Leaderboard board = board(9);
        for (int threshold : new int[] {1, 5}) {
            SnapshotCache cache = local().details(names)
                    .friends(user -> List.of("m3", "m4"))
                    .friendThreshold(threshold)
                    .build();
            Ranking circle = cache.amongFriends(cache.wrap(board), "m5");
            assertNamed(circle.top(5).entries(), "m3", "m4", "m5");
            assertNamed(circle.entry("m5"), "m5");
        }
    }

    @Test
    void aLargeGroupHasThemBeyondItsFirstThousandAndAsksOnlyForWhatIsShown() {
        Leaderboard board = board(1_002);
        List<String> all = board.stream().map(RankEntry::member).toList();
        Ranking group = local().details(names).build().withDetails(board).among(all);

        assertNamed(group.page(501, 2).entries(), "m1001", "m1002");
        assertThat(asked).containsExactly(List.of("m1001", "m1002"));
        assertNamed(group.stream().skip(999).toList(), "m1000", "m1001", "m1002");
    }

    @Test
    void friendsHaveThemBeyondTheTopOfTheirSnapshot() {
        SnapshotCache cache = local().topSize(1)
                .details(names)
                .friends(user -> List.of("m3", "m4"))
                .friendThreshold(1)
                .build();
        Ranking circle = cache.amongFriends(cache.wrap(board(9)), "m5");

        assertNamed(circle.entry("m5"), "m5");
        assertNamed(circle.stream().toList(), "m3", "m4", "m5");
    }

    @Test
    void theRanksThatAWriteReturnsHaveThem() {
        Leaderboard fast = local().details(names).build().wrap(board(4));
        fast.submit("m1", 10);
        RankedResult ranked = fast.submitAndRank(Submission.of("m4", 5));

        assertNamed(ranked.entry(), "m4");
        assertNamed(ranked.overtaken(), "m2", "m3");
        assertNamed(ranked.ahead(), "m1");
        assertThat(asked).hasSize(1);
        assertNamed(await(fast.async().submitAndRank(Submission.of("m5", 1))).entry(), "m5");
    }

    @Test
    void aReadAsksOnceForWhatIsNotCached() {
        Leaderboard fast = local().topSize(2).details(names).build().wrap(board(9));
        fast.top(2);
        fast.page(2, 3, "m9");
        fast.page(1, 9, "m9");
        fast.around("m5", 4, 4);
        assertThat(asked)
                .containsExactly(List.of("m1", "m2"), List.of("m4", "m5", "m6", "m9"), List.of("m3", "m7", "m8"));
        asked.clear();
        clock.advance(TTL);
        fast.entries(List.of("m1", "m4"));
        assertThat(asked).containsExactly(List.of("m1", "m4"));
    }

    @Test
    void aBoardHasASourceOfItsOwnOrNone() {
        SnapshotCache cache = shared().topSize(1)
                .details(names)
                .details("clans", members -> Map.of("m1", Map.of("flag", "red"), "m2", Map.of("flag", "blue")))
                .details("posts", DetailsSource.NONE)
                .build();
        assertNamed(cache.wrap(board(2)).entry("m2"), "m2");
        asked.clear();
        Leaderboard clans = cache.wrap(define("clans").build(store));
        for (Leaderboard own : List.of(clans, clans.partition("eu"))) {
            RankPage page = fill(own, 2).page(1, 1, "m2");
            assertThat(page.entries().get(0).details()).isEqualTo(Map.of("flag", "red"));
            assertThat(page.ownEntry().orElseThrow().details()).isEqualTo(Map.of("flag", "blue"));
        }
        Leaderboard posts = fill(define("posts").build(store), 2);
        assertThat(cache.wrap(posts).top(1).entries().get(0).details()).isEmpty();
        assertThat(cache.wrap(posts).entry("m2").orElseThrow().details()).isEmpty();
        assertThat(cache.withDetails(posts)).isSameAs(posts);
        assertThat(asked).isEmpty();
    }

    @Test
    void anErasureDropsThemEvenIfTheirLookUpIsUnderWay() {
        HeldDetails gate = new HeldDetails().hold();
        AtomicInteger lookUps = new AtomicInteger();
        DetailsSource versions = members -> {
            String name = "v" + lookUps.incrementAndGet();
            gate.detailsOf(members);
            return Map.of("m1", Map.of("name", name));
        };
        Leaderboard fast = local().details(versions).build().wrap(board(1));
        var overtaken = fast.async().entry("m1");
        gate.awaitEntry();
        for (String name : List.of("v2", "v3")) {
            fast.erase(List.of("m1"));
            gate.release();
            await(overtaken);
            fast.submit("m1", 1);
            assertThat(fast.entry("m1").orElseThrow().details()).containsEntry("name", name);
        }
    }

    @Test
    void aSourceThatKeepsFailingIsLeftAloneAndRanksAreStillServed() {
        AtomicInteger lookUps = new AtomicInteger();
        DetailsSource flaky = members -> {
            if (lookUps.incrementAndGet() <= 2) {
                throw new IOException("thrown on purpose by a test's look-up");
            }
            return names.detailsOf(members);
        };
        SnapshotCache cache = local().breaker(2, ofSeconds(1)).details(flaky).build();
        Leaderboard fast = cache.wrap(board(1));
        for (int i = 0; i < 5; i++) {
            assertThat(fast.entry("m1").orElseThrow().details()).isEmpty();
        }
        assertThat(cache.stats().failedDetails()).isEqualTo(2);
        clock.advance(ofSeconds(1));
        assertNamed(fast.entry("m1"), "m1");
    }

    @Test
    void anAsyncReadNeitherWaitsForTheSourceNorRunsItOnAnIoThread() {
        List<String> threads = new CopyOnWriteArrayList<>();
        CompletableFuture<Boolean> released = new CompletableFuture<>();
        DetailsSource slow = members -> {
            threads.add(Thread.currentThread().getName());
            await(released);
            return names.detailsOf(members);
        };
        try (RedisStore redis = redis().connect(RedisServer.shared().uri())) {
            Leaderboard live = local().details(slow)
                    .build()
                    .withDetails(fill(define("steps").build(redis), 3));
            try (BoardMirror mirror = BoardMirror.builder(live).start()) {
                mirror.awaitLoaded(ofSeconds(60));
                var stored = live.async().entry("m3");
                var mirrored = mirror.board().async().top(2);
                assertThat(mirrored.toCompletableFuture().isDone()).isFalse();
                released.complete(true);
                assertNamed(await(stored), "m3");
                assertNamed(await(mirrored).entries(), "m1", "m2");
            }
        }
        assertThat(threads).containsExactly("leaderboard-cache", "leaderboard-cache");
    }
}
