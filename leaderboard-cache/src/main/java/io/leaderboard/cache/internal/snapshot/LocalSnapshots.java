package io.leaderboard.cache.internal.snapshot;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.leaderboard.Freshness;
import io.leaderboard.cache.internal.Count;
import io.leaderboard.cache.internal.Counters;
import io.leaderboard.cache.internal.Settings;
import io.leaderboard.cache.internal.Timeline;
import io.leaderboard.cache.internal.outage.Breaker;
import io.leaderboard.cache.internal.outage.Deadlines;
import io.leaderboard.cache.internal.outage.Workers;
import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.spi.Backend;
import io.leaderboard.internal.value.Names;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Holds the snapshots in this process. Only one refresh of a snapshot runs at a time, and readers share it. */
public final class LocalSnapshots {
    private static final Logger LOG = LoggerFactory.getLogger(LocalSnapshots.class);
    private static final long PAUSE_FOR_ANOTHER_PROCESS = Duration.ofMillis(25).toNanos();
    private static final long PAUSE_AFTER_FAILURE = Duration.ofMillis(250).toNanos();
    private static final int MAX_PAUSES = 10_000;

    /** A running refresh. Its readers share one deadline, so after that deadline no new reader waits for it. */
    private record Flight(long stamp, CompletableFuture<Snapshot> inTime) {}

    /** A wait after a refresh that brought nothing new. Without it, every read would start another refresh. */
    private record Pause(long until, @Nullable Throwable failure) {}

    private final Timeline time;
    private final Counters counters;
    private final Changes changes;
    private final Duration deadline;
    private final boolean keeps;
    private final Rebuild.Tools tools;
    private final ErasureWatch erasures;
    private final Cache<String, Snapshot> snapshots;
    private final Cache<String, Pause> pauses = Caffeine.newBuilder()
            .maximumSize(MAX_PAUSES)
            .executor(Runnable::run)
            .build();
    private final ConcurrentMap<String, Flight> flights = new ConcurrentHashMap<>();

    public LocalSnapshots(Settings settings, Timeline time, Counters counters, Changes changes) {
        this.time = time;
        this.counters = counters;
        this.changes = changes;
        deadline = settings.deadline();
        keeps = settings.maxMemory() > 0;
        erasures = new ErasureWatch(settings, time, this::forget);
        Backend shared = settings.shared();
        SharedLayer layer = shared == null ? null : new SharedLayer(shared, settings, time);
        Details details = new Details(settings, counters);
        tools = new Rebuild.Tools(settings, time, counters, changes, details, layer, Workers.forRefreshes());
        // Nothing expires: an old snapshot is what readers get when the store is down.
        snapshots = Caffeine.newBuilder()
                .maximumWeight(settings.maxMemory())
                .weigher((String name, Snapshot snapshot) -> snapshot.contents().bytes())
                .executor(Runnable::run)
                .build();
    }

    public Details details() {
        return tools.details();
    }

    public Executor threads() {
        return tools.threads();
    }

    /** Returns the snapshot if it is fresh and not yet due for a refresh. */
    public @Nullable Snapshot hit(Subject subject) {
        long now = time.now();
        Snapshot held = subject.recentLookUp().recent(now);
        if (!isHit(subject, held, now)) {
            held = subject.recentLookUp().lookUp(snapshots, subject.name(), now);
            if (!isHit(subject, held, now)) {
                return null;
            }
        }
        countHit(subject);
        return held;
    }

    /** Returns the snapshot to serve, within the deadline. Lifetimes count {@code stretch} times as long. */
    public CompletableFuture<Snapshot> get(Subject subject, int stretch) {
        long now = time.now();
        Snapshot held = snapshots.getIfPresent(subject.name());
        Snapshot recent = held != null && held.age(now) < subject.lifetime().kept() && !changes.outdate(subject, held)
                ? held
                : null;
        if (recent != null && !recent.isDue(now, stretch)) {
            countHit(subject);
            return unlessErased(subject, recent, stretch);
        }

        Pause pause = pauses.getIfPresent(subject.name());
        boolean paused = pause != null && now < pause.until();
        Throwable failure = pause != null && now < pause.until() + deadline.toNanos() ? pause.failure() : null;
        if (paused && recent != null) {
            return serve(subject, recent, now, stretch);
        }
        if (paused && failure != null) {
            return failedFuture(failure);
        }

        Flight running = flights.get(subject.name());
        boolean joins = running != null && running.stamp() > changes.lastDoubt(subject);
        Flight flight = running != null && joins ? running : start(subject, stretch);
        if (recent != null && (joins || failure != null || !recent.isExpired(now, stretch))) {
            return serve(subject, recent, now, stretch);
        }
        if (failure != null && last(subject) != null) {
            return failedFuture(failure);
        }
        counters.add(Count.MISSES);
        // A refresh that began before this reader's own write may still find the board empty.
        long written = changes.lastWrite(subject);
        return flight.inTime()
                .thenCompose(snapshot -> snapshot.isOfEmptyBoard() && snapshot.stamp() <= written
                        ? get(subject, stretch)
                        : unlessErased(subject, snapshot, stretch));
    }

