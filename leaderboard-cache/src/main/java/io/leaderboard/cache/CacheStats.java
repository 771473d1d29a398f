package io.leaderboard.cache;

import com.fasterxml.jackson.annotation.JsonValue;
import io.leaderboard.Freshness;
import io.leaderboard.cache.internal.Count;
import io.leaderboard.cache.internal.Counters;
import io.leaderboard.internal.value.JsonShape;
import java.time.Duration;

/** A cache's counts since it was built, which only rise, and its state at one moment. Immutable. */
public final class CacheStats {
    /** Whether reads are sent to the store. */
    public enum BreakerState {
        /** Reads are sent to the store. */
        CLOSED,
        /** Reads are not sent to the store, and fall back at once. */
        OPEN,
        /** One read is finding out whether the store is back. */
        HALF_OPEN
    }

    private final Counters.Reading reading;
    private final long bytes;
    private final BreakerState breakerState;

    CacheStats(Counters.Reading reading, long bytes, BreakerState breakerState) {
        this.reading = reading;
        this.bytes = bytes;
        this.breakerState = breakerState;
    }

    /** Returns how many reads a snapshot in this process answered without waiting. */
    public long localHits() {
        return count(Count.LOCAL_HITS);
    }

    /** Returns how many snapshots were taken from the store in place of a rebuild. */
    public long sharedHits() {
        return count(Count.SHARED_HITS);
    }

    /** Returns how many look-ups were spared because the member was known to be unranked. */
    public long absentHits() {
        return count(Count.ABSENT_HITS);
    }

    /** Returns how many reads had to wait for a snapshot. */
    public long misses() {
        return count(Count.MISSES);
    }

    /** Returns how many snapshots this cache read off their boards. */
    public long rebuilds() {
        return count(Count.REBUILDS);
    }

    /** Returns the time that those rebuilds took together, details included. */
    public Duration rebuildTime() {
        return Duration.ofNanos(count(Count.REBUILD_NANOS));
    }

    /** Returns how many attempts to refresh a snapshot failed. */
    public long failedRefreshes() {
        return count(Count.FAILED_REFRESHES);
    }

    /** Returns how many look-ups of details failed or were late. */
    public long failedDetails() {
        return count(Count.FAILED_DETAILS);
    }

    /** Returns how many shared snapshots were passed over as damaged or of an unknown format. */
    public long damagedSnapshots() {
        return count(Count.DAMAGED);
    }

    /** Returns how many pages and friend rankings were served {@link Freshness#STALE}. */
    public long staleReads() {
        return count(Count.STALE_READS);
    }

    /** Returns how many pages came from a fallback ranking. */
    public long fallbacks() {
        return count(Count.FALLBACKS);
    }

    /** Returns how many pages and friend rankings were unavailable, whether the read was empty or failed. */
    public long unavailableReads() {
        return count(Count.UNAVAILABLE_READS);
    }

    /** Returns the age of the last snapshot that was served while due for a refresh. Readers see no older ones. */
    public Duration servedAge() {
        return Duration.ofNanos(reading.servedAge());
    }

    /** Returns the estimated size of the snapshots in this process. */
    public long memoryBytes() {
        return bytes;
    }

    /** Returns the worst state among the circuit breakers in front of the store's nodes. */
    public BreakerState breakerState() {
        return breakerState;
    }

    @Override
    public String toString() {
        return "CacheStats[localHits=" + localHits() + ", sharedHits=" + sharedHits() + ", misses=" + misses()
                + ", rebuilds=" + rebuilds() + ", staleReads=" + staleReads() + ", fallbacks=" + fallbacks()
                + ", breaker=" + breakerState + "]";
    }

    private long count(Count count) {
        return reading.counts().getOrDefault(count, 0L);
    }

    @JsonValue
    private Object json() {
        return new JsonShape()
                .with("localHits", localHits())
                .with("sharedHits", sharedHits())
                .with("absentHits", absentHits())
                .with("misses", misses())
                .with("rebuilds", rebuilds())
                .with("rebuildTime", rebuildTime())
                .with("failedRefreshes", failedRefreshes())
                .with("failedDetails", failedDetails())
                .with("damagedSnapshots", damagedSnapshots())
                .with("staleReads", staleReads())
                .with("fallbacks", fallbacks())
                .with("unavailableReads", unavailableReads())
                .with("servedAge", servedAge())
                .with("memoryBytes", memoryBytes())
                .with("breakerState", breakerState())
                .toMap();
    }
}
