package io.leaderboard.cache.internal.read;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.leaderboard.Freshness;
import io.leaderboard.RankEntry;
import io.leaderboard.RankPage;
import io.leaderboard.cache.internal.snapshot.Placement;
import io.leaderboard.cache.internal.snapshot.Snapshot;
import io.leaderboard.cache.internal.snapshot.Subject;
import io.leaderboard.internal.engine.read.Landmarks;
import io.leaderboard.internal.engine.read.PageRequest;
import io.leaderboard.internal.model.Position;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Answers reads of one member's rank from one look-up, the top's snapshot and the landmarks. Each method takes the read that
 * counts the rank in the store, for the few cases that memory cannot answer.
 */
record Estimates(Parts parts, Subject top, Subject landmarks) {
    /** The snapshots that one read uses. There are no landmarks if the top is the whole ranking. */
    private record Known(Snapshot top, @Nullable Snapshot landmarks) {}

    Estimates(Parts parts, Subject top) {
        this(
                parts,
                top,
                top.landmarks(parts.settings(), parts.breakers(), parts.local().threads()));
    }

    CompletableFuture<Optional<RankEntry>> entry(
            String member, Supplier<CompletableFuture<Optional<RankEntry>>> counted) {
        return answer(member, ignored -> counted.get(), (known, live) -> {
            if (live.isEmpty()) {
                return Optional.empty();
            }
            RankEntry entry = place(known, live.get()).entry();
            return entry == null ? null : Optional.of(entry);
        });
    }

    CompletableFuture<OptionalDouble> percentile(String member, Supplier<CompletableFuture<OptionalDouble>> counted) {
        return answer(member, ignored -> counted.get(), (known, live) -> {
            if (live.isEmpty()) {
                return OptionalDouble.empty();
            }
            Double percentile = place(known, live.get()).percentile();
            return percentile == null ? null : OptionalDouble.of(percentile);
        });
    }

    /** The page must lie within the snapshot's size. */
    CompletableFuture<RankPage> page(
            PageRequest.Numbered request, String member, Function<Snapshot, CompletableFuture<RankPage>> counted) {
        return answer(member, counted, (known, live) -> {
            if (live.isPresent()) {
                return place(known, live.get()).page(request, freshness(known));
            }
            return known.top.contents().find(member).isPresent()
                    ? null
                    : known.top.slice(request.offset(), request.size(), freshness(known));
        });
    }

    private <T> CompletableFuture<T> answer(
            String member,
            Function<Snapshot, CompletableFuture<T>> counted,
            BiFunction<Known, Optional<Position>, @Nullable T> fromMemory) {
        CompletableFuture<Optional<Position>> lookUp = parts.absences()
                .lookUp(
                        top,
                        member,
                        Optional.empty(),
                        () -> parts.breakers()
                                .of(top.origin().ranking())
                                .call(() -> top.origin().reads().find(member)));
        return known().thenCompose(known -> lookUp.thenCompose(live -> {
            T answer = fromMemory.apply(known, live);
            return answer == null ? counted.apply(known.top) : completedFuture(answer);
        }));
    }

    private CompletableFuture<Known> known() {
        return snapshotOf(top)
                .thenCompose(best -> best.contents().isWhole()
                        ? completedFuture(new Known(best, null))
                        : snapshotOf(landmarks).thenApply(rest -> new Known(best, rest)));
    }

    private CompletableFuture<Snapshot> snapshotOf(Subject subject) {
        Snapshot hit = parts.local().hit(subject);
        return hit != null ? completedFuture(hit) : parts.local().get(subject, 1);
    }

    private Placement place(Known known, Position live) {
        Landmarks rest =
                known.landmarks == null ? null : known.landmarks.contents().landmarks();
        return new Placement(known.top, rest, top.origin().ranking().cap(), live);
    }

    /** A page is as old as the older of its entries and its own rank. */
    private Freshness freshness(Known known) {
        Freshness entries = parts.local().served(top, known.top);
        return entries == Freshness.STALE || known.landmarks == null
                ? entries
                : parts.local().served(landmarks, known.landmarks);
    }
}
