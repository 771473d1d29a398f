package io.leaderboard.cache.internal.read;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.github.benmanes.caffeine.cache.AsyncCache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.Scheduler;
import io.leaderboard.cache.DetailsSource;
import io.leaderboard.cache.internal.Count;
import io.leaderboard.cache.internal.Counters;
import io.leaderboard.cache.internal.Settings;
import io.leaderboard.cache.internal.Timeline;
import io.leaderboard.cache.internal.outage.Breaker;
import io.leaderboard.cache.internal.outage.Workers;
import io.leaderboard.cache.internal.snapshot.Details;
import io.leaderboard.internal.concurrent.Futures;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Caches one source's details by member, for entries that come from no snapshot. Readers share a look-up that is under way. */
public final class MemberDetails {
    private static final Logger LOG = LoggerFactory.getLogger(MemberDetails.class);
    private static final String WHAT = "the look-up of details";
    private static final long MAX_BYTES = 32L << 20;
    private static final int BYTES_PER_MEMBER = 200;
    private static final int BYTES_PER_DETAIL = 130;

    private final DetailsSource source;
    private final Settings settings;
    private final Timeline time;
    private final Counters counters;
    private final Workers workers = new Workers(WHAT);
    private final Breaker breaker;
    private volatile AsyncCache<String, Map<String, String>> cached;

    /** Finds details by member id. It never fails, and leaves out the members whose look-up has failed. */
    interface Finder {
        CompletableFuture<Map<String, Map<String, String>>> find(List<String> members);
    }

    MemberDetails(DetailsSource source, Settings settings, Timeline time, Counters counters) {
        this.source = source;
        this.settings = settings;
        this.time = time;
        this.counters = counters;
        breaker = new Breaker(WHAT, settings.outage(), settings.deadline(), time);
        cached = emptyCache();
    }

    /** Take it before the ranking is read. Then a read that an erasure overtakes fills a cache that is no longer used. */
    Finder finder() {
        AsyncCache<String, Map<String, String>> own = cached;
        return members -> own.getAll(members, (missing, ignored) -> lookUp(List.copyOf(missing)));
    }

    void forget() {
        cached = emptyCache();
    }

    private AsyncCache<String, Map<String, String>> emptyCache() {
        return Caffeine.newBuilder()
                .ticker(time::now)
                .expireAfterWrite(Duration.ofNanos(settings.detailsTtl()))
                // Without it, an idle cache would keep a member that another process has erased.
                .scheduler(Scheduler.systemScheduler())
                .maximumWeight(MAX_BYTES)
                .weigher(MemberDetails::bytes)
                .executor(Runnable::run)
                .buildAsync();
    }

    private static int bytes(String member, Map<String, String> details) {
        long chars = member.length() + Details.length(details);
        return BYTES_PER_MEMBER + BYTES_PER_DETAIL * details.size() + 2 * (int) chars;
    }

    private CompletableFuture<Map<String, Map<String, String>>> lookUp(List<String> members) {
        return breaker.call(() -> ask(members)).exceptionallyCompose(failure -> completedFuture(Map.of()));
    }

    private CompletableFuture<Map<String, Map<String, String>>> ask(List<String> members) {
        return workers.call(settings.deadline().dividedBy(2), () -> {
                    Map<String, Map<String, String>> found =
                            new HashMap<>(Details.copy(members, source.detailsOf(members)::get));
                    // That a member has no details is worth keeping too.
                    members.forEach(member -> found.putIfAbsent(member, Map.of()));
                    return found;
                })
                .whenComplete((found, failure) -> {
                    if (failure != null) {
                        counters.add(Count.FAILED_DETAILS);
                        LOG.warn("{} entries are served without details", members.size(), Futures.unwrap(failure));
                    }
                });
    }
}
