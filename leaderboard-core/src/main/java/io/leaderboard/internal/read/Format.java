package io.leaderboard.internal.read;

import io.leaderboard.RankStyle;
import io.leaderboard.internal.board.Board;
import io.leaderboard.internal.store.ScoreCodec;

/** What it takes to present positions as entries. */
public record Format(ScoreCodec codec, int decimals, RankStyle style) {
    public static Format of(Board board) {
        return new Format(
                board.codec(), board.definition().decimals(), board.definition().rankStyle());
    }

    boolean sharesRanks() {
        return style != RankStyle.ORDINAL;
    }
}
