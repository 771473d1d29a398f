package io.leaderboard.internal.model;

import io.leaderboard.Aggregation;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * What a store must know to apply a board's writes.
 *
 * @param dense whether distinct scores are counted
 * @param cap how many members a table keeps on each shard, or 0 for all
 * @param exactTop set if a table keeps only its best members in order
 * @param metadata whether entries have metadata
 * @param maxAttempts how many submissions a member may make in a table of attempts, or 0 for any number
 * @param decays whether scores are added as {@link Decay} does
 * @param tracked whether shards note their changes, because they are being copied
 * @param logKept how long submissions stay in their members' logs, if there are logs
 */
public record Rules(
        Aggregation aggregation,
        ScoreCodec codec,
        boolean dense,
        int cap,
        @Nullable ExactTop exactTop,
        boolean metadata,
        int maxAttempts,
        boolean decays,
        boolean tracked,
        Duration eventIdRetention,
        @Nullable Duration logKept) {

    /** Returns the sum of two scores, or null if it overflows. */
    public long @Nullable [] sum(long[] a, long[] b) {
        return decays ? Decay.add(a, b) : Scores.sum(a, b);
    }

    /** Returns how long the id of a revoked submission stays counted. */
    public Duration retentionOfRevoked() {
        return logKept == null || logKept.compareTo(eventIdRetention) < 0 ? eventIdRetention : logKept;
    }
}
