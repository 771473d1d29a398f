package io.leaderboard.cache.internal.snapshot;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.leaderboard.cache.internal.Settings;
import io.leaderboard.cache.internal.Timeline;
import io.leaderboard.cache.internal.outage.Deadlines;
import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.value.Names;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/**
 * Learns of the erasures that did not go through this cache. It asks a board before an expired snapshot is served, and
 * now and then besides, so that an idle cache keeps no erased member for a later outage.
 */
final class ErasureWatch {
    private static final Duration LEAST_INTERVAL = Duration.ofSeconds(10);

    static final class Known {
        CompletableFuture<Boolean> asking = CompletableFuture.completedFuture(true);
        volatile String erasure = "";
        volatile long askedAt = Long.MIN_VALUE;
        volatile boolean answers = true;
    }

    private final Timeline time;
    private final Duration deadline;
    private final Duration interval;
    private final Consumer<Board> forget;
    private final Cache<Board, Known> boards =
            Caffeine.newBuilder().weakKeys().executor(Runnable::run).build();

    ErasureWatch(Settings settings, Timeline time, Consumer<Board> forget) {
        this.time = time;
        this.forget = forget;
        deadline = settings.deadline().dividedBy(4);
        interval = Duration.ofNanos(
                Math.max(LEAST_INTERVAL.toNanos(), settings.lifetime().ttl()));
    }

    /** Asks unless that was done within the subject's TTL. It never fails, and does not wait for a store that is down. */
    CompletableFuture<?> catchUp(Subject subject) {
        Board board = subject.origin().board();
        Known known = watch(board);
        if (known.askedAt > time.now() - subject.lifetime().ttl()) {
            return Futures.done();
        }
        boolean waits = known.answers;
        CompletableFuture<Boolean> asking = ask(board, known);
        return waits ? asking : Futures.done();
    }

    /** Watches a board for as long as it and the cache are in use. */
    Known watch(Board board) {
        return boards.get(board, ignored -> {
            schedule(new WeakReference<>(this), board, interval);
            return new Known();
        });
    }

    private static void schedule(WeakReference<ErasureWatch> weakWatch, Board board, Duration interval) {
        WeakReference<Board> weakBoard = new WeakReference<>(board);
        board.backend().scheduler().repeat("erasures:" + Names.randomToken(), interval, () -> {
            ErasureWatch own = weakWatch.get();
            Board watched = weakBoard.get();
            if (own == null || watched == null || watched.registration().isKnownDeleted()) {
                return false;
            }
            Futures.onEnd(own.ask(watched, own.watch(watched)), (answered, failure) -> {});
            return true;
        });
    }

    private CompletableFuture<Boolean> ask(Board board, Known known) {
        synchronized (known) {
            if (!known.asking.isDone()) {
                return known.asking;
            }
            long asked = time.now();
            CompletableFuture<Void> answer = Futures.attempt(board.registration()::lastErasure)
                    .thenAccept(last -> {
                        if (last.isPresent() && !last.get().equals(known.erasure)) {
                            forget.accept(board);
                            known.erasure = last.get();
                        }
                        known.askedAt = asked;
                    });
            known.asking = Deadlines.within(deadline, "the store", answer)
                    .handle((ignored, failure) -> known.answers = failure == null);
            return known.asking;
        }
    }
}
