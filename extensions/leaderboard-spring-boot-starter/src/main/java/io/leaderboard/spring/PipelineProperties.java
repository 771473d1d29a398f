package io.leaderboard.spring;

import java.math.RoundingMode;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * One pipeline from actions to scores.
 *
 * @param boards The boards that its rules may name. Default: the board with the pipeline's name.
 * @param rules Rules, one to a line: hot = LIKE * 2 + FAVOURITE * 3.
 * @param ruleFile A file of rules, which is reloaded when it changes.
 * @param reloadEvery How often that file is read. Default: 1s.
 * @param rounding How points are rounded to a board's decimals. Default: half-up.
 * @param rateLimits Limits that hold across instances.
 * @param kafka A topic that feeds it. Default: none.
 */
record PipelineProperties(
        @Nullable List<String> boards,
        @Nullable String rules,
        @Nullable String ruleFile,
        @Nullable Duration reloadEvery,
        @Nullable RoundingMode rounding,
        @DefaultValue List<Limit> rateLimits,
        @Nullable KafkaProperties kafka) {
    /**
     * One rate limit.
     *
     * @param actions How many actions pass in a window.
     * @param window The window's length.
     * @param reset The calendar periods to count in, in place of a window.
     * @param attribute The attribute whose values are counted. Default: the actor.
     * @param types The types of action that count. Default: all.
     */
    record Limit(
            @Nullable Integer actions,
            @Nullable Duration window,
            @Nullable ResetProperties reset,
            @Nullable String attribute,
            @Nullable List<String> types) {}
}
