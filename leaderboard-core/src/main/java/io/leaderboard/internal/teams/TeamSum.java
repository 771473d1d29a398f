package io.leaderboard.internal.teams;

import io.leaderboard.internal.model.Position;
import io.leaderboard.internal.model.ScoreCodec;
import io.leaderboard.internal.model.Scores;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;

/**
 * A team's score in one period.
 *
 * @param nanos the tie time, by the rule of a member's sum: the latest of a score that is not zero, or else the earliest
 */
@SuppressWarnings("ArrayRecordComponent") // Sums are never compared.
record TeamSum(long[] score, long nanos) {
    /** Adds up the members that count, of whom there must be one. A column that overflows is capped, so the team keeps its place. */
    static TeamSum of(ScoreCodec codec, List<Position> members) {
        List<long[]> scores = new ArrayList<>(members.size());
        long[] total = new long[codec.columns()];
        boolean fits = true;
        long lastScored = Long.MIN_VALUE;
        long firstRanked = Long.MAX_VALUE;
        for (Position member : members) {
            long[] score = codec.score(member);
            long nanos = codec.nanos(member);
            scores.add(score);
            fits &= Scores.addTo(total, score, 1);
            firstRanked = Math.min(firstRanked, nanos);
            lastScored = Scores.isZero(score) ? lastScored : Math.max(lastScored, nanos);
        }
        // Negative scores can bring a sum back that has overflowed on the way.
        long[] sum = fits ? total : Scores.cappedTotal(codec.columns(), scores);
        return new TeamSum(sum, lastScored == Long.MIN_VALUE ? firstRanked : lastScored);
    }

    boolean isCapped() {
        return LongStream.of(score).anyMatch(Scores::isCapped);
    }
}
