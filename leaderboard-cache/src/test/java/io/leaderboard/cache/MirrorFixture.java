package io.leaderboard.cache;

import static org.assertj.core.api.Assertions.assertThat;

import io.leaderboard.Freshness;
import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardBuilder;
import io.leaderboard.RankEntry;
import io.leaderboard.Ranking;
import io.leaderboard.testkit.MovableClock;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.AfterEach;

/** Starts mirrors whose lag grows only when a test says so, and closes them and their stores. */
abstract class MirrorFixture {
    static final Duration PATIENCE = Duration.ofSeconds(60);

    final MovableClock clock = new MovableClock(Fixture.START);
    final AtomicLong ticker = new AtomicLong();
    private final Deque<AutoCloseable> open = new ArrayDeque<>();

    @AfterEach
    void closeAll() throws Exception {
        while (!open.isEmpty()) {
            open.pop().close();
        }
    }

    <T extends AutoCloseable> T closing(T resource) {
        open.push(resource);
        return resource;
    }

    LeaderboardBuilder define() {
        return Leaderboard.builder("power").clock(clock).manualHousekeeping();
    }

    BoardMirror start(BoardMirrorBuilder builder) {
        return closing(builder.ticker(ticker::get).start());
    }

    BoardMirror loaded(Leaderboard board) {
        BoardMirror mirror = start(BoardMirror.builder(board));
        mirror.awaitLoaded(PATIENCE);
        return mirror;
    }

    static void assertShows(BoardMirror mirror, Ranking stored) {
        mirror.awaitLoaded(PATIENCE);
        assertShows(mirror.board(), stored);
    }

    /** It asks the store about the mirror's members, because a board with an exact top cannot list its own. */
    static void assertShows(Ranking mirrored, Ranking stored) {
        assertThat(mirrored.top(1).freshness()).isEqualTo(Freshness.FRESH);
        List<RankEntry> all = mirrored.stream().toList();
        List<RankEntry> expected = stored
                .among(all.stream().map(RankEntry::member).toList())
                .stream()
                .toList();
        assertThat(all).hasSize((int) stored.size()).isEqualTo(expected);
        assertThat(all.stream().map(RankEntry::metadata).toList())
                .isEqualTo(expected.stream().map(RankEntry::metadata).toList());
        assertThat(mirrored.top(20).entries()).isEqualTo(all.subList(0, Math.min(20, all.size())));
    }
}
