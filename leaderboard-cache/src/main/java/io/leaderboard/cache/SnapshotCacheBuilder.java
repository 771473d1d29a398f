package io.leaderboard.cache;

import static java.util.Objects.requireNonNull;

import io.leaderboard.Freshness;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.RankEntry;
import io.leaderboard.cache.internal.Lifetime;
import io.leaderboard.cache.internal.Settings;
import io.leaderboard.internal.spi.Backend;
import io.leaderboard.internal.value.Limits;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.LongSupplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The settings of a {@link SnapshotCache}. A bad value fails at the call that sets it. Not thread-safe. */
public final class SnapshotCacheBuilder {
    private static final Duration SHORTEST = Duration.ofMillis(1);
    private static final Duration LONGEST = Duration.ofDays(1);
    private static final int JITTER_SHARE = 5;
    private static final double LEAST_MARGIN = 0.001;
    private static final double MOST_MARGIN = 0.1;

    private int topSize = 1_000;
    private double rankMargin;
    private Duration ttl = Duration.ofSeconds(5);
    private @Nullable Duration jitter;
    private @Nullable Duration versionCheck;
    private @Nullable Backend shared;
    private Duration lease = Duration.ofSeconds(3);
    private long maxMemory = 128L << 20;
    private Duration absentTtl = Duration.ofSeconds(1);
    private DetailsSource details = DetailsSource.NONE;
    private final Map<String, DetailsSource> detailsByBoard = new HashMap<>();
    private @Nullable FriendSource friends;
    private int friendThreshold = 500;
    private Duration friendTtl = Duration.ofMinutes(5);
    private Duration timeout = Duration.ofSeconds(2);
    private int breakerFailures = 5;
    private Duration breakerPause = Duration.ofSeconds(1);
    private boolean emptyWhenUnavailable;
    private Set<String> coreBoards = Set.of();
    private int overloadTtlFactor = 6;
    private int overloadPages = 5;
    private LongSupplier ticker = System::nanoTime;

    SnapshotCacheBuilder() {}

    /** Sets how many entries a snapshot holds, 1 to 10,000; by default 1,000. A page that goes deeper is read live. */
    public SnapshotCacheBuilder topSize(int entries) {
        topSize = Limits.checkRange("topSize", entries, 1, Limits.MAX_PAGE);
        return this;
    }

    /**
     * Estimates a page's own entry, {@code entry} and {@code percentile}, instead of asking every shard. Each then costs one
     * look-up of the live score, which is exact. By default ranks are counted.
     *
     * <p>A member within the snapshot's entries has its rank among those. Any other rank comes from landmarks: positions
     * that are read off the board, shared and refreshed like a snapshot. On the board as the landmarks saw it, the true rank
     * is within {@link RankEntry#rankMargin()}. A percentile p is off by at most {@code margin × (100 − p)} points. On a
     * board with an exact top, the error of its sample comes on top of both.
     *
     * <p>At 0.005, a refresh reads about 1,300 positions from each shard of a million members, and the landmarks take about 0.5 MB.
     * With hundreds of shards or in version mode, that is a noticeable load on Redis, so choose a larger margin or a longer lifetime.
     * Up to 16,000 look-ups may wait for one shard. If more arrive, a page has {@code OWN_ENTRY_DROPPED}, and {@code entry} fails with
     * {@code QUEUE_FULL}.
     *
     * <p>Ranks are still counted on a board with a half-life, and in an ended period of a board with archives. With {@code keepBest},
     * they are counted for a member that is near the cap or has just moved within the snapshot. In a rolling window, reads wait until
     * an expired step is gone.
     *
     * @param margin the share of a rank that it may be off, from 0.001 to 0.1. Half the margin takes twice the landmarks
     */
    public SnapshotCacheBuilder estimateRanks(double margin) {
        if (!(margin >= LEAST_MARGIN && margin <= MOST_MARGIN)) {
            throw new IllegalArgumentException(
                    "estimateRanks must be from " + LEAST_MARGIN + " to " + MOST_MARGIN + ", but is " + margin);
        }
        rankMargin = margin;
        return this;
    }

