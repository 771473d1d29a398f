package io.leaderboard.cache.internal.read;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.leaderboard.Freshness;
import io.leaderboard.RankEntry;
import io.leaderboard.RankPage;
import io.leaderboard.cache.internal.outage.Deadlines;
import io.leaderboard.cache.internal.snapshot.LocalSnapshots;
import io.leaderboard.cache.internal.snapshot.Snapshot;
import io.leaderboard.cache.internal.snapshot.Subject;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.engine.read.Excerpt;
import io.leaderboard.internal.engine.read.PageRequest;
import io.leaderboard.internal.value.Limits;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Answers reads of one member's rank from one look-up, the top's snapshot and the landmarks. Each method takes the read that
 * counts the rank in the store, for the few cases that memory cannot answer.
 */
final class Estimates {
    /** The snapshots that one read uses. There are no landmarks if the top is the whole ranking. */
    private record Known(Snapshot top, @Nullable Snapshot landmarks, Freshness freshness) {}

    private interface FromMemory<T> {
        /** Returns null if only the store can answer. {@code live} is null if the member is not ranked. */
        @Nullable
        T answer(Known known, Excerpt.@Nullable Placement live);
    }

    private final Parts parts;
    private final LocalSnapshots local;
    private final Subject top;
    private final Subject landmarks;
    private final LookUps lookUps;

    Estimates(Parts parts, Subject top) {
        this.parts = parts;
        this.top = top;
        local = parts.local();
        landmarks = top.landmarks(parts.settings(), parts.breakers(), local.threads());
        lookUps = new LookUps(parts, top);
    }

    boolean isOf(Subject subject) {
        return top.origin().isOf(subject.origin().ranking());
    }

    CompletableFuture<Optional<RankEntry>> entry(
            String member, Supplier<CompletableFuture<Optional<RankEntry>>> counted) {
        return answer(member, ignored -> counted.get(), (known, live) -> {
            RankEntry entry = live == null ? null : known.top.entryOf(live);
            return live != null && entry == null ? null : Optional.ofNullable(entry);
        });
    }

    CompletableFuture<OptionalDouble> percentile(String member, Supplier<CompletableFuture<OptionalDouble>> counted) {
        return answer(member, ignored -> counted.get(), (known, live) -> {
            if (live == null) {
                return OptionalDouble.empty();
            }
            Double percentile = live.percentile();
            return percentile == null ? null : OptionalDouble.of(percentile);
        });
    }

    /** The page must lie within the snapshot's size. */
    CompletableFuture<RankPage> page(
            PageRequest.Numbered request, String member, Function<Snapshot, CompletableFuture<RankPage>> counted) {
        return answer(member, counted, (known, live) -> {
            if (live != null) {
                return known.top.pageWith(live, request, known.freshness);
            }
            return known.top.contents().find(member).isPresent()
                    ? null
                    : known.top.slice(request.offset(), request.size(), known.freshness);
        });
    }

    private <T> CompletableFuture<T> answer(
            String member, Function<Snapshot, CompletableFuture<T>> counted, FromMemory<T> fromMemory) {
        Limits.checkText("a member id", member);
        Snapshot best = local.hit(top);
        Snapshot rest = best == null || best.contents().isWhole() ? null : local.hit(landmarks);
        if (best != null && (rest != null || best.contents().isWhole())) {
            return read(member, new Known(best, rest, Freshness.FRESH), counted, fromMemory);
        }
        CompletableFuture<Snapshot> loading = best == null ? local.get(top, 1) : completedFuture(best);
        CompletableFuture<Known> loaded = loading.thenCompose(this::withLandmarks);
        // While a refresh runs, the snapshots are usually at hand, and the look-up has a deadline of its own.
        boolean waits = !loaded.isDone();
        CompletableFuture<T> read = loaded.thenCompose(known -> read(member, known, counted, fromMemory));
        return waits ? Deadlines.within(parts.settings().deadline(), "the store", read) : read;
    }

    /** A page is as old as the older of its entries and its own rank. */
    private CompletableFuture<Known> withLandmarks(Snapshot best) {
        Freshness entries = local.served(top, best);
        if (best.contents().isWhole()) {
            return completedFuture(new Known(best, null, entries));
        }
        return local.get(landmarks, 1)
                .thenApply(rest ->
                        new Known(best, rest, entries == Freshness.STALE ? entries : local.served(landmarks, rest)));
    }

    /** Looks the member up, and answers from the snapshots if they can. */
    private <T> CompletableFuture<T> read(
            String member, Known known, Function<Snapshot, CompletableFuture<T>> counted, FromMemory<T> fromMemory) {
        CompletableFuture<T> result = new CompletableFuture<>();

        lookUps.find(member, (found, at, failure) -> {
            if (failure != null) {
                result.completeExceptionally(failure);
                return;
            }
            try {
                Excerpt rest = known.landmarks == null
                        ? null
                        : known.landmarks.contents().ranks();
                long cap = top.origin().ranking().cap();
                T answer = fromMemory.answer(
                        known,
                        found == null ? null : known.top.contents().ranks().place(found, at, member, rest, cap));
                if (answer != null) {
                    result.complete(answer);
                } else {
                    Futures.onEnd(counted.apply(known.top), (value, thrown) -> Futures.complete(result, value, thrown));
                }
            } catch (RuntimeException e) {
                result.completeExceptionally(e);
            }
        });
        return result;
    }
}
