package io.leaderboard.cache.internal.snapshot;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.leaderboard.cache.internal.Count;
import io.leaderboard.cache.internal.Counters;
import io.leaderboard.cache.internal.Settings;
import io.leaderboard.cache.internal.Timeline;
import io.leaderboard.internal.catalog.SharedSnapshots;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.engine.read.Excerpt;
import io.leaderboard.internal.value.Names;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One attempt to get a current snapshot: it confirms the last one, takes a shared one, or reads the board. */
final class Rebuild {
    static final int JITTER_STEPS = 1_000;

    private static final Logger LOG = LoggerFactory.getLogger(Rebuild.class);
    private static final long POLL_MILLIS = 25;

    /** What all of a cache's rebuilds use. */
    record Tools(
            Settings settings,
            Timeline time,
            Counters counters,
            Changes changes,
            Details details,
            @Nullable SharedLayer shared,
            Executor threads) {}

    private final Tools tools;
    private final Timeline time;
    private final Subject subject;
    private final int stretch;
    private final String token = Names.randomToken();
    private final int jitter = ThreadLocalRandom.current().nextInt(JITTER_STEPS + 1);
    private final long start;
    private final long startStamp;
    private final Instant startInstant;
    private final long stopWaitingAt;
    // These fields need no lock, because each step starts only when the previous step's future completes.
    private @Nullable Snapshot newest;
    private String seenToken;
    private boolean listed;
    private long version = Snapshot.NO_VERSION;

    Rebuild(Tools tools, Subject subject, int stretch, @Nullable Snapshot held) {
        this.tools = tools;
        this.subject = subject;
        this.stretch = stretch;
        time = tools.time();
        start = time.now();
        startStamp = time.stamp();
        startInstant = subject.origin().now();
        stopWaitingAt = System.nanoTime() + tools.settings().deadline().toNanos() / 4;
        newest = held;
        seenToken = held == null ? "" : held.token();
    }

    /** Returns a current snapshot, or the previous one while another process is rebuilding. */
    CompletableFuture<Snapshot> run() {
        Supplier<CompletableFuture<Long>> counter = subject.version();
        return unlessCurrent(() ->
                counter == null ? fetch() : counter.get().thenComposeAsync(this::confirmOrFetch, tools.threads()));
    }

    private CompletableFuture<Snapshot> confirmOrFetch(long currentVersion) {
        version = currentVersion;
        confirmNewest();
        return unlessCurrent(this::fetch);
    }

    private CompletableFuture<Snapshot> fetch() {
        SharedLayer shared = tools.shared();
        return shared == null
                ? build()
                : shared.nameOf(subject).thenCompose(name -> name.isEmpty() ? build() : fetch(shared, name.get()));
    }

    private CompletableFuture<Snapshot> fetch(SharedLayer shared, String name) {
        Supplier<CompletableFuture<Snapshot>> tryToLead =
                () -> shared.acquire(name, token).thenCompose(lease -> switch (lease) {
                    case TAKEN -> lead(shared, name);
                    case HELD_BY_ANOTHER -> follow();
                    case UNKNOWN -> build();
                });
        return look(shared, name, tryToLead);
    }

    /** Reads the shared snapshot again before building, since the last holder of the lease may have just published. */
    private CompletableFuture<Snapshot> lead(SharedLayer shared, String name) {
        long kept = Math.max(subject.lifetime().kept(), tools.settings().absentTtl());
        Supplier<CompletableFuture<Snapshot>> listAndBuild = () -> shared.list(subject, name, kept)
                .thenAccept(done -> listed = done)
                .thenComposeAsync(ignored -> build(), tools.threads());
        CompletableFuture<Snapshot> outcome = look(shared, name, listAndBuild);
        return outcome.handle((snapshot, failure) -> failure == null
                        && listed
                        && snapshot.token().equals(token)
                        && snapshot.contents().ranks().staleSince() == null)
                .thenCompose(built -> built ? publish(shared, name, outcome.join()) : shared.release(name, token))
                .thenCompose(ignored -> outcome);
    }

    private CompletableFuture<Snapshot> follow() {
        Snapshot previous = valid();
        if (previous != null && previous.age(time.now()) < subject.lifetime().kept()) {
            return completedFuture(previous);
        }
        if (System.nanoTime() - stopWaitingAt >= 0) {
            return build();
        }
        Executor later = CompletableFuture.delayedExecutor(POLL_MILLIS, TimeUnit.MILLISECONDS, tools.threads());
        return Futures.done().thenComposeAsync(ignored -> fetch(), later);
    }

