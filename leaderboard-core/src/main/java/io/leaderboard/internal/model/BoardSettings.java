package io.leaderboard.internal.model;

import io.leaderboard.RankStyle;
import io.leaderboard.internal.value.TeamNames;

/** Everything that a board was built with. The store may have a later revision of the definition. */
public record BoardSettings(String name, Definition definition, Options options) {
    /** Returns whether the board ranks the teams of another board, which its name tells. */
    public boolean ranksTeams() {
        return TeamNames.isBoard(name);
    }

    /** Returns the rules for a revision of this board's definition. */
    public Rules rules(Definition revised, Revision revision) {
        AttemptLimit attempts = revised.attempts();
        ExactTop exactTop = revised.exactTop() == 0 ? null : ExactTop.of(revised.exactTop(), revised.shards());
        return new Rules(
                revised.aggregation(),
                ScoreCodec.of(revised.encoding(), revised.storedOrders()),
                revised.rankStyle() == RankStyle.DENSE,
                revised.cap(),
                revision.ordersAll() ? ExactTop.ALL : exactTop,
                revised.metadata(),
                attempts == null ? 0 : attempts.attempts(),
                revised.decay() != null,
                revision.isCopying(),
                options.eventIdRetention(),
                revised.logKept());
    }
}
