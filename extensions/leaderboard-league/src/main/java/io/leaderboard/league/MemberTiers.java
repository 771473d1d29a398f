package io.leaderboard.league;

import io.leaderboard.Aggregation;
import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardBuilder;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.RankEntry;
import io.leaderboard.SortOrder;
import io.leaderboard.Submission;
import io.leaderboard.SubmitResult;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Each member's tier, on a board that keeps the later of two records. So instances may store them in any order and more than
 * once. Nobody reads its ranks, so it orders next to nothing.
 */
final class MemberTiers {
    /**
     * A member's tier in the last period that it joined, or after that period.
     *
     * @param settled whether the period's move is included
     */
    record Entry(Instant period, boolean settled, int tier) {}

    private final Leaderboard board;

    MemberTiers(LeaderboardBuilder builder, LeaderboardStore store) {
        SortOrder later = SortOrder.HIGHEST_FIRST;
        board = builder.aggregation(Aggregation.BEST)
                .order(later, later, later)
                .exactTop(1)
                .build(store);
    }

    Optional<Entry> find(String member) {
        return board.among(List.of(member))
                .entry(member)
                .map(RankEntry::score)
                .map(score -> new Entry(
                        Instant.ofEpochMilli(score.longValue(0)), score.longValue(1) == 1, (int) score.longValue(2)));
    }

    void store(Map<String, Entry> entries) {
        List<Submission> records = new ArrayList<>();
        entries.forEach((member, entry) ->
                records.add(Submission.of(member, entry.period.toEpochMilli(), entry.settled ? 1 : 0, entry.tier)));
        for (SubmitResult result : board.submitAll(records)) {
            result.failure().ifPresent(failure -> {
                throw failure;
            });
        }
    }

    Leaderboard board() {
        return board;
    }
}
