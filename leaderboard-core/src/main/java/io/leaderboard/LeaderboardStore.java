package io.leaderboard;

import io.leaderboard.internal.catalog.StoredBoards;
import io.leaderboard.internal.spi.Backend;
import java.util.List;

/**
 * Where boards are kept: an {@link InMemoryStore} or a {@code RedisStore}. Thread-safe; one serves any number of boards.
 */
public interface LeaderboardStore extends AutoCloseable {
    /** Returns the operations that boards are built on. Not API: it can change in any release. */
    @SuppressWarnings("exports")
    Backend backend();

    /** Returns the names of the store's boards, sorted. Blocks. */
    default List<String> boards() {
        return StoredBoards.names(backend()).sorted().toList();
    }

    /** Finishes the operations under way and releases what the store holds. Later calls on its boards fail. */
    @Override
    void close();
}
