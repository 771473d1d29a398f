package io.leaderboard.cache;

import static org.assertj.core.api.Assertions.assertThat;

import io.leaderboard.Freshness;
import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.RankPage;
import io.leaderboard.Reset;
import io.leaderboard.testkit.RedisServer;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Scores that have left a window, and that the store is still taking off, are never called fresh or live. */
@Timeout(120)
class WindowBacklogTest extends Fixture {
    private static final int MEMBERS = 30_000;

    @AutoClose
    private final LeaderboardStore redis = redis().connect(RedisServer.shared().uri());

    private Leaderboard expired() {
        Leaderboard board = fill(
                define("hot")
                        .resets(Reset.rolling(Duration.ofHours(1), Duration.ofMinutes(1)))
                        .manualHousekeeping()
                        .build(redis),
                MEMBERS);
        clock.advance(Duration.ofHours(2));
        return board;
    }

    @Test
    void aSnapshotOfThemIsStaleAndNotShared() {
        Leaderboard board = expired();

        RankPage first = local().sharedIn(redis).build().wrap(board).top(10);
        assertThat(first.entries()).isNotEmpty();
        assertThat(first.freshness()).isEqualTo(Freshness.STALE);

        board.housekeeping().run();
        RankPage later = local().sharedIn(redis).build().wrap(board).top(10);
        assertThat(later.entries()).isEmpty();
        assertThat(later.freshness()).isEqualTo(Freshness.FRESH);
    }

    @Test
    void anEstimatedRankDoesNotCountThem() {
        Leaderboard board = expired();
        board.submit("left", 1);

        assertThat(local().estimateRanks(0.01)
                        .build()
                        .wrap(board)
                        .entry("left")
                        .orElseThrow()
                        .rank())
                .isOne();
    }

    @Test
    void aSnapshotOfFriendsDoesNotHaveThem() {
        SnapshotCache cache = local().friends(user -> List.of("m9997", "m9998"))
                .friendThreshold(1)
                .build();

        RankPage page = cache.amongFriends(cache.wrap(expired()), "m9999").top(10);

        assertThat(page.entries()).isEmpty();
    }
}
