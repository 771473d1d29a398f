package io.leaderboard.internal.engine.read;

import io.leaderboard.RankStyle;
import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.model.Position;
import io.leaderboard.internal.model.ScoreCodec;

/** The settings that are needed to turn positions into entries. */
public record Format(ScoreCodec codec, int decimals, RankStyle style) {
    public static Format of(Board board) {
        return new Format(
                board.codec(), board.definition().decimals(), board.definition().rankStyle());
    }

    boolean sharesRanks() {
        return style != RankStyle.ORDINAL;
    }

    /** Returns the place ahead of which everyone ranks better than this position. */
    Position startOfRank(Position position) {
        return sharesRanks() ? codec.startOf(codec.score(position)) : position;
    }

    /** Returns the boundary behind everyone who has this position's score. */
    Position endOfTie(Position position) {
        return codec.endOf(codec.score(position));
    }
}
