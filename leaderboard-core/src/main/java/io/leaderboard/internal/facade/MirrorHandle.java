package io.leaderboard.internal.facade;

import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardException;
import io.leaderboard.Reset;
import io.leaderboard.StoreException;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.mirror.MemoryBudget;
import io.leaderboard.internal.mirror.MirrorDecorator;
import io.leaderboard.internal.mirror.Outages;
import io.leaderboard.internal.mirror.ViewMirror;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.LongSupplier;
import java.util.stream.Stream;

/** The mirrors of some views of one board or partition, and the board that reads from them. */
public final class MirrorHandle {
    private static final Duration LOOK_AGAIN = Duration.ofMillis(10);

    private final List<ViewMirror> views;
    private final Leaderboard board;
    private volatile boolean closed;

    /**
     * Starts to load the first view and these others.
     *
     * @param maxBytes 0 for the limit that all such mirrors share
     */
    public MirrorHandle(Leaderboard source, List<Reset> others, long maxBytes, LongSupplier ticker) {
        BoardHandle handle = BoardHandle.behind(source);
        if (handle.board().ranksTeams()) {
            throw new IllegalArgumentException(
                    "board '" + handle.name()
                            + "' ranks teams, and a mirror cannot tell how far they have followed their members; use the cache");
        }
        MemoryBudget budget = maxBytes == 0 ? MemoryBudget.SHARED : new MemoryBudget(maxBytes);
        views = Stream.concat(Stream.of(handle), others.stream().map(reset -> (ViewHandle) handle.view(reset)))
                .map(own -> own.view.name())
                .distinct()
                .map(name -> new ViewMirror(handle.shardSet, name, budget, ticker))
                .toList();
        board = BoardHandle.decorate(source, shardSet -> inner -> new MirrorDecorator(views, inner));
        views.forEach(ViewMirror::start);
    }

    public Leaderboard board() {
        return board;
    }

    /** Waits until every view has what the store had acknowledged before this call. */
    public void awaitLoaded(Duration timeout) {
        long start = System.nanoTime();
        for (ViewMirror view : views) {
            while (!view.catchUp()) {
                LeaderboardException failure = view.failure();
                if (closed) {
                    throw new IllegalStateException("the mirror of " + view + " is closed");
                } else if (failure != null && !Outages.isOutage(failure)) {
                    throw failure;
                } else if (Duration.ofNanos(System.nanoTime() - start).compareTo(timeout) >= 0) {
                    throw new StoreException(
                            StoreException.Reason.UNAVAILABLE,
                            "the mirror of " + view + " was not loaded within " + timeout.toMillis() + " ms; it has "
                                    + view.members() + " members and goes on"
                                    + (failure == null ? "" : ": " + failure.getMessage()),
                            false,
                            failure);
                }
                Futures.await(Futures.delay(LOOK_AGAIN));
            }
        }
    }

    /** Returns nothing unless every view holds its current period. */
    public Optional<Duration> lag() {
        long[] lags = views.stream().mapToLong(ViewMirror::lagNanos).sorted().toArray();
        return lags[0] < 0 ? Optional.empty() : Optional.of(Duration.ofNanos(lags[lags.length - 1]));
    }

    public long members() {
        return views.stream().mapToLong(ViewMirror::members).sum();
    }

    public long bytes() {
        return views.stream().mapToLong(ViewMirror::bytes).sum();
    }

    public long reloads() {
        return views.stream().mapToLong(ViewMirror::reloads).sum();
    }

    public Optional<LeaderboardException> failure() {
        return views.stream().map(ViewMirror::failure).filter(Objects::nonNull).findFirst();
    }

    public void close() {
        closed = true;
        views.forEach(ViewMirror::close);
    }
}
