package io.leaderboard.internal.mirror;

import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.concurrent.Paged;
import io.leaderboard.internal.value.Limits;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/** The callers who wait for a mirror to show their writes. If it cannot, its readers are told until it does. The futures never fail. */
final class Demands {
    private static final long LONGEST_WAIT_MILLIS = 1_000;

    private final Runnable wake;
    private final ArrayDeque<Demand> open = new ArrayDeque<>();
    private final AtomicLong staleBefore = new AtomicLong();
    private final AtomicLong hiddenBefore = new AtomicLong();
    private final CompletableFuture<Boolean> ended = new CompletableFuture<>();
    private long lastNumber;

    Demands(Runnable wake) {
        this.wake = wake;
    }

    CompletableFuture<?> of(Collection<String> members) {
        List<byte[]> ids = members.stream().map(Limits::memberBytes).toList();
        return ids.size() == 1
                ? add(ids, staleBefore)
                : Futures.forAll(Paged.pieces(ids, Demand.MAX_MEMBERS), piece -> add(piece, staleBefore));
    }

    /** @param hides whether the mirror must not answer at all until it shows the change, as after a removal */
    CompletableFuture<Boolean> ofAll(boolean hides) {
        return add(List.of(), hides ? hiddenBefore : new AtomicLong());
    }

    CompletableFuture<?> ofAllScores() {
        return add(List.of(), staleBefore);
    }

    /** Returns whether a state lacks a score that a caller has been told of. */
    boolean isStale(Moment confirmed) {
        return confirmed.demand() < staleBefore.get();
    }

    /** Returns whether a state may show a member that a caller has been told is gone. */
    boolean isHidden(Moment confirmed) {
        return confirmed.demand() < hiddenBefore.get();
    }

    synchronized long lastNumber() {
        return lastNumber;
    }

    synchronized List<Demand> openUpTo(long number) {
        open.removeIf(demand -> demand.shown().isDone());
        return open.stream().filter(demand -> demand.number() <= number).toList();
    }

    void refuseIf(boolean cannotFollow) {
        if (cannotFollow) {
            openUpTo(Long.MAX_VALUE).forEach(demand -> demand.shown().complete(false));
        }
    }

    void end() {
        ended.complete(true);
        refuseIf(true);
    }

    CompletableFuture<?> ended() {
        return ended;
    }

    private CompletableFuture<Boolean> add(List<byte[]> members, AtomicLong unlessShown) {
        Demand demand;
        synchronized (this) {
            if (ended.isDone()) {
                return CompletableFuture.completedFuture(false);
            }
            demand = new Demand(++lastNumber, members, new CompletableFuture<>());
            open.add(demand);
        }
        wake.run();
        return demand.shown()
                .completeOnTimeout(false, LONGEST_WAIT_MILLIS, TimeUnit.MILLISECONDS)
                .thenApply(shown -> {
                    unlessShown.accumulateAndGet(shown ? 0 : demand.number(), Math::max);
                    return shown;
                });
    }
}
