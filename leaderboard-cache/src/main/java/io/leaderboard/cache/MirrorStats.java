package io.leaderboard.cache;

import com.fasterxml.jackson.annotation.JsonValue;
import io.leaderboard.LeaderboardException;
import io.leaderboard.internal.facade.MirrorHandle;
import io.leaderboard.internal.value.JsonShape;
import java.time.Duration;
import java.util.Optional;

/** The state of a {@link BoardMirror} at one moment, over all its views. Immutable. */
public final class MirrorStats {
    private final Optional<Duration> lag;
    private final long members;
    private final long memoryBytes;
    private final long reloads;
    private final Optional<LeaderboardException> failure;

    MirrorStats(MirrorHandle mirror) {
        lag = mirror.lag();
        members = mirror.members();
        memoryBytes = mirror.bytes();
        reloads = mirror.reloads();
        failure = mirror.failure();
    }

    /** Returns whether every view holds its current period. Until then, some reads go to the store. */
    public boolean isLoaded() {
        return lag.isPresent();
    }

    /** Returns how far the mirror is behind the store at most, if it is loaded. From one second on, pages are {@code STALE}. */
    public Optional<Duration> lag() {
        return lag;
    }

    /** Returns how many members it holds. A member counts once for each view. */
    public long members() {
        return members;
    }

    /** Returns the estimated heap that it takes. */
    public long memoryBytes() {
        return memoryBytes;
    }

    /**
     * Returns how often it has had to load a shard or a whole view again. A new period does not count.
     *
     * <p>The count rises if the ranking is replaced, Redis fails over, shards are split, or the mirror falls too far behind the
     * writes.
     */
    public long reloads() {
        return reloads;
    }

    /** Returns why it does not follow the store just now, such as an outage or a lack of memory. It keeps trying. */
    public Optional<LeaderboardException> failure() {
        return failure;
    }

    @Override
    public String toString() {
        return members + " members in " + memoryBytes + " bytes, "
                + lag.map(behind -> behind.toMillis() + " ms behind").orElse("not loaded")
                + failure.map(cause -> ": " + cause.getMessage()).orElse("");
    }

    @JsonValue
    private Object json() {
        return new JsonShape()
                .with("isLoaded", isLoaded())
                .with("lag", lag())
                .with("members", members())
                .with("memoryBytes", memoryBytes())
                .with("reloads", reloads())
                .with("failure", failure())
                .toMap();
    }
}
