package io.leaderboard.cache.internal;

import io.leaderboard.cache.DetailsSource;
import io.leaderboard.cache.FriendSource;
import io.leaderboard.internal.spi.Backend;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** The settings of one cache. Times of type {@code long} are in nanoseconds.
 *
 * @param rankMargin the share of a rank that an estimate may be off, or 0 if ranks are counted
 */
public record Settings(
        int topSize,
        double rankMargin,
        Lifetime lifetime,
        boolean versioned,
        @Nullable Backend shared,
        Duration lease,
        long maxMemory,
        long absentTtl,
        Sources details,
        long detailsTtl,
        Friends friends,
        Outage outage,
        Overload overload,
        LongSupplier ticker) {
    /** The sources of details: one for all boards, and those that single boards have in its place. */
    public record Sources(DetailsSource common, Map<String, DetailsSource> byBoard) {
        public @Nullable DetailsSource of(String board) {
            DetailsSource source = byBoard.getOrDefault(board, common);
            return source.equals(DetailsSource.NONE) ? null : source;
        }
    }

    public record Friends(@Nullable FriendSource source, int threshold, Lifetime lifetime) {}

    public record Outage(Duration deadline, int failures, Duration pause, boolean empty) {}

    public record Overload(Set<String> coreBoards, int ttlFactor, int pages) {}

    public Duration deadline() {
        return outage.deadline();
    }

    /** The name includes what the snapshot holds, so that caches with different settings do not share it. */
    public String snapshotName(String kind, String board, String ranking) {
        return kind + (details.of(board) == null ? "" : "+details") + ":" + ranking;
    }
}
