package consumer;

import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.RankPage;
import io.leaderboard.Reset;
import io.leaderboard.archive.Tier;
import io.leaderboard.archive.jdbc.JdbcArchive;
import io.leaderboard.cache.SnapshotCache;
import io.leaderboard.ingest.Action;
import io.leaderboard.ingest.Pipeline;
import io.leaderboard.redis.RedisStore;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import org.h2.jdbcx.JdbcConnectionPool;

/** Scores, caches and archives a day, which takes every module that has a descriptor. */
public final class Extensions {
    private static final Instant NOON = Instant.parse("2025-06-01T12:00:00Z");

    private Extensions() {}

    public static void main(String[] args) {
        JdbcConnectionPool h2 = JdbcConnectionPool.create("jdbc:h2:mem:archive", "", "");
        Tier tier = Tier.of(JdbcArchive.in(h2).createSchema());
        try (LeaderboardStore store = RedisStore.connect(args[0])) {
            Leaderboard hot = board(store, tier, NOON);
            try (Pipeline pipeline =
                    Pipeline.builder(hot).rules("hot = LIKE * 2").build()) {
                pipeline.submit(Action.of("LIKE", "post-7").amount(3));
            }
            RankPage cached = SnapshotCache.cold(store).build().wrap(hot).top(10);
            print(cached);
            System.out.println(cached.freshness());

            Leaderboard nextDay = board(store, tier, NOON.plus(Duration.ofDays(1)));
            nextDay.housekeeping().run();
            print(nextDay.history().latestArchived().orElseThrow().top(10));
        } finally {
            h2.dispose();
        }
    }

    private static Leaderboard board(LeaderboardStore store, Tier tier, Instant now) {
        return Leaderboard.builder("hot")
                .resets(Reset.daily(ZoneOffset.UTC))
                .archive(tier)
                .manualHousekeeping()
                .clock(Clock.fixed(now, ZoneOffset.UTC))
                .build(store);
    }

    private static void print(RankPage page) {
        page.entries().forEach(entry -> System.out.println(entry.member() + " " + entry.score()));
    }
}