    /** Sets the least time that a snapshot counts as fresh, from when it was read off the board; by default 5 s. */
    public SnapshotCacheBuilder ttl(Duration ttl) {
        this.ttl = Limits.checkRange("ttl", ttl, SHORTEST, LONGEST);
        return this;
    }

    /** Sets the most that is added at random to each snapshot's TTL; by default a fifth of the TTL. */
    public SnapshotCacheBuilder jitter(Duration jitter) {
        this.jitter = Limits.checkRange("jitter", jitter, Duration.ZERO, LONGEST);
        return this;
    }

    /**
     * Turns version mode on: a snapshot is fresh for this long, after which a counter that writes advance is checked,
     * and the snapshot is rebuilt only if that has moved. The TTL then limits only the age of the details.
     *
     * <p>All views and periods of a board or partition share the same counters. A board that is written all the time is rebuilt in
     * every interval.
     */
    public SnapshotCacheBuilder checkVersionEvery(Duration interval) {
        versionCheck = Limits.checkRange("checkVersionEvery", interval, SHORTEST, LONGEST);
        return this;
    }

    /**
     * Shares snapshots with other processes through a store, usually the boards' own, so that one of them rebuilds for
     * all. By default each cache reads the board for itself. Caches of different stores may share their snapshots in
     * one store: each gets only those of its own boards.
     */
    public SnapshotCacheBuilder sharedIn(LeaderboardStore store) {
        shared = requireNonNull(store, "store").backend();
        return this;
    }

    /**
     * Sets how long one process may take to rebuild a shared snapshot before another takes over; by default 3 s. A
     * rebuild that takes longer is not shared.
     */
    public SnapshotCacheBuilder lease(Duration lease) {
        this.lease = Limits.checkRange("lease", lease, SHORTEST, LONGEST);
        return this;
    }

    /**
     * Sets the estimated bytes of snapshots to hold in this process; by default 128 MiB. With 0 they are only shared.
     *
     * <p>At the limit, the snapshots that are read least are evicted. A snapshot of 1,000 entries with short ids counts as 0.35 MB.
     * One that is larger than a fifth of the limit may not be kept.
     */
    public SnapshotCacheBuilder maxMemory(long bytes) {
        Limits.checkRange("maxMemory", bytes, 0, 1L << 40);
        maxMemory = bytes;
        return this;
    }

    /**
     * Sets how long an empty board or an unknown member is remembered; by default 1 s, and at most the TTL.
     *
     * <p>The cache remembers up to 50,000 unknown members. Each new id still costs one look-up.
     */
    public SnapshotCacheBuilder absentTtl(Duration ttl) {
        absentTtl = Limits.checkRange("absentTtl", ttl, SHORTEST, LONGEST);
        return this;
    }

    /**
     * Sets where the {@link RankEntry#details() details} of entries come from; by default there are none. They are cached for the TTL.
     *
     * <p>A ranking from {@code among}, a cohort and a ranking among friends have details for their first 1,000 entries, or in a
     * snapshot for the first {@code topSize}. Details outside snapshots take up to 32 MiB for each source. If these look-ups keep
     * failing, a breaker of their own opens, and reads do not wait for the source. An erasure through the wrapped board drops them at
     * once.
     */
    public SnapshotCacheBuilder details(DetailsSource source) {
        details = requireNonNull(source, "source");
        return this;
    }

    /**
     * Gives one board a source of its own, in place of {@link #details(DetailsSource)}. It also serves the board's views, periods
     * and partitions. With {@link DetailsSource#NONE}, the board has no details.
     *
     * @param board the board's {@link io.leaderboard.Leaderboard#name() name}. That of a league is {@code league:} and its name
     */
    public SnapshotCacheBuilder details(String board, DetailsSource source) {
        detailsByBoard.put(Limits.checkText("a board's name", board), requireNonNull(source, "source"));
        return this;
    }

    /** Sets where {@link SnapshotCache#amongFriends} finds a user's friends: your own code, or {@link StoredFriends}. */
    public SnapshotCacheBuilder friends(FriendSource source) {
        friends = requireNonNull(source, "source");
        return this;
    }

    /** Sets the number of friends above which their ranking is a snapshot; by default 500. */
    public SnapshotCacheBuilder friendThreshold(int friends) {
        friendThreshold = Limits.checkRange("friendThreshold", friends, 0, Limits.MAX_AMONG);
        return this;
    }

