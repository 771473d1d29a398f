package io.leaderboard.redis;

import static org.assertj.core.api.Assertions.assertThat;

import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.RankEntry;
import io.leaderboard.StoreException;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.facade.BoardHandle;
import io.leaderboard.internal.facade.MirrorHandle;
import io.leaderboard.testkit.Await;
import java.time.Duration;
import java.util.List;

/** A mirror on a store of its own, which meets the same faults as a {@link Workload}. */
final class MirrorCheck implements AutoCloseable {
    private final LeaderboardStore store;
    private final Leaderboard board;
    private final MirrorHandle mirror;

    MirrorCheck(LeaderboardStore store, Leaderboard board) {
        this.store = store;
        this.board = board;
        mirror = new MirrorHandle(board, List.of(), 0, () -> 0);
    }

    /** Fails unless the mirror shows what the store has. Nobody may be writing, but a write that timed out can still arrive. */
    void compare() {
        Await.until("the mirror can be compared", () -> {
            try {
                long before = version();
                mirror.awaitLoaded(Duration.ofSeconds(30));
                List<RankEntry> mirrored = mirror.board().stream().toList();
                List<RankEntry> stored = board
                        .among(mirrored.stream().map(RankEntry::member).toList())
                        .stream()
                        .toList();
                long size = board.size();
                if (version() != before) {
                    return false;
                }
                assertThat(mirror.members()).as("mirrored members").isEqualTo(size);
                assertThat(withMetadata(mirrored)).as("the mirror").isEqualTo(withMetadata(stored));
                return true;
            } catch (StoreException passing) {
                return false;
            }
        });
    }

    @Override
    public void close() {
        mirror.close();
        store.close();
    }

    private long version() {
        return Futures.await(BoardHandle.behind(board).shardSet().version());
    }

    private static List<String> withMetadata(List<RankEntry> entries) {
        return entries.stream()
                .map(entry -> entry + " " + entry.achievedAt() + " " + entry.metadata())
                .toList();
    }
}
