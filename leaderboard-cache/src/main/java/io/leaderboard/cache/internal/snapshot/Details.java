package io.leaderboard.cache.internal.snapshot;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.leaderboard.cache.DetailsSource;
import io.leaderboard.cache.internal.Count;
import io.leaderboard.cache.internal.Counters;
import io.leaderboard.cache.internal.Settings;
import io.leaderboard.cache.internal.outage.Workers;
import io.leaderboard.internal.concurrent.Futures;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs the caller's look-up of details. If the look-up fails or hangs, the ranks are still served. */
public final class Details {
    private static final Logger LOG = LoggerFactory.getLogger(Details.class);
    private static final int MAX_CHARS = 4_096;

    private final Settings settings;
    private final Counters counters;
    private final Workers workers = new Workers("the look-up of details");

    Details(Settings settings, Counters counters) {
        this.settings = settings;
        this.counters = counters;
    }

    public static long length(Map<String, String> details) {
        long chars = 0;
        for (Map.Entry<String, String> detail : details.entrySet()) {
            chars += (long) detail.getKey().length() + detail.getValue().length();
        }
        return chars;
    }

    /** Returns the details of the best members. If the look-up fails, it returns those of the previous snapshot. */
    public CompletableFuture<Map<String, Map<String, String>>> of(
            Subject subject, IntFunction<List<String>> best, @Nullable Snapshot previous) {
        DetailsSource source = settings.details().of(subject.origin().board().name());
        List<String> members = source == null ? List.of() : best.apply(settings.topSize());
        if (source == null || members.isEmpty()) {
            return completedFuture(Map.of());
        }
        return workers.call(settings.deadline().dividedBy(2), () -> copy(members, source.detailsOf(members)::get))
                .exceptionally(failure -> {
                    counters.add(Count.FAILED_DETAILS);
                    LOG.warn("Snapshot {} is built without new details", subject.name(), Futures.unwrap(failure));
                    return previous == null ? Map.of() : copy(members, previous.contents()::detailsOf);
                });
    }

    /** Copies what a source has found, without nulls and without details that are too long. */
    public static Map<String, Map<String, String>> copy(
            List<String> members, Function<String, @Nullable Map<String, String>> found) {
        Map<String, Map<String, String>> copies = new HashMap<>();
        int tooLong = 0;
        for (String member : members) {
            Map<String, String> given = found.apply(member);
            if (given != null) {
                Map<String, String> own = new HashMap<>(given);
                own.values().removeIf(Objects::isNull);
                if (length(own) <= MAX_CHARS) {
                    copies.put(member, Map.copyOf(own));
                } else {
                    tooLong++;
                }
            }
        }
        if (tooLong > 0) {
            LOG.warn("The details of {} members are left out, being longer than {} characters", tooLong, MAX_CHARS);
        }
        return copies;
    }
}
