package io.leaderboard.cache;

import io.leaderboard.BoardPeriod;
import io.leaderboard.Reset;
import io.leaderboard.internal.handle.PeriodHandle;
import io.leaderboard.internal.handle.ViewHandle;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A period whose reads are cached. */
final class CachedPeriod extends WatchableRanking implements BoardPeriod {
    private final ViewHandle view;
    private final PeriodHandle period;

    CachedPeriod(Parts parts, ViewHandle view, PeriodHandle period) {
        // A rolling window keeps no history: any of its periods reads the window as it is now.
        super(new CachedAnswers(parts, period.period().view().rolls() ? view::current : () -> period, null));
        this.view = view;
        this.period = period;
    }

    @Override
    public String id() {
        return period.id();
    }

    @Override
    public Reset reset() {
        return period.reset();
    }

    @Override
    public Instant start() {
        return period.start();
    }

    @Override
    public Instant end() {
        return period.end();
    }

    @Override
    public Optional<BoardPeriod> previous() {
        return period.previous().map(this::cached);
    }

    @Override
    public Optional<BoardPeriod> next() {
        return period.next().map(this::cached);
    }

    @Override
    public boolean isClosed() {
        return period.isClosed();
    }

    @Override
    public void close() {
        // Final standings are read next, and must not come from a snapshot that lacks the last writes.
        Writes.run(period::close, Writes.to(answers).revision());
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof CachedPeriod that && period.equals(that.period);
    }

    @Override
    public int hashCode() {
        return period.hashCode();
    }

    @Override
    public String toString() {
        return "Cached" + period;
    }

    private BoardPeriod cached(BoardPeriod other) {
        return new CachedPeriod(answers.parts(), view, (PeriodHandle) other);
    }
}
