package io.leaderboard.cache;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.leaderboard.Freshness;
import io.leaderboard.InMemoryStore;
import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardListener;
import io.leaderboard.RankEntry;
import io.leaderboard.RankPage;
import io.leaderboard.RankStyle;
import io.leaderboard.testkit.Await;
import io.leaderboard.testkit.ReadCheck;
import io.leaderboard.testkit.Row;
import io.leaderboard.testkit.Threads;
import java.lang.management.ManagementFactory;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class SnapshotTest extends Fixture {
    @Test
    void pagesInsideTheTopComeFromOneSnapshotAndDeeperOnesAreLive() {
        SnapshotCache cache = local().topSize(10).build();
        Leaderboard fast = cache.wrap(board(30));
        RankPage first = fast.top(5);
        clock.advance(ofSeconds(1));
        fast.submit("m30", 100);

        RankPage second = fast.page(first.next().orElseThrow(), 5);
        for (RankPage page : List.of(second, fast.page(2, 5), await(fast.async().page(2, 5)))) {
            assertThat(members(page)).containsExactly("m6", "m7", "m8", "m9", "m10");
            assertThat(page.freshness()).isEqualTo(Freshness.FRESH);
            assertThat(page.asOf()).isEqualTo(START);
            assertThat(page.total()).isEqualTo(30);
        }
        assertThat(await(fast.async().top(1)).entries().get(0))
                .isSameAs(first.entries().get(0));
        assertThat(List.of(
                        fast.page(3, 5), fast.top(11), fast.page(second.next().orElseThrow(), 5)))
                .extracting(RankPage::freshness)
                .containsOnly(Freshness.LIVE);
        assertThat(fast.entry("m30").orElseThrow().rank()).isEqualTo(1);
        assertThat(cache.stats().rebuilds()).isEqualTo(1);
        assertThat(cache.stats().misses()).isEqualTo(1);
        assertThat(cache.stats().localHits()).isEqualTo(4);
        assertThat(cache.age(fast)).contains(ofSeconds(1));
    }

    @ParameterizedTest
    @EnumSource(RankStyle.class)
    void everyReadOfAHeldSnapshotAgreesWithTheBoard(RankStyle style) {
        Leaderboard board = define("ties").rankStyle(style).build(store);
        Random random = new Random(7);
        IntStream.range(0, 150).forEach(i -> board.submit("m" + i, random.nextInt(20)));
        SnapshotCache cache = local().topSize(70).build();

        new ReadCheck(cache.wrap(board), board.stream().map(Row::of).toList(), style, random).run(100);
        assertThat(cache.stats().localHits()).isGreaterThan(200);
    }

    @Test
    void aHitAllocatesLessThan64Bytes() {
        Leaderboard fast = shared().build().wrap(board(1_000));
        com.sun.management.ThreadMXBean threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
        Object[] kept = new Object[10_000];
        fast.top(100).entries().forEach(entry -> kept[0] = entry);
        kept[0] = fast.page(3, 20);

        long before = threads.getCurrentThreadAllocatedBytes();
        for (int i = 0; i < kept.length; i++) {
            kept[i] = (i % 2 == 0 ? fast.top(1_000) : fast.page(3, 20)).entries();
        }
        assertThat((threads.getCurrentThreadAllocatedBytes() - before) / kept.length)
                .isLessThan(64);
    }

    @Test
    void anOwnEntryIsLiveAndNeverContradictsItsPage() {
        Leaderboard fast = local().build().wrap(board(30));
        fast.top(5);
        fast.submit("m4", 100);
        fast.submit("m20", 10);

        RankPage moved = fast.page(1, 5, "m4");
        assertThat(moved.ownEntry()).contains(moved.entries().get(0));
        assertThat(members(moved)).containsExactly("m4", "m1", "m2", "m3", "m5");

        for (String member : List.of("m5", "m20")) {
            RankPage page = fast.page(1, 5, member);
            assertThat(page.freshness()).isEqualTo(Freshness.FRESH);
            assertThat(members(page)).containsExactly("m1", "m2", "m3", "m4", "m5");
            assertThat(page.ownEntry()).isPresent().isEqualTo(fast.entry(member));
        }
    }

    @Test
    void aHotBoardIsRefreshedAheadWithNobodyWaiting() {
        HeldDetails details = new HeldDetails();
        SnapshotCache cache = local().details(details).build();
        Leaderboard fast = cache.wrap(board(3));
        fast.top(1);
        fast.submit("m3", 10);
        details.hold();
        clock.advance(ofSeconds(8));

        assertThat(fast.top(1).freshness()).isEqualTo(Freshness.FRESH);
        details.awaitEntry();
        clock.advance(ofSeconds(2));
        assertThat(fast.top(1).freshness()).isEqualTo(Freshness.STALE);
        assertThat(cache.stats().servedAge()).isEqualTo(TTL);
        details.release();

        Await.until("the refresh is done", () -> members(fast.top(1)).contains("m3"));
        assertThat(fast.top(1).asOf()).isEqualTo(START.plusSeconds(8));
        assertThat(cache.stats().misses()).isEqualTo(1);
        assertThat(cache.stats().rebuilds()).isEqualTo(2);
        assertThat(cache.stats().rebuildTime()).isEqualTo(ofSeconds(2));
    }

    @Test
    void anIdleBoardCostsNothingAndItsFirstReaderGetsThePresent() {
        SnapshotCache cache = shared().build();
        Leaderboard fast = cache.wrap(board(3));
        fast.top(1);
        for (Duration idle : List.of(TTL, Duration.ofHours(1))) {
            long rebuilds = cache.stats().rebuilds();
            long score = fast.submit("m3", 10).score().orElseThrow().longValue();
            clock.advance(idle);
            assertThat(cache.stats().rebuilds()).isEqualTo(rebuilds);

            RankPage page = fast.top(1);
            assertThat(page.entries().get(0).score().longValue()).isEqualTo(score);
            assertThat(page.freshness()).isEqualTo(Freshness.FRESH);
            assertThat(page.asOf()).isEqualTo(clock.instant());
        }
    }

    @Test
    @Tag("slow")
    void memoryIsBoundedAcross50000Boards() {
        long limit = 2 << 20;
        SnapshotCache cache = local().maxMemory(limit).build();
        Threads.run(4, thread -> {
            for (int i = thread; i < 50_000; i += 4) {
                Leaderboard board = define("b" + i).build(store);
                board.submit("m" + i, 1);
                assertThat(members(cache.wrap(board).top(1))).containsExactly("m" + i);
            }
        });

        Await.until("eviction has caught up", () -> cache.stats().memoryBytes() <= limit);
        assertThat(cache.stats().memoryBytes()).isGreaterThan(limit / 2);
    }

    @Test
    void idleHandlesDoNotKeepEvictedSnapshots() {
        SnapshotCache cache = local().maxMemory(30_000).build();
        Map<Leaderboard, WeakReference<RankEntry>> shown = new HashMap<>();
        for (int i = 0; i < 30; i++) {
            Leaderboard fast = cache.wrap(fill(define("b" + i).build(store), 5));
            fast.top(1);
            shown.put(fast, new WeakReference<>(fast.top(1).entries().get(0)));
        }
        shown.keySet().removeIf(fast -> cache.age(fast).isPresent());

        assertThat(shown).hasSizeGreaterThan(10);
        Await.until("the evicted snapshots have been collected", () -> {
            System.gc();
            return shown.values().stream().allMatch(entry -> entry.refersTo(null));
        });
    }

    @Test
    void theListenerHearsHitsToo() {
        List<String> heard = new CopyOnWriteArrayList<>();
        Leaderboard fast = local().build()
                .wrap(define("steps")
                        .listener(new LeaderboardListener() {
                            @Override
                            public void onCall(String board, String operation, Duration took, Throwable failure) {
                                heard.add(operation);
                            }
                        })
                        .build(store));
        fast.top(1);
        fast.top(1);
        await(fast.async().page(1, 1));

        assertThat(heard).containsExactly("top", "top", "page");
    }

    @Test
    void badSettingsAreRefusedByName() {
        Map.<String, Consumer<SnapshotCacheBuilder>>of(
                        "topSize", builder -> builder.topSize(10_001),
                        "ttl", builder -> builder.ttl(Duration.ZERO),
                        "jitter", builder -> builder.jitter(ofSeconds(-1)),
                        "lease", builder -> builder.lease(Duration.ofDays(2)),
                        "pages", builder -> builder.underOverload(2, 0),
                        "sharedIn", builder -> builder.maxMemory(0).build())
                .forEach((name, setting) -> assertThatThrownBy(() -> setting.accept(SnapshotCache.builder()))
                        .isInstanceOf(IllegalArgumentException.class)
                        .hasMessageContaining(name));
    }

    @Test
    void aCacheRefusesBoardsThatAreNotItsOwn() {
        SnapshotCache cache = local().build();
        Leaderboard board = board(1);
        cache.wrap(board);

        assertThatThrownBy(() -> cache.wrap(define("steps").build(InMemoryStore.create())))
                .hasMessageContaining("a cache for each store");
        assertThatThrownBy(() -> cache.age(board)).hasMessageContaining("from this cache's wrap");
        assertThatThrownBy(() -> cache.age(local().build().wrap(board))).hasMessageContaining("from this cache's wrap");
    }
}
