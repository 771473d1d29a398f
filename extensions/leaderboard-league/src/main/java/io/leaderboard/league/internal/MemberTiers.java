package io.leaderboard.league.internal;

import io.leaderboard.Aggregation;
import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardBuilder;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.RankEntry;
import io.leaderboard.Score;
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
public record MemberTiers(Leaderboard board) {
    /** The league's own handler, which stores the new tiers. A period is not purged before it has succeeded. */
    public static final String HANDLER = "league-tiers";

    /**
     * A member's tier in the last period that it joined, or after that period.
     *
     * @param settled whether the period's move is included
     */
    public record Entry(Instant period, boolean settled, int tier) {}

    public static MemberTiers build(LeaderboardBuilder builder, LeaderboardStore store) {
        SortOrder later = SortOrder.HIGHEST_FIRST;
        return new MemberTiers(builder.aggregation(Aggregation.BEST)
                .order(later, later, later)
                .exactTop(1)
                .build(store));
    }

    public Optional<Entry> find(String member) {
        return board.among(List.of(member)).entry(member).map(MemberTiers::entryOf);
    }

    /** Returns how many of these members have joined a period, or a later one. */
    public long countJoinedSince(Instant period, List<String> members) {
        return board.among(members).stream()
                .filter(stored -> !entryOf(stored).period.isBefore(period))
                .count();
    }

    public void store(Map<String, Entry> entries) {
        List<Submission> records = new ArrayList<>();
        entries.forEach((member, entry) ->
                records.add(Submission.of(member, entry.period.toEpochMilli(), entry.settled ? 1 : 0, entry.tier)));
        for (SubmitResult result : board.submitAll(records)) {
            result.failure().ifPresent(failure -> {
                throw failure;
            });
        }
    }

    private static Entry entryOf(RankEntry stored) {
        Score score = stored.score();
        return new Entry(Instant.ofEpochMilli(score.longValue(0)), score.longValue(1) == 1, (int) score.longValue(2));
    }
}
