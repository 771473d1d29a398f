package io.leaderboard.league.internal;

import io.leaderboard.BoardPeriod;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.spi.shared.Seats.Seat;
import java.util.stream.IntStream;

/** What a period's seats show of the rules that they were given by. They can outlive the record of those rules. */
record ExistingSeats(SeatPlans plans, BoardPeriod period) {
    /** Returns whether anyone sits in a tier from the first number up to, but not including, the second. */
    boolean hasAnyIn(int fromTier, int toTier) {
        return IntStream.range(fromTier, toTier).anyMatch(tier -> taken(tier) > 0);
    }

    /** Returns the size nearest to the ladder's with which the next seats leave no gap in the cohorts' numbers. */
    int cohortSizeFor(Ladder ladder) {
        long least = 2;
        long most = Ladder.MAX_COHORT;
        for (int tier = 0; tier < ladder.tiers().size(); tier++) {
            long taken = taken(tier);
            int cohorts = countCohorts(tier, Math.toIntExact(taken));
            least = cohorts > 0 ? Math.max(least, (taken + cohorts - 1) / cohorts) : least;
            most = cohorts > 1 ? Math.min(most, (taken - 1) / (cohorts - 1)) : most;
        }
        return least > most ? ladder.cohortSize() : (int) Math.max(least, Math.min(most, ladder.cohortSize()));
    }

    private int countCohorts(int tier, int atMost) {
        int low = 0;
        int high = atMost;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (Futures.await(plans.seats().members(plans.plan(period), new Seat(tier, middle)))
                    .isPresent()) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    private long taken(int tier) {
        return Futures.await(plans.seats().taken(plans.plan(period), tier));
    }
}
