package io.leaderboard.internal.model;

import io.leaderboard.RankStyle;

/** Everything that a board was built with. */
public record BoardSettings(String name, Definition definition, Options options, Rules rules) {
    public BoardSettings(String name, Definition definition, Options options) {
        this(
                name,
                definition,
                options,
                new Rules(
                        definition.aggregation(),
                        ScoreCodec.of(definition.encoding(), definition.storedOrders()),
                        definition.rankStyle() == RankStyle.DENSE,
                        definition.cap(),
                        definition.exactTop() == 0 ? null : ExactTop.of(definition.exactTop(), definition.shards()),
                        definition.metadata(),
                        definition.attempts() == null
                                ? 0
                                : definition.attempts().attempts(),
                        definition.decay() != null,
                        options.eventIdRetention()));
    }
}
