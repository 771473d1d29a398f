package io.leaderboard.ingest.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.leaderboard.ingest.Action;
import io.leaderboard.ingest.Drop;
import io.leaderboard.ingest.RateLimit;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.facade.ResetHandle;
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
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** Enforces one rate limit. */
public final class Limiter {
    /** Keeps each set of counts small, and spreads them over a cluster. */
    private static final int BUCKETS = 64;

    private static final int DIGEST_BYTES = 12;
    private static final Duration KEPT_FOR_REDELIVERY = Duration.ofMinutes(10);

    private static final Duration LONGEST_CLOCK_CHANGE = Duration.ofHours(2);

    private record Claimant(ActionProgress passage, Quotas.Claim claim) {}

    private final RateLimit limit;
    private final Boards boards;
    private final String name;

    public Limiter(RateLimit limit, Boards boards) {
        this.limit = limit;
        this.boards = boards;
        name = digest(boards.names() + " " + limit);
    }

    /** Stops the actions that are over the limit. */
    void check(List<ActionProgress> inProgress) {
        Instant now = boards.now();
        Map<String, List<Claimant>> bySet = new HashMap<>();
        for (ActionProgress passage : inProgress) {
            Action action = passage.action();
            if (passage.goesOn() && (limit.types().isEmpty() || limit.types().contains(action.type()))) {
                holderOf(action).ifPresent(holder -> {
                    long window = windowAt(action.time().orElse(now));
                    int bucket = Names.bucket(holder, BUCKETS);
                    String id = digest(Names.escape(action.member()) + " " + passage.identity());
                    bySet.computeIfAbsent(name + ":" + window + ":" + bucket, ignored -> new ArrayList<>())
                            .add(new Claimant(passage, new Quotas.Claim(digest(holder), id)));
                });
            }
        }
        Map<String, CompletableFuture<List<Boolean>>> answers = new HashMap<>();
        bySet.forEach((set, claimants) -> answers.put(set, claim(set, claimants)));
        bySet.forEach((set, claimants) -> {
            Iterator<Boolean> granted =
                    Futures.await(requireNonNull(answers.get(set))).iterator();
            for (Claimant claimant : claimants) {
                if (!granted.next()) {
                    claimant.passage().stop(Drop.Reason.RATE_LIMITED, "over the limit of " + limit);
                }
            }
        });
    }

    private CompletableFuture<List<Boolean>> claim(String set, List<Claimant> claimants) {
        return Futures.inPieces(
                claimants.stream().map(Claimant::claim).toList(),
                Quotas.MAX_CLAIMS,
                claims -> boards.backend()
                        .quotas()
                        .grant(
                                set,
                                limit.actions(),
                                limit.window()
                                        .plus(limit.reset().isPresent() ? LONGEST_CLOCK_CHANGE : Duration.ZERO)
                                        .plus(KEPT_FOR_REDELIVERY),
                                claims));
    }

    private long windowAt(Instant time) {
        return limit.reset()
                .map(reset -> ResetHandle.scheduleOf(reset).spanAt(time).start().getEpochSecond())
                .orElseGet(
                        () -> Math.floorDiv(time.toEpochMilli(), limit.window().toMillis()));
    }

    private Optional<String> holderOf(Action action) {
        return limit.attribute().isPresent()
                ? limit.attribute().flatMap(action::attribute)
                : Optional.of(action.actor());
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
