package io.leaderboard.cache;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import io.leaderboard.InMemoryStore;
import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.Outcome;
import io.leaderboard.RankEntry;
import io.leaderboard.Score;
import io.leaderboard.testkit.RedisServer;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.condition.JRE;

/** Ten thousand virtual threads use the blocking API at once. */
@EnabledForJreRange(min = JRE.JAVA_21)
class VirtualThreadsTest {
    private static final int THREADS = 10_000;
    private static final String TEAM = "team";

    @Test
    void inMemory() throws Exception {
        try (LeaderboardStore store = InMemoryStore.create()) {
            everyWriteCountsOnce(store);
        }
    }

    @Test
    void onRedis() throws Exception {
        try (LeaderboardStore store =
                Fixture.redis().connect(RedisServer.shared().uri())) {
            everyWriteCountsOnce(store);
        }
    }

    private static void everyWriteCountsOnce(LeaderboardStore store) throws Exception {
        Leaderboard board = Leaderboard.builder("crowd").shards(4).build(store);
        Leaderboard cached =
                SnapshotCache.hot(store).timeout(ofSeconds(40)).build().wrap(board);
        ThreadMXBean platform = ManagementFactory.getThreadMXBean();
        platform.resetPeakThreadCount();
        int platformBefore = platform.getThreadCount();
        CountDownLatch everyone = new CountDownLatch(THREADS);

        List<Long> teamScores = onVirtualThreads(IntStream.range(0, THREADS)
                .<Callable<Long>>mapToObj(number -> () -> {
                    everyone.countDown();
                    everyone.await();
                    assertThat(board.submit("m" + number, number).outcome()).isEqualTo(Outcome.APPLIED);
                    assertThat(board.entry("m" + number).map(RankEntry::score)).contains(Score.of(number));
                    assertThat(cached.top(10).entries()).isNotEmpty();
                    return board.submit(TEAM, 1).score().orElseThrow().longValue();
                })
                .toList());

        assertThat(teamScores.stream().sorted().toList())
                .isEqualTo(LongStream.rangeClosed(1, THREADS).boxed().toList());
        assertThat(board.stream().map(entry -> entry.score().longValue()).toList())
                .isEqualTo(LongStream.rangeClosed(0, THREADS)
                        .mapToObj(place -> THREADS - place)
                        .toList());
        // Waiting callers must not cost a platform thread each.
        assertThat(platform.getPeakThreadCount() - platformBefore)
                .isLessThan(50 + 3 * Runtime.getRuntime().availableProcessors());
    }

    private static <T> List<T> onVirtualThreads(List<Callable<T>> tasks) throws Exception {
        // By name, since the sources are compiled for Java 17.
        ExecutorService threads = (ExecutorService)
                Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null);
        try {
            List<T> results = new ArrayList<>();
            for (Future<T> task : threads.invokeAll(tasks, 3, TimeUnit.MINUTES)) {
                results.add(task.get());
            }
            return results;
        } finally {
            threads.shutdownNow();
        }
    }
}
