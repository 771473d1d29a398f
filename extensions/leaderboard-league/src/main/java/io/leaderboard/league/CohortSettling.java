package io.leaderboard.league;

import io.leaderboard.BoardPeriod;
import io.leaderboard.LeaderboardException;
import io.leaderboard.internal.catalog.Ledger;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.spi.shared.Seats.Seat;
import io.leaderboard.internal.value.Names;
import io.leaderboard.league.internal.Cohorts;
import io.leaderboard.league.internal.RankedCohort;

/** Gives one handler the cohorts of a closed period, tier by tier. It stores its place after each, and goes on from there. */
final class CohortSettling {
    interface Step {
        void settle(RankedCohort cohort) throws Exception;
    }

    private CohortSettling() {}

    static void run(SeatCheck seats, String handler, Step step) throws Exception {
        Cohorts cohorts = seats.cohorts();
        BoardPeriod period = seats.period();
        seats.runOnce();
        Ledger places = cohorts.plans().records().under("settled:");
        String key = Names.escape(handler);
        String prefix = period.start().toEpochMilli() + " ";
        String stored = Futures.await(places.get(key)).orElse(null);
        String[] place = (stored != null && stored.startsWith(prefix) ? stored : prefix + "0 0 0").split(" ", -1);
        Seat seat = new Seat(Integer.parseInt(place[1]), Integer.parseInt(place[2]));
        long settled = Long.parseLong(place[3]);
        while (seat.tier() < seats.ladder().tiers().size()) {
            RankedCohort cohort = cohorts.read(period, seats.ladder(), seat).orElse(null);
            if (cohort == null) {
                seat = new Seat(seat.tier() + 1, 0);
                continue;
            }
            if (cohort.ranking().size() > 0) {
                step.settle(cohort);
            }
            seat = new Seat(seat.tier(), seat.cohort() + 1);
            settled += cohort.ranking().size();
            String next = prefix + seat.tier() + " " + seat.cohort() + " " + settled;
            if (!Futures.awaitWrite(places.replace(key, stored, next))) {
                throw new LeaderboardException("another instance has taken over the settling of period " + period.id());
            }
            stored = next;
        }
        if (settled < period.size()) {
            // The seats may have been lost since the first check.
            seats.run();
        }
    }
}
