package io.leaderboard.league;

import io.leaderboard.RankEntry;
import io.leaderboard.Ranking;
import io.leaderboard.internal.spi.shared.Seats.Seat;

/** A cohort's standings at one moment. */
record RankedCohort(Ladder ladder, String period, Seat seat, String idSuffix, Ranking ranking) implements Cohort {
    @Override
    public String tier() {
        return ladder.tiers().get(seat.tier());
    }

    @Override
    public String id() {
        return period + "/" + tier() + "/" + (seat.cohort() + 1) + idSuffix;
    }

    @Override
    public Move moveOf(String member) {
        return ranking.entry(member).map(this::moveOf).orElse(Move.STAYS);
    }

    private Move moveOf(RankEntry entry) {
        return ladder.move(seat.tier(), entry.rank(), ranking.size());
    }

    int nextTier(RankEntry entry) {
        return switch (moveOf(entry)) {
            case PROMOTED -> seat.tier() + 1;
            case STAYS -> seat.tier();
            case DEMOTED -> seat.tier() - 1;
        };
    }

    @Override
    public String toString() {
        return "Cohort[" + id() + "]";
    }
}