    /** Sets the TTL of a friend ranking's snapshot; by default five minutes. Its jitter is a fifth of that. */
    public SnapshotCacheBuilder friendTtl(Duration ttl) {
        friendTtl = Limits.checkRange("friendTtl", ttl, SHORTEST, LONGEST);
        return this;
    }

    /** Sets how long a read waits for the store before it falls back; by default 2 s. A fallback gets as long again. */
    public SnapshotCacheBuilder timeout(Duration timeout) {
        this.timeout = Limits.checkRange("timeout", timeout, SHORTEST, LONGEST);
        return this;
    }

    /**
     * Sets after how many failed or late reads in a row the store is left alone, and how often one read then tries it
     * again; by default after 5, and once a second. In a cluster this holds for each set of nodes by itself.
     *
     * <p>On a board with archives, each ended period has its own breaker, so a slow archive does not affect today's reads.
     */
    public SnapshotCacheBuilder breaker(int failures, Duration pause) {
        Limits.checkRange("the breaker's failures", failures, 1, 1_000_000);
        breakerPause = Limits.checkRange("the breaker's pause", pause, SHORTEST, LONGEST);
        breakerFailures = failures;
        return this;
    }

    /**
     * Sets whether a page that cannot be read is empty and {@link Freshness#UNAVAILABLE}. By default the read fails.
     */
    public SnapshotCacheBuilder emptyWhenUnavailable(boolean empty) {
        emptyWhenUnavailable = empty;
        return this;
    }

    /** Names the boards that the {@link SnapshotCache#setOverloaded overload switch} leaves alone; by default none. */
    public SnapshotCacheBuilder coreBoards(String... names) {
        coreBoards = Stream.of(names)
                .map(name -> Limits.checkText("a core board's name", name))
                .collect(Collectors.toUnmodifiableSet());
        return this;
    }

    /** Sets how many times longer other boards' snapshots live under overload, and how many pages they show: 6 and 5. */
    public SnapshotCacheBuilder underOverload(int ttlFactor, int pages) {
        Limits.checkRange("the TTL factor", ttlFactor, 1, 1_000);
        Limits.checkRange("the number of pages", pages, 1, Limits.MAX_PAGE);
        overloadTtlFactor = ttlFactor;
        overloadPages = pages;
        return this;
    }

    /** Sets the source of elapsed nanoseconds that ages are measured on, for tests. Timeouts stay in real time. */
    public SnapshotCacheBuilder ticker(LongSupplier nanos) {
        ticker = requireNonNull(nanos, "nanos");
        return this;
    }

    /**
     * Returns the cache. Later changes to this builder do not reach it.
     *
     * @throws IllegalArgumentException if snapshots would be kept neither in the process nor in a store, or if
     *     ranks are estimated while {@code maxMemory} is 0
     */
    public SnapshotCache build() {
        if (maxMemory == 0 && shared == null) {
            throw new IllegalArgumentException("maxMemory is 0 and sharedIn is not set, so nothing could be cached");
        }
        if (maxMemory == 0 && rankMargin > 0) {
            throw new IllegalArgumentException("estimateRanks needs its landmarks in this process, but maxMemory is 0");
        }
        Lifetime top = versionCheck != null
                ? Lifetime.of(versionCheck, Duration.ZERO, overloadTtlFactor)
                : Lifetime.of(ttl, jitter == null ? ttl.dividedBy(JITTER_SHARE) : jitter, overloadTtlFactor);
        return new SnapshotCache(new Settings(
                topSize,
                rankMargin,
                top,
                versionCheck != null,
                shared,
                lease,
                maxMemory,
                Math.min(absentTtl.toNanos(), top.ttl()),
                new Settings.Sources(details, Map.copyOf(detailsByBoard)),
                ttl.toNanos(),
                new Settings.Friends(
                        friends,
                        friendThreshold,
                        Lifetime.of(friendTtl, friendTtl.dividedBy(JITTER_SHARE), overloadTtlFactor)),
                new Settings.Outage(timeout, breakerFailures, breakerPause, emptyWhenUnavailable),
                new Settings.Overload(coreBoards, overloadTtlFactor, overloadPages),
                ticker));
    }
}
