package io.leaderboard.league;

import io.leaderboard.BoardPeriod;
import io.leaderboard.Leaderboard;
import io.leaderboard.Ranking;
import io.leaderboard.StoreException;
import io.leaderboard.internal.Futures;
import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.catalog.Ledger;
import io.leaderboard.internal.facade.BoardHandle;
import io.leaderboard.internal.spi.Registry;
import io.leaderboard.internal.spi.shared.Seats;
import io.leaderboard.internal.spi.shared.Seats.Seat;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/**
 * The seats of a league's periods. All scores of a period are on one board, and a cohort is the ranking among its members.
 * So a cohort costs housekeeping nothing until its period has closed.
 */
record Cohorts(Ladder ladder, Leaderboard scores) {
    private static final String LOST = "lost:";

    Optional<Seat> seatOf(String member, BoardPeriod period) {
        return Futures.await(seats().find(plan(period), member), false);
    }

    void seat(String member, BoardPeriod period, int tier) {
        Futures.await(seats().take(plan(period), member, tier, ladder.cohortSize()), false);
    }

    /** Returns nothing if nobody has a seat there. */
    Optional<RankedCohort> read(BoardPeriod period, Seat seat) {
        return Futures.await(seats().members(plan(period), seat), false)
                .map(members -> new RankedCohort(ladder, period.id(), seat, period.among(members)));
    }

    Optional<RankedCohort> of(String member, BoardPeriod period) {
        return seatOf(member, period).flatMap(seat -> read(period, seat));
    }

    /** Notes that a period has seats, so that they are found again and purged. */
    void list(BoardPeriod period) {
        Futures.await(listed().putIfAbsent(key(period), "-"), false);
    }

    /** Fails if a period has more members than its cohorts, unless that loss has been accepted. */
    void checkAllSeated(BoardPeriod period, long seated) {
        long unseated = period.size() - seated;
        if (unseated > 0
                && Futures.await(records().get(LOST + key(period)), false).isEmpty()) {
            throw new StoreException(
                    StoreException.Reason.DAMAGED,
                    "the store has lost the seats of " + unseated + " members in period " + period.id() + " of '"
                            + scores.name()
                            + "'. Restore the key, or go on without them by calling housekeeping().forgetLostShards()");
        }
    }

    /** Lets the periods that are stored now be settled without those who have lost their seats. */
    void forgetLostSeats() {
        scores.periods().forEach(period -> Futures.await(records().putIfAbsent(LOST + key(period), "-"), true));
    }

    /** Takes members off their seats in the periods in which they have no score. Returns those who still have one somewhere. */
    Set<String> unseatIfUnranked(List<String> members) {
        Set<String> ranked = new HashSet<>();
        for (String start : Futures.await(listed().all(), false).keySet()) {
            BoardPeriod period = scores.periodAt(Instant.ofEpochMilli(Long.parseLong(start)));
            Ranking own = period.among(members);
            for (String member : members) {
                if (own.entry(member).isPresent()) {
                    ranked.add(member);
                } else {
                    Futures.await(seats().remove(plan(period), member), true);
                }
            }
        }
        return ranked;
    }

    /** Drops the seats of the listed periods that pass a test. */
    void dropIf(Predicate<BoardPeriod> test) {
        for (String start : Futures.await(listed().all(), false).keySet()) {
            BoardPeriod period = scores.periodAt(Instant.ofEpochMilli(Long.parseLong(start)));
            if (test.test(period)) {
                Futures.await(
                        seats().drop(plan(period))
                                .thenCompose(ignored -> records().swap(LOST + start, "-", null))
                                .thenCompose(ignored -> listed().swap(start, "-", null)),
                        true);
            }
        }
    }

    /** Returns the league's own records, which go when its board is deleted. */
    Ledger records() {
        return board().ledger().under(Registry.MAINTENANCE_PREFIX + "/league:");
    }

    Board board() {
        return BoardHandle.behind(scores).board();
    }

    private Ledger listed() {
        return records().under("seats:");
    }

    private Seats seats() {
        return board().backend().seats();
    }

    private String plan(BoardPeriod period) {
        return board().ledger().list() + ":" + key(period);
    }

    private static String key(BoardPeriod period) {
        return Long.toString(period.start().toEpochMilli());
    }
}