    private CompletableFuture<Snapshot> look(
            SharedLayer shared, String name, Supplier<CompletableFuture<Snapshot>> otherwise) {
        long asked = time.now();
        Instant instant = subject.origin().now();
        return shared.read(name, seenToken)
                .thenComposeAsync(
                        found -> {
                            found.ifPresent(stored -> adopt(stored, asked, instant));
                            return unlessCurrent(otherwise);
                        },
                        tools.threads());
    }

    private void adopt(SharedSnapshots.Published stored, long asked, Instant instant) {
        seenToken = stored.token();
        try {
            SnapshotJson.Document document =
                    SnapshotJson.read(stored.body(), subject.origin().empty());
            long age = stored.ageNanos(document.keptMillis());
            Snapshot found = snapshot(document, stored.token(), asked - age, asked - age, instant.minusNanos(age));
            if (newest == null || found.stamp() > newest.stamp() || isConfirmed(found)) {
                newest = found;
                confirmNewest();
                if (current() != null) {
                    tools.counters().add(Count.SHARED_HITS);
                }
            }
        } catch (IOException | IllegalArgumentException | ArithmeticException e) {
            tools.counters().add(Count.DAMAGED);
            LOG.warn("Snapshot {} is rebuilt: {}", subject.name(), e.getMessage());
        }
    }

    private CompletableFuture<Snapshot> build() {
        long born = time.now();
        long stamp = time.stamp();
        Instant asOf = subject.origin().now();
        return subject.read()
                .get()
                .thenComposeAsync(this::withDetails, tools.threads())
                .thenApply(contents -> {
                    tools.counters().rebuilt(time.now() - born);
                    Instant staleSince = contents.ranks().staleSince();
                    if (staleSince != null) {
                        // It starts expired, so that it is served as stale and the next reader tries again.
                        return new Snapshot(
                                contents, token, Snapshot.NO_VERSION, born, born, stamp, staleSince, 0, false);
                    }
                    return snapshot(new SnapshotJson.Document(contents, 0, jitter, version), token, born, stamp, asOf);
                });
    }

    private CompletableFuture<Contents> withDetails(Excerpt ranks) {
        return tools.details()
                .of(subject, ranks::members, newest)
                .thenApplyAsync(details -> new Contents(ranks, details), tools.threads());
    }

    private Snapshot snapshot(SnapshotJson.Document document, String id, long born, long stamp, Instant asOf) {
        boolean empty =
                subject.kind() == Subject.Kind.TOP && document.contents().size() == 0;
        long ttl = subject.lifetime().ttl() + subject.lifetime().jitter() / JITTER_STEPS * document.jitter();
        long lifetime = empty ? tools.settings().absentTtl() : ttl;
        return new Snapshot(document.contents(), id, document.version(), born, born, stamp, asOf, lifetime, empty);
    }

    /** An empty snapshot leaves the store soon, since anyone can ask for partitions that do not exist. */
    private CompletableFuture<Void> publish(SharedLayer shared, String name, Snapshot snapshot) {
        long nanos = snapshot.isOfEmptyBoard()
                ? snapshot.lifetime()
                : subject.lifetime().kept();
        Duration afterLease = Duration.ofNanos(nanos);
        long keptMillis = tools.settings().lease().toMillis() + afterLease.toMillis();
        byte[] json = SnapshotJson.write(new SnapshotJson.Document(snapshot.contents(), keptMillis, jitter, version));
        return shared.publish(name, token, json, afterLease);
    }

    private void confirmNewest() {
        if (newest != null && isConfirmed(newest)) {
            newest = newest.confirmed(start, startStamp, startInstant);
        }
    }

    /** The version counter does not cover details, so a snapshot with details still expires. */
    private boolean isConfirmed(Snapshot snapshot) {
        Settings settings = tools.settings();
        return version != Snapshot.NO_VERSION
                && snapshot.version() == version
                && (settings.details().of(subject.origin().board().name()) == null
                        || start - snapshot.built() < settings.detailsTtl());
    }

    private CompletableFuture<Snapshot> unlessCurrent(Supplier<CompletableFuture<Snapshot>> next) {
        Snapshot current = current();
        return current == null ? next.get() : completedFuture(current);
    }

    private @Nullable Snapshot current() {
        Snapshot valid = valid();
        return valid == null || (valid.stamp() != startStamp && valid.isDue(time.now(), stretch)) ? null : valid;
    }

    private @Nullable Snapshot valid() {
        return newest == null || tools.changes().outdate(subject, newest) ? null : newest;
    }
}
