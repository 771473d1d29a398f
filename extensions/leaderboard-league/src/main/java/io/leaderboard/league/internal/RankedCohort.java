package io.leaderboard.league.internal;

import io.leaderboard.RankEntry;
import io.leaderboard.Ranking;
import io.leaderboard.internal.spi.shared.Seats.Seat;
import io.leaderboard.league.Cohort;
import io.leaderboard.league.Move;

/** A cohort's standings at one moment. */
public record RankedCohort(Ladder ladder, String period, Seat seat, String idSuffix, Ranking ranking)
        implements Cohort {
    @Override
    public String tier() {
        return ladder.tiers().get(seat.tier());
    }

    /** Returns what tells it from the other cohorts of its period, such as "silver/2". */
    public String name() {
        return tier() + "/" + (seat.cohort() + 1);
    }

    @Override
    public String id() {
        return period + "/" + name() + idSuffix;
    }

    @Override
    public Move moveOf(String member) {
        return ranking.entry(member).map(this::moveOf).orElse(Move.STAYS);
    }

    public Move moveOf(RankEntry entry) {
        return ladder.move(seat.tier(), entry.rank(), entry.score().longValue(), ranking.size());
    }

    public int nextTier(RankEntry entry) {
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
