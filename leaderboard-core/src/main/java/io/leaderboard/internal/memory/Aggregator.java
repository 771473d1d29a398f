package io.leaderboard.internal.memory;

import io.leaderboard.Aggregation;
import io.leaderboard.internal.store.ExactCodec;
import io.leaderboard.internal.store.Position;
import io.leaderboard.internal.store.Rules;
import io.leaderboard.internal.store.ScoreCodec;
import io.leaderboard.internal.store.Write;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** What a write makes of a member's position. */
final class Aggregator {
    private Aggregator() {}

    /** Returns the position afterwards, which may be the current one, or null if a sum would overflow. */
    static @Nullable Position next(Rules rules, @Nullable Position current, Write write) {
        ScoreCodec codec = rules.codec();
        Position offered = codec.place(write.score(), write.nanos(), write.member());
        boolean submit = write.kind() == Write.Kind.SUBMIT;
        if (submit && rules.aggregation() == Aggregation.SUM) {
            return sum(codec, current, offered, write);
        }
        if (write.kind() == Write.Kind.PUT_ZEROS) {
            return onlyZeros(codec, offered);
        }
        if (current == null || write.kind() == Write.Kind.PUT) {
            return offered;
        }
        if (submit && rules.aggregation() == Aggregation.BEST) {
            return codec.compare(offered, current) < 0 ? offered : current;
        }
        return write.kind() == Write.Kind.PUT_IF_ABSENT || codec.compareScores(offered, current) == 0
                ? current
                : offered;
    }

    private static @Nullable Position sum(ScoreCodec codec, @Nullable Position current, Position offered, Write write) {
        if (Arrays.stream(write.score()).allMatch(value -> value == 0)) {
            return current == null || (current.onlyZeros() && codec.compare(offered, current) < 0)
                    ? onlyZeros(codec, offered)
                    : current;
        }
        if (current == null || current.onlyZeros()) {
            return offered;
        }
        long[] total = codec.score(current);
        // Compared as positions, because a packed time is rounded: taking the later of two decoded times would creep.
        boolean late = codec.compare(codec.place(total, write.nanos(), write.member()), current) < 0;
        try {
            Arrays.setAll(total, column -> Math.addExact(total[column], write.score()[column]));
        } catch (ArithmeticException overflow) {
            return null;
        }
        return codec.holds(total)
                ? codec.place(total, late ? codec.nanos(current) : write.nanos(), write.member())
                : null;
    }

    /** A packed score has no room for the flag. */
    static Position onlyZeros(ScoreCodec codec, Position position) {
        return new Position(position.bytes(), codec instanceof ExactCodec);
    }
}
