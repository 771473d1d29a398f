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
 */
public record Rules(
        Aggregation aggregation,
        ScoreCodec codec,
        boolean dense,
        int cap,
        @Nullable ExactTop exactTop,
        Duration eventIdRetention) {}
