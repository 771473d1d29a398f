package io.leaderboard.league.internal;

import io.leaderboard.BoardPeriod;
import io.leaderboard.Leaderboard;
import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.facade.BoardHandle;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Optional;

/** Finds a league's periods. Seasons can have gaps between them, and another instance may have added some or moved an end. */
public record LeagueCalendar(Leaderboard scores) {
    private static final Instant BEFORE_ALL = Instant.ofEpochMilli(Long.MIN_VALUE / 2);

    /** Returns a period's start as the league's records have it, in whole milliseconds. */
    public static Instant startOf(BoardPeriod period) {
        return period.start().isBefore(BEFORE_ALL) ? BEFORE_ALL : period.start().truncatedTo(ChronoUnit.MILLIS);
    }

    /** Returns the current period, or the time between seasons. */
    public BoardPeriod current() {
        learnEnds();
        return at(board().now());
    }

    /** The ends that have been moved are stored with the board's settings, and not with its seasons. */
    public void learnEnds() {
        if (board().state().hasSeasons()) {
            Futures.await(board().known().confirmAlive());
        }
    }

    /** Returns false for the time between seasons. */
    public boolean isPlayed(BoardPeriod period) {
        var span = board().views().get(0).at(period.start()).span();
        return span.ranked() && span.id().equals(period.id());
    }

    /** Returns the period whose start a record names, unless the store has lost its season. Its reads are not sent to a replica. */
    public Optional<BoardPeriod> startingAt(Instant stored) {
        BoardPeriod period = at(stored.plusNanos(999_999));
        return isPlayed(period)
                ? Optional.of(BoardHandle.behind(scores)
                        .housekeeping()
                        .handles()
                        .apply(ShardSet.root(board()), board().views().get(0).at(period.start())))
                : Optional.empty();
    }

    /** Returns the period before, which another instance may have added. */
    public Optional<BoardPeriod> before(BoardPeriod period) {
        learnSeasons();
        return period.previous();
    }

    /** Returns the period of a time, by the ends that this instance knows. */
    public BoardPeriod at(Instant time) {
        if (!board().views().get(0).at(time).span().ranked()) {
            learnSeasons();
        }
        return scores.periodAt(time);
    }

    private void learnSeasons() {
        Futures.await(board().registration().seasons().reload());
    }

    private Board board() {
        return BoardHandle.behind(scores).board();
    }
}
