package io.leaderboard.cache.internal.read;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import com.github.benmanes.caffeine.cache.AsyncCache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.leaderboard.Freshness;
import io.leaderboard.RankPage;
import io.leaderboard.Ranking;
import io.leaderboard.cache.internal.Count;
import io.leaderboard.cache.internal.Counters;
import io.leaderboard.cache.internal.Settings;
import io.leaderboard.cache.internal.Timeline;
import io.leaderboard.cache.internal.outage.Workers;
import io.leaderboard.cache.internal.snapshot.ServedPage;
import io.leaderboard.cache.internal.snapshot.Subject;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.engine.read.PageRequest;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Serves a page that neither the store nor a snapshot has: from the caller's fallback ranking, or else empty. */
public final class Fallbacks {
    private static final Logger LOG = LoggerFactory.getLogger(Fallbacks.class);
    private static final int MAX_ENTRIES = 50_000;
    private static final int ENTRIES_PER_KEY = 4;

    private record Key(String snapshot, PageRequest request) {}

    private final Settings settings;
    private final Counters counters;
    private final Workers workers = new Workers("the fallback ranking");
    // An archive is not built for the traffic of a live board, so its pages and its failures are kept for the TTL.
    private final AsyncCache<Key, Optional<RankPage>> pages;

    Fallbacks(Settings settings, Timeline time, Counters counters) {
        this.settings = settings;
        this.counters = counters;
        pages = Caffeine.newBuilder()
                .ticker(time::now)
                .expireAfterWrite(Duration.ofNanos(settings.lifetime().ttl()))
                .maximumWeight(MAX_ENTRIES)
                .weigher((Key key, Optional<RankPage> page) -> ENTRIES_PER_KEY
                        + page.map(found -> found.entries().size()).orElse(0))
                .executor(Runnable::run)
                .buildAsync();
    }

    CompletableFuture<RankPage> page(
            Subject subject, PageRequest request, @Nullable Supplier<? extends Ranking> fallback, Throwable outage) {
        if (fallback == null) {
            return lastResort(ServedPage.UNAVAILABLE, outage);
        }
        return pages.get(new Key(subject.name(), request), (key, ignored) -> read(key, fallback))
                .thenCompose(page -> {
                    if (page.isEmpty()) {
                        return lastResort(ServedPage.UNAVAILABLE, outage);
                    }
                    counters.add(Count.FALLBACKS);
                    return completedFuture(page.get());
                });
    }

    public <T> CompletableFuture<T> lastResort(T empty, Throwable outage) {
        counters.add(Count.UNAVAILABLE_READS);
        return settings.outage().empty() ? completedFuture(empty) : failedFuture(outage);
    }

    private CompletableFuture<Optional<RankPage>> read(Key key, Supplier<? extends Ranking> fallback) {
        Callable<Optional<RankPage>> read = () -> Optional.of(key.request().readFrom(fallback.get()))
                .filter(page -> page.freshness() != Freshness.UNAVAILABLE)
                .map(page -> ServedPage.of(page).as(Freshness.FALLBACK));
        return workers.call(settings.deadline(), read).exceptionally(failure -> {
            LOG.warn("The fallback for {} failed", key.snapshot(), Futures.unwrap(failure));
            return Optional.empty();
        });
    }
}
