package io.leaderboard.internal.spi;

import io.leaderboard.internal.model.Position;
import io.leaderboard.internal.model.ScoreCodec;
import java.util.List;

/**
 * Everything that one member has in a ranking, in a form that is the same for every store and encoding.
 *
 * @param steps in a window, what it has scored in each step, oldest first
 */
@SuppressWarnings("ArrayRecordComponent") // Rows are never compared.
public record TableRow(byte[] member, Sum sum, String metadata, List<Step> steps) {
    /** An unscaled score with its tie time. */
    public record Sum(long[] score, long nanos, boolean onlyZeros) {
        public static Sum of(ScoreCodec codec, Position position) {
            return new Sum(codec.score(position), codec.nanos(position), position.onlyZeros());
        }

        public Position position(ScoreCodec codec, byte[] member) {
            Position position = codec.place(score, nanos, member);
            return onlyZeros ? codec.onlyZeros(position) : position;
        }
    }

    /** A step of a window, named by its start in epoch seconds. */
    public record Step(long start, Sum sum) {}

    public static TableRow of(ScoreCodec codec, Position position, List<Step> steps) {
        return new TableRow(codec.memberBytes(position), Sum.of(codec, position), position.metadata(), steps);
    }
}
