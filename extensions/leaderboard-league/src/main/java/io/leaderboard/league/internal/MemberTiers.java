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
import java.util.stream.Collectors;

/**
 * Each member's tier, on a board that keeps the later of two records. So instances may store them in any order and more than
 * once. Nobody reads its ranks, so it orders next to nothing.
 */
public record MemberTiers(Leaderboard board) {
    /** The league's own handler, which stores the new tiers. A period is not purged before it has succeeded. */
    public static final String HANDLER = "league-tiers";

    public static MemberTiers build(LeaderboardBuilder builder, LeaderboardStore store) {
        SortOrder later = SortOrder.HIGHEST_FIRST;
        return new MemberTiers(builder.aggregation(Aggregation.BEST)
                .order(later, later, later)
                .exactTop(1)
                .build(store));
    }

    public Optional<TierRecord> find(String member) {
        return board.among(List.of(member)).entry(member).map(RankEntry::score).map(MemberTiers::recordOf);
    }

    public Map<String, TierRecord> findAll(List<String> members) {
        return board.among(members).stream()
                .collect(Collectors.toMap(RankEntry::member, stored -> recordOf(stored.score())));
    }

    /** Returns how many of these members have joined a period, or a later one. */
    public long countJoinedSince(Instant period, List<String> members) {
        return findAll(members).values().stream()
                .filter(stored -> !stored.period().isBefore(period))
                .count();
    }

    /** Returns the record that the member had before. */
    public Optional<TierRecord> store(String member, TierRecord record) {
        return board.submit(submissionOf(member, record)).previousScore().map(MemberTiers::recordOf);
    }

    public void storeAll(Map<String, TierRecord> records) {
        List<Submission> writes = new ArrayList<>();
        records.forEach((member, record) -> writes.add(submissionOf(member, record)));
        for (SubmitResult result : board.submitAll(writes)) {
            result.failure().ifPresent(failure -> {
                throw failure;
            });
        }
    }

    private static Submission submissionOf(String member, TierRecord record) {
        return Submission.of(member, record.period().toEpochMilli(), record.step(), record.tier());
    }

    private static TierRecord recordOf(Score score) {
        return new TierRecord(Instant.ofEpochMilli(score.longValue(0)), score.longValue(1), (int) score.longValue(2));
    }
}
