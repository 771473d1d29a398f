package io.leaderboard.cache;

import io.leaderboard.BoardPeriod;
import io.leaderboard.BoardView;
import io.leaderboard.Ranking;
import io.leaderboard.Reset;
import io.leaderboard.archive.History;
import io.leaderboard.internal.handle.PeriodHandle;
import io.leaderboard.internal.handle.ViewHandle;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A view whose reads are cached. Each period has a snapshot of its own, so a new one takes effect at once. */
class CachedView extends WatchableRanking implements BoardView {
    private final ViewHandle view;

    CachedView(Parts parts, ViewHandle view, @Nullable Supplier<? extends Ranking> fallback) {
        super(new CachedAnswers(parts, view::current, fallback));
        this.view = view;
    }

    static ViewHandle behind(BoardView view) {
        if (view instanceof CachedView cached) {
            return cached.view;
        }
        if (view instanceof ViewHandle handle) {
            return handle;
        }
        throw new IllegalArgumentException(
                "the view must come from a board, but is a " + view.getClass().getName());
    }

    @Override
    public Reset reset() {
        return view.reset();
    }

    @Override
    public BoardPeriod currentPeriod() {
        return cached(view.currentPeriod());
    }

    @Override
    public BoardPeriod periodAt(Instant time) {
        return cached(view.periodAt(time));
    }

    @Override
    public List<BoardPeriod> periods() {
        return view.periods().stream().map(this::cached).toList();
    }

    @Override
    public History history() {
        return view.history();
    }

    @Override
    public Optional<Instant> nextReset() {
        return view.nextReset();
    }

    @Override
    public String toString() {
        return "Cached" + view;
    }

    private BoardPeriod cached(BoardPeriod period) {
        return new CachedPeriod(answers.parts(), view, (PeriodHandle) period);
    }
}
