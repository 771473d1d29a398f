package io.leaderboard.bench.clients;

import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.cache.SnapshotCache;
import io.leaderboard.cache.SnapshotCacheBuilder;
import java.time.Duration;

/** The library's cache, as every measurement sets it up. */
public final class Snapshots {
    private Snapshots() {}

    /** Returns the board behind a snapshot that is shared in the store, with a fifth of its lifetime as jitter. */
    public static Leaderboard wrap(Leaderboard board, LeaderboardStore store, Duration ttl) {
        return cache(store, ttl).build().wrap(board);
    }

    /** As {@link #wrap}, with own ranks that are estimated to half a percent. */
    public static Leaderboard estimating(Leaderboard board, LeaderboardStore store, Duration ttl) {
        return cache(store, ttl).estimateRanks(0.005).build().wrap(board);
    }

    private static SnapshotCacheBuilder cache(LeaderboardStore store, Duration ttl) {
        return SnapshotCache.builder().ttl(ttl).jitter(ttl.dividedBy(5)).sharedIn(store);
    }
}