    /** Returns the snapshot that is held, however old, unless it shows what has been removed. */
    public @Nullable Snapshot last(Subject subject) {
        Snapshot held = snapshots.getIfPresent(subject.name());
        return held == null || changes.forbid(subject, held) ? null : held;
    }

    public Freshness freshness(Subject subject, Snapshot snapshot) {
        return snapshot.isExpired(time.now(), 1) || changes.isDoubted(subject, snapshot)
                ? Freshness.STALE
                : Freshness.FRESH;
    }

    /** Counts a snapshot as served, and returns its freshness. */
    public Freshness served(Subject subject, Snapshot snapshot) {
        Freshness freshness = freshness(subject, snapshot);
        if (freshness == Freshness.STALE) {
            counters.add(Count.STALE_READS);
            counters.servedAt(snapshot.age(time.now()));
        }
        return freshness;
    }

    /** Drops this process's snapshots of a board and its partitions, and forbids those that are being built. */
    public void forget(Board board) {
        changes.remove(Origin.boardTopic(ShardSet.root(board)));
        String part = ":" + Names.escape(board.name());
        snapshots.asMap().keySet().removeIf(name -> name.contains(part + ":") || name.contains(part + "/"));
    }

    public long bytes() {
        return snapshots.policy().eviction().orElseThrow().weightedSize().orElseThrow();
    }

    private boolean isHit(Subject subject, @Nullable Snapshot held, long now) {
        return held != null && !held.isDue(now, 1) && !changes.outdate(subject, held);
    }

    /** A read that uses landmarks has already been counted for its top. */
    private void countHit(Subject subject) {
        if (subject.kind() != Subject.Kind.LANDMARKS) {
            counters.hit();
        }
    }

    private CompletableFuture<Snapshot> serve(Subject subject, Snapshot due, long now, int stretch) {
        countHit(subject);
        counters.servedAt(due.age(now));
        return unlessErased(subject, due, stretch);
    }

    /** A snapshot that is served beyond its lifetime must not be from before an erasure. */
    private CompletableFuture<Snapshot> unlessErased(Subject subject, Snapshot snapshot, int stretch) {
        long now = time.now();

        if (!snapshot.isExpired(now, 1)
                || snapshot.age(now) < subject.lifetime().ttl()) {
            return completedFuture(snapshot);
        }
        return erasures.catchUp(subject)
                .thenCompose(ignored -> changes.forbid(subject, snapshot)
                                && !subject.origin().board().registration().isKnownDeleted()
                        ? get(subject, stretch)
                        : completedFuture(snapshot));
    }

    private Flight start(Subject subject, int stretch) {
        String name = subject.name();
        long doubt = changes.lastDoubt(subject);
        CompletableFuture<Snapshot> result = new CompletableFuture<>();
        Flight own = new Flight(time.stamp(), Deadlines.within(deadline, "the store", result));
        Flight flight = flights.merge(name, own, (running, ignored) -> running.stamp() > doubt ? running : own);
        if (flight.stamp() != own.stamp()) {
            result.cancel(false);
            return flight;
        }
        CompletableFuture<Snapshot> refresh =
                Futures.done().thenComposeAsync(ignored -> refresh(subject, stretch), tools.threads());
        Futures.onEnd(refresh, (snapshot, failure) -> {
            if (failure == null) {
                keep(subject, snapshot, stretch);
            } else {
                giveUp(subject, failure);
            }
            flights.remove(name, own);
            Futures.complete(result, snapshot, failure);
        });
        return own;
    }

    /** A version confirms an old snapshot, but an erasure from an archive does not change it. */
    private CompletableFuture<Snapshot> refresh(Subject subject, int stretch) {
        boolean versionMayMiss =
                subject.version() != null && subject.origin().ranking().mayBeArchived();
        return (versionMayMiss ? erasures.catchUp(subject) : Futures.done())
                .thenCompose(
                        ignored -> new Rebuild(tools, subject, stretch, snapshots.getIfPresent(subject.name())).run());
    }

    private void keep(Subject subject, Snapshot snapshot, int stretch) {
        String name = subject.name();
        erasures.watch(subject.origin().board());
        for (int i = 0; i < snapshot.contents().size(); i++) {
            changes.sawRanked(subject, snapshot.contents().entry(i).member(), snapshot.stamp());
        }
        if (keeps) {
            snapshots.asMap().merge(name, snapshot, (held, built) -> built.stamp() >= held.stamp() ? built : held);
        }
        long now = time.now();
        if (snapshot.isDue(now, stretch)) {
            pauses.put(name, new Pause(now + Math.min(PAUSE_FOR_ANOTHER_PROCESS, snapshot.lifetime() / 10), null));
        } else {
            pauses.invalidate(name);
        }
    }

    private void giveUp(Subject subject, Throwable failure) {
        String name = subject.name();
        counters.add(Count.FAILED_REFRESHES);
        if (!Breaker.isOutage(failure)) {
            // This is no outage, so readers must get the store's error and not old pages.
            snapshots.invalidate(name);
        }
        LOG.debug("Snapshot {} could not be refreshed", name, failure);
        pauses.put(name, new Pause(time.now() + PAUSE_AFTER_FAILURE, failure));
    }
}
