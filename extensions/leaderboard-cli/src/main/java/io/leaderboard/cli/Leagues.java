package io.leaderboard.cli;

import io.leaderboard.BoardPeriod;
import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.cli.output.Text;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.engine.Decorator;
import io.leaderboard.internal.facade.BoardHandle;
import io.leaderboard.internal.maintenance.LeagueBoard;
import io.leaderboard.league.internal.LeagueRules;
import io.leaderboard.league.internal.SeatPlans;
import java.util.Optional;

/** Tells a league's two boards from other boards. */
record Leagues(LeaderboardStore store) {
    /** Returns the league's seats, if this is its board of scores. */
    Optional<SeatPlans> seatsOf(Leaderboard board) {
        return Optional.of(board)
                .filter(scores -> scores.name().startsWith(SeatPlans.SCORES)
                        && scores.partitionName().isEmpty())
                .map(SeatPlans::new)
                .filter(seats -> new LeagueRules(seats).latest().isPresent()
                        || findTiers(seats).isPresent());
    }

    /** Returns a handle for corrections. On a league it leaves a period alone from its end on, as the league itself does. */
    Leaderboard toCorrect(Leaderboard board) {
        return seatsOf(board)
                .<Leaderboard>map(seats ->
                        new BoardHandle(ShardSet.root(new LeagueBoard(seats.board()).finalAtEnd()), Decorator.NONE))
                .orElse(board);
    }

    Optional<PeriodCohorts> cohortsOf(Leaderboard board, BoardPeriod period) {
        return seatsOf(board).map(seats -> new PeriodCohorts(seats, period));
    }

    Optional<Leaderboard> findTiers(SeatPlans seats) {
        return Optional.of(SeatPlans.TIERS + seats.scores().name().substring(SeatPlans.SCORES.length()))
                .filter(store.boards()::contains)
                .map(name -> Leaderboard.open(store, name));
    }

    Leaderboard tiers(SeatPlans seats) {
        return findTiers(seats)
                .orElseThrow(
                        () -> new IllegalStateException(
                                "the league's board of tiers is missing; your application creates it when it builds the league"));
    }

    /** A change to the board of tiers alone would leave the league's other data out of step. */
    void refuseIfTiers(String board) {
        if (board.startsWith(SeatPlans.TIERS)) {
            String scores = SeatPlans.SCORES + board.substring(SeatPlans.TIERS.length());
            if (store.boards().contains(scores)) {
                throw new IllegalArgumentException(
                        "board " + Text.quote(board) + " is a part of a league; use " + Text.quote(scores));
            }
        }
    }
}
