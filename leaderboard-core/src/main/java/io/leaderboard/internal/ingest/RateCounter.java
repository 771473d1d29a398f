package io.leaderboard.internal.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.leaderboard.Reset;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.facade.Resets;
import io.leaderboard.internal.model.period.Span;
import io.leaderboard.internal.spi.Backend;
import io.leaderboard.internal.spi.shared.Quotas;
import io.leaderboard.internal.value.Names;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Counts each holder's distinct requests in fixed windows, for all processes that share a store.
 *
 * @param name tells this limit from others
 * @param reset gives the windows. Without it, they count from the epoch
 */
public record RateCounter(
        Backend store,
        String name,
        int limit,
        Duration window,
        @Nullable Reset reset) {
    /** Keeps each set of counts small, and spreads them over a cluster. */
    private static final int BUCKETS = 64;

    private static final int DIGEST_BYTES = 12;
    private static final Duration KEPT_FOR_REDELIVERY = Duration.ofMinutes(10);
    private static final Duration LONGEST_CLOCK_CHANGE = Duration.ofHours(2);

    /** A request with the same id gets the same answer again. */
    public record Request(String holder, String id, Instant time, Runnable onRefusal) {}

    /** Returns the usual length of a calendar's periods, and 31 days for a month. */
    public static Duration windowOf(Reset.Recurring reset) {
        // No clock changes in the middle of January, and no month is longer.
        Span period = Resets.scheduleOf(reset).spanAt(Instant.parse("2025-01-15T00:00:00Z"));
        return Duration.between(period.start(), period.end());
    }

    /** Counts the requests in order, and refuses those over the limit. Blocks. */
    public void count(List<Request> requests) {
        String prefix = digest(name);
        Map<String, List<Request>> bySet = new HashMap<>();
        for (Request request : requests) {
            String set = prefix + ":" + windowAt(request.time) + ":" + Names.bucket(request.holder, BUCKETS);
            bySet.computeIfAbsent(set, ignored -> new ArrayList<>()).add(request);
        }
        Map<String, CompletableFuture<List<Boolean>>> answers = new HashMap<>();
        bySet.forEach((set, own) -> answers.put(set, claim(set, own)));
        bySet.forEach((set, own) -> {
            Iterator<Boolean> granted =
                    Futures.await(requireNonNull(answers.get(set))).iterator();
            for (Request request : own) {
                if (!granted.next()) {
                    request.onRefusal.run();
                }
            }
        });
    }

    private CompletableFuture<List<Boolean>> claim(String set, List<Request> requests) {
        Duration keep = window.plus(reset == null ? Duration.ZERO : LONGEST_CLOCK_CHANGE)
                .plus(KEPT_FOR_REDELIVERY);
        return Futures.inPieces(
                requests.stream()
                        .map(request -> new Quotas.Claim(digest(request.holder), digest(request.id)))
                        .toList(),
                Quotas.MAX_CLAIMS,
                claims -> store.quotas().grant(set, limit, keep, claims));
    }

    private long windowAt(Instant time) {
        return reset == null
                ? Math.floorDiv(time.toEpochMilli(), window.toMillis())
                : Resets.scheduleOf(reset).spanAt(time).start().getEpochSecond();
    }

    private static String digest(String text) {
        try {
            byte[] hash = MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8));
            return Base64.getUrlEncoder().encodeToString(Arrays.copyOf(hash, DIGEST_BYTES));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every JDK has SHA-256", e);
        }
    }
}
