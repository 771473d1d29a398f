package io.leaderboard.redis.internal.loss;

import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.spi.Setback;
import io.leaderboard.internal.spi.Shard;
import io.leaderboard.internal.spi.ShardMemory;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What one shard has shown to this store: the store's last batch that it applied, and its highest version. A later
 * write by another store hides a lost version, because versions follow the clock, but it cannot hide a lost batch.
 */
final class SeenShard {
    private static final long DELETED_KEPT_MILLIS = Duration.ofHours(1).toMillis();

    /** Sightings that a probe did not find. They stay here until the judge has decided. */
    private record Missing(Setback setback, Sighting batch, Sighting version) {}

    private final Prober prober;
    private final Runnable onLoss;
    private volatile Shard shard;
    private volatile Sighting batch = Sighting.NONE;
    private volatile Sighting version = Sighting.NONE;
    // A read can show a write that replicas lack. Nobody was told that it is stored, so a failover may drop it.
    private volatile long unconfirmedVersion;
    private long firstSeenMillis = Long.MAX_VALUE;
    private long soundMillis;
    // What the shard had when it was deleted. If it comes back with less, the server has gone back to before that.
    private Sighting deleted = Sighting.NONE;
    private @Nullable Missing missing;
    private CompletableFuture<Void> examining = Futures.done();

    SeenShard(Shard shard, Prober prober, Runnable onLoss) {
        this.shard = shard;
        this.prober = prober;
        this.onLoss = onLoss;
    }

    Shard shard() {
        return shard;
    }

    Sighting batch() {
        return batch;
    }

    /** Returns the version that the shard has at least, unless it has lost data. */
    long lowestVersion() {
        return Math.max(lowestConfirmedVersion(), unconfirmedVersion);
    }

    /** As {@link #lowestVersion}, without what a failover may drop. */
    long lowestConfirmedVersion() {
        return Math.max(batch.version(), version.version());
    }

    /** Returns nothing while the shard has shown nothing, or nothing since it lost data. */
    synchronized Optional<ShardMemory.Seen> summary() {
        return firstSeenMillis == Long.MAX_VALUE
                ? Optional.empty()
                : Optional.of(new ShardMemory.Seen(shard.id(), firstSeenMillis, Instant.ofEpochMilli(soundMillis)));
    }

    long lastChangeMillis() {
        return Math.max(batch.madeMillis(), version.madeMillis());
    }

    synchronized boolean isEmpty() {
        return batch.isNone()
                && version.isNone()
                && unconfirmedVersion == 0
                && (deleted.isNone() || prober.clock.now() - deleted.seenMillis() > DELETED_KEPT_MILLIS)
                && missing == null
                && examining.isDone();
    }

    synchronized void applied(Shard user, Sighting applied) {
        shard = user;
        batch = applied;
        soundMillis = applied.boardMillis();
        firstSeenMillis = Math.min(firstSeenMillis, applied.madeMillis());
    }

    synchronized void showed(Shard user, long shown, boolean confirmed) {
        shard = user;
        if (!confirmed) {
            unconfirmedVersion = Math.max(unconfirmedVersion, shown);
            return;
        }
        if (shown <= version.version() || shown < deleted.version()) {
            return;
        }
        long now = prober.clock.now();
        firstSeenMillis = Math.min(firstSeenMillis, now);
        version = new Sighting(
                shown, "", 0, now, now, System.nanoTime(), shard.judge().boardMillis());
        soundMillis = version.boardMillis();
    }

    /** Looks at the shard cheaply, and examines it only if something seems to be missing. */
    CompletableFuture<Void> glance() {
        if (batch.isNone() && unconfirmedVersion > version.version()) {
            // A store that only reads learns in no other way what the replicas have.
            return examine(Long.MAX_VALUE);
        }
        Sighting lastBatch = batch;
        Sighting lastVersion = version;
        return prober.glance(shard, lastBatch.writer())
                .handle((probe, failure) -> failure == null && confirm(lastBatch, lastVersion, probe))
                .thenCompose(intact -> intact && !awaitsJudge() ? Futures.done() : examine(Long.MAX_VALUE));
    }

