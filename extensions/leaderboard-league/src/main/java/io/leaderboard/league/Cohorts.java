package io.leaderboard.league;

import io.leaderboard.BoardPeriod;
import io.leaderboard.DefinitionConflictException;
import io.leaderboard.Leaderboard;
import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.catalog.Ledger;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.facade.BoardHandle;
import io.leaderboard.internal.spi.shared.Seats.Seat;
import io.leaderboard.league.internal.SeatPlans;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/**
 * The seats of a league's periods. All scores of a period are on one board, and a cohort is the ranking among its members.
 * So a cohort costs housekeeping nothing until its period has closed.
 */
record Cohorts(Ladder ladder, Leaderboard scores) {
    SeatPlans plans() {
        return new SeatPlans(scores);
    }

    Optional<Seat> seatOf(String member, BoardPeriod period) {
        return Futures.await(plans().seats().find(plans().plan(period), member));
    }

    /** The period is listed each time, because the store may have lost the note, and nothing else names the seats. */
    void seat(String member, BoardPeriod period, int tier) {
        plans().list(period);
        Futures.await(plans().seats().take(plans().plan(period), member, tier, ladder.cohortSize()));
    }

    /** Returns nothing if nobody has a seat there. */
    Optional<RankedCohort> read(BoardPeriod period, Seat seat) {
        // Ids end as the board's settlement keys do. A restore can change that, so it is read each time.
        CompletableFuture<String> suffix = board().known()
                .nameReuse()
                .suffix(
                        board().root().address(),
                        board().views().get(0).at(period.start()).span());
        return Futures.await(plans().seats().members(plans().plan(period), seat))
                .map(members ->
                        new RankedCohort(ladder, period.id(), seat, Futures.await(suffix), period.among(members)));
    }

    Optional<RankedCohort> of(String member, BoardPeriod period) {
        return seatOf(member, period).flatMap(seat -> read(period, seat));
    }

    /** Stores the ladder, or fails if the store has another. */
    void checkLadder() {
        Futures.await(records().putIfAbsent(SeatPlans.LADDER, ladder.text()))
                .filter(stored -> !stored.equals(ladder.text()))
                .ifPresent(stored -> {
                    throw new DefinitionConflictException("'" + scores.name() + "' exists with " + stored
                            + " in the store, but has " + ladder.text() + " here");
                });
    }

    /** Returns a period as handlers get it. Its reads cannot be sent to a replica that lags. */
    BoardPeriod finalPeriodAt(Instant time) {
        return BoardHandle.behind(scores)
                .housekeeping()
                .handles()
                .apply(board().root(), board().views().get(0).at(time));
    }

    /** Returns the league's own records, which go when its board is deleted. */
    Ledger records() {
        return plans().records();
    }

    Board board() {
        return plans().board();
    }
}
