package io.leaderboard.league;

import io.leaderboard.internal.value.Names;
import java.util.List;
import java.util.stream.Collectors;

/** A league's tiers, and the rule by which members move between them. */
record Ladder(List<String> tiers, int cohortSize, int promote, int demote) {
    /** Returns the move of a rank in a cohort in which this many have a score. The shares can never overlap. */
    Move move(int tier, long rank, long members) {
        if (rank <= (members * promote + cohortSize - 1) / cohortSize) {
            return tier < tiers.size() - 1 ? Move.PROMOTED : Move.STAYS;
        }
        return rank > members - members * demote / cohortSize && tier > 0 ? Move.DEMOTED : Move.STAYS;
    }

    /** Returns the stored form. */
    String text() {
        return "tiers=" + tiers.stream().map(Names::escape).collect(Collectors.joining(",")) + ";cohortSize="
                + cohortSize + ";promote=" + promote + ";demote=" + demote;
    }
}
