package io.leaderboard.internal.engine.read;

import io.leaderboard.RankStyle;
import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.model.Decay;
import io.leaderboard.internal.model.Definition;
import io.leaderboard.internal.model.Position;
import io.leaderboard.internal.model.ScoreCodec;
import io.leaderboard.internal.value.Nanos;
import org.jspecify.annotations.Nullable;

/** The settings that are needed to turn positions into entries.
 *
 * @param nanos on a board that decays, the time whose scores are shown
 */
public record Format(
        ScoreCodec codec,
        int decimals,
        RankStyle style,
        @Nullable Decay decay,
        long nanos) {
    public static Format of(Board board) {
        Definition definition = board.definition();
        return new Format(
                board.codec(),
                definition.decimals(),
                definition.rankStyle(),
                definition.decay(),
                definition.decay() == null ? 0 : Nanos.of(board.now()));
    }

    public boolean decays() {
        return decay != null;
    }

    public Format at(long time) {
        return new Format(codec, decimals, style, decay, time);
    }

    /** Returns the unscaled score that a position is shown with. */
    long[] score(Position position) {
        long[] stored = codec.score(position);
        return decay == null ? stored : new long[] {decay.worth(stored, nanos)};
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
