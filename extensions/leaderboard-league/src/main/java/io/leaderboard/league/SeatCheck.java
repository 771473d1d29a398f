package io.leaderboard.league;

import io.leaderboard.BoardPeriod;
import io.leaderboard.RankEntry;
import io.leaderboard.StoreException;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.spi.shared.Seats;
import io.leaderboard.internal.spi.shared.Seats.Seat;
import io.leaderboard.league.internal.Cohorts;
import io.leaderboard.league.internal.Ladder;
import io.leaderboard.league.internal.LeagueCalendar;
import io.leaderboard.league.internal.MemberTiers;
import io.leaderboard.league.internal.SeatPlans;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Finds out whether the store has lost seats of a closed period, before anyone is paid from its cohorts.
 *
 * <p>A score without a seat is no loss if the member never joined, as after a write past the league. Nor is it if an
 * erasure took the seat, which then stays empty.
 */
record SeatCheck(Cohorts cohorts, MemberTiers tiers, BoardPeriod period, Ladder ladder) {
    private static final Logger LOG = LoggerFactory.getLogger(League.class);
    private static final int AT_ONCE = 1_000;

    /** Runs the check unless it has passed before. */
    void runOnce() {
        if (!verdict().equals(Optional.of(SeatPlans.WHOLE))) {
            run();
        }
    }

    /** Throws if seats are lost, unless that loss has been accepted. */
    void run() {
        long lost = check();
        if (lost > 0) {
            throw new StoreException(
                    StoreException.Reason.DAMAGED,
                    "the store has lost the seats of " + lost + " members in period " + period.id() + " of '"
                            + cohorts.scores().name()
                            + "'. Restore the key, or go on without them by calling housekeeping().forgetLostShards()");
        }
    }

    /** Returns whether members may move by these cohorts. It reads the cohorts only if there are more scores than seats. */
    boolean passes() {
        Optional<String> verdict = verdict();
        if (verdict.equals(Optional.of(SeatPlans.INCOMPLETE))) {
            return cohorts.plans().isLossAccepted(period);
        }
        String plan = cohorts.plans().plan(period);
        Seats seats = cohorts.plans().seats();
        long taken = Futures.await(Futures.each(ladder.tiers().size(), tier -> seats.taken(plan, tier))).stream()
                .mapToLong(Long::longValue)
                .sum();
        // Nobody joins a period that has been checked, so a loss after the check leaves no seat at all.
        return (verdict.isPresent() && taken > 0) || taken >= period.size() || check() <= 0;
    }

    /** Stores the verdict, and returns how many members have lost their seats. */
    private long check() {
        long lost = cohorts.plans().isLossAccepted(period) ? 0 : countLost();
        String verdict = lost > 0 ? SeatPlans.INCOMPLETE : SeatPlans.WHOLE;
        Futures.awaitWrite(cohorts.plans().records().swap(key(), verdict().orElse(null), verdict));
        return lost;
    }

    private long countLost() {
        Seats seats = cohorts.plans().seats();
        String plan = cohorts.plans().plan(period);
        long unseated = period.size();
        long emptied = 0;
        for (int tier = 0; tier < ladder.tiers().size(); tier++) {
            long taken = Futures.await(seats.taken(plan, tier));
            emptied += taken;
            int count = cohorts.count(period, tier);
            for (int cohort = 0; cohort < count; cohort++) {
                List<String> members = Futures.await(seats.members(plan, new Seat(tier, cohort)))
                        .orElse(List.of());
                emptied -= members.size();
                unseated -= period.among(members).size();
            }
        }
        if (unseated <= 0) {
            return 0;
        }
        long lost = countJoinedWithoutSeat(seats, plan) - emptied;
        if (lost <= 0) {
            LOG.warn(
                    "Period {} of '{}' has {} score(s) of members who are in no cohort, and is settled without them",
                    period.id(),
                    cohorts.scores().name(),
                    unseated);
        }
        return lost;
    }

    private long countJoinedWithoutSeat(Seats seats, String plan) {
        long joined = 0;
        for (Iterator<RankEntry> entries = period.stream().iterator(); entries.hasNext(); ) {
            List<String> members = new ArrayList<>();
            while (members.size() < AT_ONCE && entries.hasNext()) {
                members.add(entries.next().member());
            }
            List<Optional<Seat>> found =
                    Futures.await(Futures.each(members.size(), i -> seats.find(plan, members.get(i))));
            List<String> unseated = IntStream.range(0, members.size())
                    .filter(i -> found.get(i).isEmpty())
                    .mapToObj(members::get)
                    .toList();
            joined += tiers.countJoinedSince(LeagueCalendar.startOf(period), unseated);
        }
        return joined;
    }

    private Optional<String> verdict() {
        return Futures.await(cohorts.plans().records().get(key()));
    }

    private String key() {
        return SeatPlans.CHECKED + SeatPlans.key(period);
    }
}
