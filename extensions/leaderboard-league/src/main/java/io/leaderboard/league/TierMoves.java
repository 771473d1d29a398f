package io.leaderboard.league;

import io.leaderboard.BoardPeriod;
import io.leaderboard.RankEntry;
import io.leaderboard.internal.spi.shared.Seats.Seat;
import io.leaderboard.league.internal.Cohorts;
import io.leaderboard.league.internal.LeagueCalendar;
import io.leaderboard.league.internal.LeagueLosses;
import io.leaderboard.league.internal.MemberTiers;
import io.leaderboard.league.internal.RankedCohort;
import io.leaderboard.league.internal.TierRecord;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** Works out members' tiers from their records and from the cohorts of closed periods, and stores them. */
record TierMoves(Cohorts cohorts, MemberTiers tiers, LeagueLosses losses) {
    /**
     * Returns a member's tier in a period, or nothing while a loss leaves open how its last period has ended.
     *
     * @param last the member's record, if it has one
     */
    OptionalInt tierIn(BoardPeriod period, String member, @Nullable TierRecord last) {
        Instant start = LeagueCalendar.startOf(period);
        if (last == null) {
            return OptionalInt.of(0);
        }
        if (last.wasSetIn(start)) {
            return OptionalInt.of(cohorts.seatOf(member, period).map(Seat::tier).orElse(last.tier()));
        }
        BoardPeriod played = last.awaitsMove() && last.period().isBefore(start)
                ? cohorts.plans().calendar().startingAt(last.period()).orElse(null)
                : null;
        return played == null ? OptionalInt.of(last.tier()) : tierAfter(played, member, last);
    }

    private OptionalInt tierAfter(BoardPeriod played, String member, TierRecord last) {
        SeatCheck seats = new SeatCheck(cohorts, tiers, played, cohorts.rules().of(played));
        if (losses.areRecorded() || !seats.passes()) {
            return OptionalInt.empty();
        }
        int moved = cohorts.seatOf(member, played)
                .flatMap(seat -> cohorts.read(played, seats.ladder(), seat))
                .flatMap(cohort -> cohort.ranking().entry(member).map(entry -> moved(last, cohort, entry)))
                .orElse(last)
                .tier();
        // The cohort may have been purged meanwhile, but then its moves were stored first.
        return OptionalInt.of(tiers.find(member)
                .filter(later -> !later.equals(last))
                .map(TierRecord::tier)
                .orElse(moved));
    }

    /** Records that a member joins a period. Returns false if it had no record until now. */
    boolean storeJoining(BoardPeriod period, String member, int tier) {
        Instant start = LeagueCalendar.startOf(period);
        Optional<TierRecord> before = tiers.store(member, TierRecord.joined(start, tier));
        TierRecord set = before.filter(TierRecord::isSet).orElse(null);
        if (set != null && set.period().isBefore(start) && set.tier() != tier) {
            // It came too late for this seat, and the record of the joining has just replaced it.
            before = tiers.store(member, TierRecord.set(start, set.tier()));
        } else if (set != null
                && set.period().equals(start)
                && set.tier() == tier
                && cohorts.seatOf(member, period).isEmpty()) {
            // This seat uses the setting up, so the period's move will count.
            before = tiers.store(member, set.thenJoined());
        }
        return before.isPresent();
    }

    /** Stores the moves of a closed period's cohort. A tier that was set since beats them. */
    void storeMoves(BoardPeriod period, RankedCohort cohort) {
        Instant start = LeagueCalendar.startOf(period);
        List<RankEntry> entries = cohort.ranking().stream().toList();
        Map<String, TierRecord> stored =
                tiers.findAll(entries.stream().map(RankEntry::member).toList());
        Map<String, TierRecord> moved = new HashMap<>();
        for (RankEntry entry : entries) {
            TierRecord joined = Optional.ofNullable(stored.get(entry.member()))
                    .filter(last -> last.awaitsMove() && last.period().equals(start))
                    .orElseGet(() -> TierRecord.joined(start, cohort.seat().tier()));
            moved.put(entry.member(), moved(joined, cohort, entry));
        }
        tiers.storeAll(moved);
    }

    /** Stores an operator's choice, and does so again if the member has joined a later period meanwhile. */
    void set(BoardPeriod current, String member, int tier) {
        Instant start = LeagueCalendar.startOf(current);
        Optional<TierRecord> last = tiers.find(member);
        while (true) {
            TierRecord set = last.map(found -> found.thenSet(start, tier)).orElseGet(() -> TierRecord.set(start, tier));
            last = tiers.store(member, set).filter(found -> found.period().isAfter(set.period()));
            if (last.isEmpty()) {
                return;
            }
        }
    }

    private static TierRecord moved(TierRecord joined, RankedCohort cohort, RankEntry entry) {
        return joined.thenMoved(cohort.seat().tier(), cohort.nextTier(entry));
    }
}
