package io.leaderboard.internal.facade;

import io.leaderboard.BoardPeriod;
import io.leaderboard.BoardView;
import io.leaderboard.Reset;
import io.leaderboard.archive.History;
import io.leaderboard.internal.archive.PeriodArchives;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.engine.CurrentRanking;
import io.leaderboard.internal.engine.Decorator;
import io.leaderboard.internal.engine.read.LiveReads;
import io.leaderboard.internal.model.period.Period;
import io.leaderboard.internal.model.period.Span;
import io.leaderboard.internal.model.period.View;
import io.leaderboard.internal.value.Limits;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The blocking reads of whichever period of a view is current. */
public class ViewHandle extends StoredRankingHandle implements BoardView {

    final View view;

    ViewHandle(ShardSet shardSet, View view, Decorator decorator) {
        super(
                shardSet,
                LiveReads.of(shardSet, now -> view.current(now).table()),
                new CurrentRanking(shardSet, view),
                decorator);
        this.view = view;
    }

    @Override
    public Reset reset() {
        return Resets.of(view.schedule());
    }

    @Override
    public BoardPeriod currentPeriod() {
        return new PeriodHandle(current(), decorator.inherited());
    }

    @Override
    public BoardPeriod periodAt(Instant time) {
        Limits.checkYears("the time", time);
        Period now = current().period();
        if (now.span().contains(time)) {
            return handleOf(now);
        }
        if (view.rolls()) {
            throw new IllegalArgumentException("a rolling window keeps no history: it runs from "
                    + now.span().start() + " to " + now.span().end() + ", but the time is " + time);
        }
        return handleOf(view.at(time));
    }

    @Override
    public List<BoardPeriod> periods() {
        List<Period> stored = calls().await(
                        "periods",
                        false,
                        () -> shardSet.board()
                                .known()
                                .confirmAlive()
                                .thenCompose(ignored -> shardSet.shards().peek()))
                .periods();
        return Stream.concat(
                        stored.stream(), new PeriodArchives(shardSet, view).periods(Long.MIN_VALUE, Long.MAX_VALUE))
                .filter(period -> period.view().equals(view))
                .distinct()
                .sorted(Comparator.comparingLong(period -> period.table().order()))
                .map(this::handleOf)
                .toList();
    }

    @Override
    public History history() {
        return new HistoryHandle(shardSet, view, decorator, engine());
    }

    @Override
    public Optional<Instant> nextReset() {
        Span span = current().period().span();
        return span.ends() ? Optional.of(span.end()) : Optional.empty();
    }

    @Override
    public String toString() {
        return decorator.prefix() + "BoardView[" + reset() + " of " + shardSet + "]";
    }
}
