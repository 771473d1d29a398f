package io.leaderboard.archive.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import io.leaderboard.Freshness;
import io.leaderboard.Leaderboard;
import io.leaderboard.RankPage;
import io.leaderboard.ScoreEncoding;
import io.leaderboard.Submission;
import io.leaderboard.archive.Archive;
import io.leaderboard.archive.Tier;
import io.leaderboard.cache.SnapshotCache;
import io.leaderboard.redis.RedisStore;
import io.leaderboard.testkit.RedisServer;
import io.leaderboard.testkit.Row;
import io.leaderboard.testkit.archive.DailyBoards;
import io.leaderboard.testkit.archive.KilledMove;
import io.leaderboard.testkit.archive.MemoryArchive;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.h2.jdbcx.JdbcConnectionPool;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** An archive beside the real store and the cache. */
class RedisAndCacheTest {
    private static final Archive ARCHIVE = JdbcArchive.in(JdbcConnectionPool.create("jdbc:h2:mem:redis", "", ""))
            .createSchema();

    private static DailyBoards onRedis() {
        return new DailyBoards(RedisStore.connect(RedisServer.shared().uri()), "board-");
    }

    @ParameterizedTest
    @EnumSource
    void aPeriodLeavesRedisAndComesBackTheSame(ScoreEncoding encoding) {
        try (DailyBoards boards = onRedis()) {
            Leaderboard board = boards.builder(Tier.of(ARCHIVE))
                    .encoding(encoding)
                    .shards(3)
                    .build(boards.store);
            Random random = new Random(1);
            board.submitAll(IntStream.range(0, 300)
                    .mapToObj(i -> Submission.of("玩家" + i, random.nextLong(1L << random.nextInt(40))))
                    .toList());
            List<Row> expected = DailyBoards.rows(board);

            boards.keepHouseOn(3, board);
            assertThat(RedisServer.shared().cli("KEYS", "*" + boards.name + "*2025-06-01*"))
                    .isEmpty();
            assertThat(DailyBoards.rows(board.periodAt(DailyBoards.FIRST_DAY))).isEqualTo(expected);

            board.history().restore(DailyBoards.FIRST_DAY, DailyBoards.DAY);
            assertThat(RedisServer.shared().cli("KEYS", "*" + boards.name + "*2025-06-01*"))
                    .isNotEmpty();
            assertThat(DailyBoards.rows(board.periodAt(DailyBoards.FIRST_DAY))).isEqualTo(expected);
        }
    }

    @Test
    void anIdlePartitionIsFreedAndDroppedInOneRunBeforeItsRetention() {
        try (DailyBoards boards = onRedis()) {
            Leaderboard board = boards.builder(Tier.of(ARCHIVE))
                    .retention(DailyBoards.DAY.multipliedBy(30))
                    .dropIdlePartitionsAfter(DailyBoards.DAY.multipliedBy(5))
                    .build(boards.store);
            Leaderboard room = board.partition("room");
            List<Row> expected = DailyBoards.fill(room, 3);
            boards.keepHouseOn(1, board);
            assertThat(DailyBoards.stored(room)).hasSize(1);

            boards.keepHouseOn(6, board);

            assertThat(board.partitions()).isEmpty();
            assertThat(DailyBoards.rows(room.periodAt(DailyBoards.FIRST_DAY))).isEqualTo(expected);
        }
    }

    @Test
    @Tag("slow")
    void aKillAfterEachOperationOnRedisLosesNothing() {
        assertThat(KilledMove.atEachStep(RedisAndCacheTest::onRedis, ARCHIVE, new MemoryArchive(), KilledMove::inStore))
                .isGreaterThan(40);
    }

    @Test
    @Tag("slow")
    void theCacheReadsArchivedPeriodsAndFallsBackOnTheLatestWhenRedisIsGone() {
        try (RedisServer redis = RedisServer.start();
                DailyBoards boards = new DailyBoards(RedisStore.connect(redis.uri()), "board-")) {
            Leaderboard board = boards.build(Tier.of(ARCHIVE));
            List<Row> first = DailyBoards.fill(board, 3);
            boards.keepHouseOn(3, board);
            List<Row> yesterday = DailyBoards.fill(board, 5);
            boards.keepHouseOn(4, board);
            Leaderboard cached = SnapshotCache.builder()
                    .build()
                    .wrap(board, () -> board.history().latestArchived().orElseThrow());
            assertThat(Row.of(cached.periodAt(DailyBoards.FIRST_DAY).top(10).entries()))
                    .isEqualTo(first);

            redis.kill();

            RankPage page = cached.top(10);
            assertThat(page.freshness()).isEqualTo(Freshness.FALLBACK);
            assertThat(Row.of(page.entries())).isEqualTo(yesterday);
        }
    }
}
