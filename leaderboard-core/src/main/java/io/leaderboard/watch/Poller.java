package io.leaderboard.watch;

import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.leaderboard.BoardDeletedException;
import io.leaderboard.Freshness;
import io.leaderboard.RankPage;
import io.leaderboard.StoreException;
import io.leaderboard.internal.concurrent.Futures;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Checks a target for as long as it has subscribers, one check at a time, and offers them each new state. */
final class Poller {
    private static final Logger LOG = LoggerFactory.getLogger(BoardWatch.class);

    /** If the store hangs, subscribers get a stale page after this long, whatever the store's own timeout is. */
    private static final int STALE_AFTER_SECONDS = 2;

    private final Target target;
    private final Duration interval;
    private final Set<Delivery<?>> deliveries = new HashSet<>();

    private @Nullable TopPage latest;
    private Target.@Nullable Version version;
    private Instant confirmedAt = Instant.EPOCH;
    private boolean polling;
    private boolean checkedSinceIdle;
    private boolean ended;
    private @Nullable Throwable endedBy;

    Poller(Target target, Duration interval) {
        this.target = target;
        this.interval = interval;
    }

    synchronized void add(Delivery<?> delivery) {
        if (ended) {
            delivery.end(endedBy);
            return;
        }
        deliveries.add(delivery);
        if (!polling) {
            polling = true;
            threads().execute(this::check);
        } else if (checkedSinceIdle && latest != null) {
            delivery.offer(latest);
        }
    }

    synchronized void remove(Delivery<?> delivery) {
        deliveries.remove(delivery);
    }

    synchronized int subscribers() {
        return deliveries.size();
    }

    synchronized void end(@Nullable Throwable failure) {
        if (!ended) {
            ended = true;
            endedBy = failure;
            deliveries.forEach(delivery -> delivery.end(failure));
            deliveries.clear();
        }
    }

    private void check() {
        if (!keepPolling()) {
            return;
        }
        CompletableFuture<Void> check = Futures.attempt(target::version)
                // The version is taken first, so a write during the read is found by the next check.
                .thenComposeAsync(this::readIfChanged, threads());
        CompletableFuture<Void> inTime = check.copy().orTimeout(STALE_AFTER_SECONDS, SECONDS);
        Futures.onEnd(inTime, (ignored, failure) -> {
            if (failure != null && !check.isDone()) {
                threads().execute(() -> failIfUnfinished(check, failure));
            }
        });
        Futures.onEnd(
                check,
                (ignored, failure) -> threads().execute(() -> {
                    if (failure != null) {
                        failed(failure);
                    }
                    CompletableFuture.delayedExecutor(interval.toNanos(), NANOSECONDS, threads())
                            .execute(this::check);
                }));
    }

    private synchronized boolean keepPolling() {
        polling = !deliveries.isEmpty();
        checkedSinceIdle &= polling;
        return polling;
    }

    private CompletionStage<Void> readIfChanged(Target.Version found) {
        return confirm(found)
                ? Futures.done()
                : target.top().get().thenAcceptAsync(page -> read(found, page), threads());
    }

    private synchronized boolean confirm(Target.Version found) {
        if (latest == null || !found.equals(version)) {
            return false;
        }
        confirmedAt = target.now();
        publish(latest);
        return true;
    }

    private synchronized void read(Target.Version found, RankPage page) {
        version = found;
        confirmedAt = page.asOf();
        publish(latest != null && latest.shows(page) ? latest : TopPage.after(latest, page));
    }

    private synchronized void failIfUnfinished(CompletableFuture<Void> check, Throwable timeout) {
        if (!check.isDone()) {
            failed(timeout);
        }
    }

    private synchronized void failed(Throwable failure) {
        if (failure instanceof BoardDeletedException
                || (failure instanceof StoreException store && store.reason() == StoreException.Reason.CLOSED)) {
            end(failure);
            return;
        }
        // The version is forgotten, because a server that restarts from older data can reach the same version again.
        version = null;
        if (latest != null && (latest.freshness() == Freshness.STALE || latest.freshness() == Freshness.UNAVAILABLE)) {
            publish(latest);
            return;
        }
        LOG.warn("A watched ranking cannot be read, and is stale until it can: {}", failure.toString());
        publish(latest == null ? TopPage.unavailable() : latest.staleSince(confirmedAt));
    }

    private void publish(TopPage page) {
        if (!checkedSinceIdle || !page.equals(latest)) {
            latest = page;
            checkedSinceIdle = true;
            deliveries.forEach(delivery -> delivery.offer(page));
        }
    }

    Executor threads() {
        return target.threads();
    }
}