    /**
     * Asks the primary, and has the judge decide on whatever is missing. Examinations run one after another.
     *
     * @param shownVersion a version that the primary is known to have gone back to, which a later write may have hidden
     */
    CompletableFuture<Void> examine(long shownVersion) {
        // An earlier examination may deal with the same evidence, which must not count against later sightings.
        long evidenceFor = lowestVersion();
        CompletableFuture<Void> unlocked = new CompletableFuture<>();
        CompletableFuture<Void> mine;
        synchronized (this) {
            mine = CompletableFuture.allOf(unlocked, examining.isDone() ? Futures.done() : examining)
                    .thenCompose(ignored -> probe(lowestVersion() == evidenceFor ? shownVersion : Long.MAX_VALUE))
                    .thenCompose(ignored -> judge());
            examining = mine;
        }
        unlocked.complete(null);
        return mine;
    }

    /** Returns whether a setback waits for the judge, who could not be reached. */
    synchronized boolean awaitsJudge() {
        return missing != null;
    }

    private synchronized boolean confirm(Sighting lastBatch, Sighting lastVersion, Probe probe) {
        if (lastBatch.isMissingIn(probe) || lastVersion.isMissingIn(probe) || hasComeBack(probe)) {
            return false;
        }
        long now = shard.judge().boardMillis();
        soundMillis = now;
        batch = batch.equals(lastBatch) ? lastBatch.seenIn(probe, now) : batch;
        version = version.equals(lastVersion) ? lastVersion.seenIn(probe, now) : version;
        return true;
    }

    private CompletableFuture<Void> probe(long shownVersion) {
        Sighting lastBatch = batch;
        Sighting lastVersion = version;
        long lastUnconfirmed = unconfirmedVersion;
        return prober.ask(shard, lastBatch.writer()).thenAccept(probe -> {
            forgetUnconfirmed(lastUnconfirmed);
            if (!confirm(lastBatch, lastVersion, probe.atMost(shownVersion))) {
                setAside(lastBatch, lastVersion, probe.atMost(shownVersion));
            } else if (probe.version() > 0) {
                showed(shard, probe.version(), true);
            }
        });
    }

    private synchronized void forgetUnconfirmed(long upTo) {
        unconfirmedVersion = unconfirmedVersion > upTo ? unconfirmedVersion : 0;
    }

    private synchronized void setAside(Sighting lastBatch, Sighting lastVersion, Probe probe) {
        batch = lastBatch.isMissingIn(probe) && batch.sequence() == lastBatch.sequence() ? Sighting.NONE : batch;
        version =
                lastVersion.isMissingIn(probe) && version.version() == lastVersion.version() ? Sighting.NONE : version;
        Sighting undone = hasComeBack(probe) ? deleted : Sighting.NONE;
        deleted = undone.isNone() ? deleted : Sighting.NONE;
        Stream.of(lastBatch, lastVersion, undone)
                .filter(lost -> lost.isMissingIn(probe))
                .max(Comparator.comparingLong(Sighting::version))
                .map(lost -> new Setback(
                        shard.id(),
                        lost.version(),
                        lost.seenMillis(),
                        Instant.ofEpochMilli(lost.boardMillis()),
                        probe.version() == Probe.ABSENT,
                        mayHaveMoved(lost) || (probe.version() > 0 && probe.version() < lost.version())))
                .ifPresent(setback -> missing = new Missing(setback, lastBatch, lastVersion));
    }

    private boolean hasComeBack(Probe probe) {
        return probe.version() > 0 && probe.version() < deleted.version();
    }

    private boolean mayHaveMoved(Sighting sighting) {
        return prober.mayHaveChangedSince(shard, sighting.seenNanos());
    }

    private CompletableFuture<Void> judge() {
        Missing open;
        synchronized (this) {
            open = missing;
        }
        return open == null
                ? Futures.done()
                : shard.judge().judge(open.setback).thenAccept(verdict -> judged(open, verdict));
    }

    private synchronized void judged(Missing judged, Setback.Verdict verdict) {
        missing = null;
        if (verdict == Setback.Verdict.OPEN) {
            batch = batch.isNone() ? judged.batch : batch;
            version = version.isNone() ? judged.version : version;
            return;
        }
        firstSeenMillis = batch.isNone() && version.isNone() ? Long.MAX_VALUE : prober.clock.now();
        if (verdict == Setback.Verdict.LOST) {
            onLoss.run();
        } else if (judged.setback.absent()) {
            deleted = judged.batch.version() > judged.version.version() ? judged.batch : judged.version;
        }
    }
}
