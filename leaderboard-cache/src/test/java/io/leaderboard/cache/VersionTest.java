package io.leaderboard.cache;

import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.leaderboard.BoardDeletedException;
import io.leaderboard.Freshness;
import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.Submission;
import io.leaderboard.testkit.RedisServer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class VersionTest extends Fixture {
    private static final Duration INTERVAL = ofMillis(200);

    @Test
    void aQuietBoardIsCheckedButNotReadAgain() {
        try (RedisServer server = RedisServer.start();
                LeaderboardStore redis = redis().connect(server.uri())) {
            Leaderboard board = fill(define("steps").shards(3).build(redis), 30);
            Leaderboard fast =
                    local().sharedIn(redis).checkVersionEvery(INTERVAL).build().wrap(board);
            fast.top(1);
            long reads = calls(server, "zrange");
            assertThat(reads).isPositive();
            for (Duration quiet : List.of(INTERVAL, INTERVAL, Duration.ofHours(1))) {
                clock.advance(quiet);
                assertThat(fast.top(1).freshness()).isEqualTo(Freshness.FRESH);
                assertThat(fast.top(1).asOf()).isEqualTo(clock.instant());
            }
            assertThat(calls(server, "zrange")).isEqualTo(reads);
        }
    }

    @Test
    void aWriteToAnyShardShowsWithinTheIntervalAfterOneRebuildForAll() {
        Leaderboard board = fill(define("steps").shards(3).build(store), 9);
        SnapshotCacheBuilder settings = shared().checkVersionEvery(INTERVAL);
        List<SnapshotCache> caches = List.of(settings.build(), settings.build());
        for (int i = 1; i <= 9; i++) {
            board.submit("m" + i, 100L * i);
            for (SnapshotCache cache : caches) {
                clock.advance(INTERVAL);
                assertThat(members(cache.wrap(board).top(1))).containsExactly("m" + i);
            }
        }

        assertThat(caches).extracting(cache -> cache.stats().rebuilds()).containsExactly(9L, 0L);
    }

    @Test
    void removalsReplacementsAndDeletionsElsewhereAreNoticed() {
        Leaderboard board = board(3);
        Leaderboard fast = shared().checkVersionEvery(INTERVAL).build().wrap(board);
        fast.top(1);

        board.ban("m1");
        clock.advance(INTERVAL);
        assertThat(members(fast.top(1))).containsExactly("m2");
        board.replaceWith(Stream.of(Submission.of("ann", 1)));
        clock.advance(INTERVAL);
        assertThat(members(fast.top(1))).containsExactly("ann");
        board.delete();
        clock.advance(INTERVAL);
        assertThatThrownBy(() -> fast.top(1)).isInstanceOf(BoardDeletedException.class);
    }

    @Test
    void aPartitionThatIsDroppedAndWrittenAgainIsNoticed() {
        Leaderboard room = board(0).partition("room");
        Leaderboard fast = shared().checkVersionEvery(INTERVAL).build().wrap(room);
        room.submit("ann", 1);
        fast.top(1);
        clock.advance(INTERVAL);
        room.delete();
        room.submit("bob", 1);

        assertThat(members(fast.top(1))).containsExactly("bob");
    }

    @Test
    void detailsStillExpireWithTheTtl() {
        AtomicInteger lookUps = new AtomicInteger();
        Leaderboard fast = shared().checkVersionEvery(INTERVAL)
                .details(members -> Map.of("m1", Map.of("name", "v" + lookUps.incrementAndGet())))
                .build()
                .wrap(board(1));
        for (String name : List.of("v1", "v1", "v2")) {
            assertThat(fast.top(1).entries().get(0).details()).containsEntry("name", name);
            clock.advance(TTL.dividedBy(2));
        }
    }
}
