package io.leaderboard.spring;

import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.unit.DataSize;

/**
 * The snapshot cache.
 *
 * @param topSize Entries in a snapshot. Default: 1000.
 * @param estimateRanks Estimates own ranks to within this share, such as 0.005. Default: off.
 * @param ttl How long a snapshot is fresh. Default: 5s.
 * @param jitter The most that is added to the TTL at random. Default: a fifth of it.
 * @param checkVersionEvery Rebuilds a snapshot only if its board was written, checking this often. Default: off.
 * @param shared Whether instances share snapshots through the store.
 * @param lease How long one instance may take to rebuild. Default: 3s.
 * @param maxMemory The size of the snapshots in this process. Default: 128MB.
 * @param absentTtl How long an empty board or an unknown member is remembered. Default: 1s.
 * @param friendThreshold With more friends than this, a ranking among them is a snapshot. Default: 500.
 * @param friendTtl How long such a snapshot is fresh. Default: 5m.
 * @param timeout How long a read waits for the store before it falls back. Default: 2s.
 * @param breakerFailures How many failed reads in a row open the circuit breaker.
 * @param breakerPause How long the open breaker waits before it tries the store again.
 * @param emptyWhenUnavailable Whether a page that nothing can give is empty rather than an exception.
 * @param coreBoards The boards that ignore the overload switch.
 * @param overloadTtlFactor How many times as long snapshots live under overload.
 * @param overloadPages How many pages are shown under overload.
 */
record CacheProperties(
        @Nullable Integer topSize,
        @Nullable Double estimateRanks,
        @Nullable Duration ttl,
        @Nullable Duration jitter,
        @Nullable Duration checkVersionEvery,
        @DefaultValue("true") boolean shared,
        @Nullable Duration lease,
        @Nullable DataSize maxMemory,
        @Nullable Duration absentTtl,
        @Nullable Integer friendThreshold,
        @Nullable Duration friendTtl,
        @Nullable Duration timeout,
        @DefaultValue("5") int breakerFailures,
        @DefaultValue("1s") Duration breakerPause,
        boolean emptyWhenUnavailable,
        @DefaultValue List<String> coreBoards,
        @DefaultValue("6") int overloadTtlFactor,
        @DefaultValue("5") int overloadPages) {}
