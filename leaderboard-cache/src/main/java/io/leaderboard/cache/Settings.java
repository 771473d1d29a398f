package io.leaderboard.cache;

import io.leaderboard.internal.store.Backend;
import java.time.Duration;
import java.util.Set;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** What a builder was told. Times that are numbers are nanoseconds. */
record Settings(
        int topSize,
        Lifetime lifetime,
        boolean versioned,
        @Nullable Backend shared,
        Duration lease,
        long maxMemory,
        long absentTtl,
        @Nullable DetailsSource details,
        long detailsTtl,
        Friends friends,
        Outage outage,
        Overload overload,
        LongSupplier ticker) {
    record Friends(@Nullable FriendSource source, int threshold, Lifetime lifetime) {}

    record Outage(Duration deadline, int failures, Duration pause, boolean empty) {}

    record Overload(Set<String> coreBoards, int ttlFactor, int pages) {}

    Duration deadline() {
        return outage.deadline();
    }

    /** Caches share a snapshot only if they would put the same into it. */
    String snapshotName(String kind, String ranking) {
        return kind + (details == null ? "" : "+details") + ":" + ranking;
    }
}
