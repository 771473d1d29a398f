package io.leaderboard.internal.spi;

import io.leaderboard.Aggregation;
import io.leaderboard.internal.model.Position;
import io.leaderboard.internal.model.Rules;
import io.leaderboard.internal.model.ScoreCodec;
import io.leaderboard.internal.model.Scores;
import io.leaderboard.internal.model.period.Table;
import java.util.Collection;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Works out a member's position after a write. */
public final class Aggregator {
    private Aggregator() {}

    /** Returns the position afterwards, which may be the current one, or null if a sum would overflow. */
    public static @Nullable Position next(Rules rules, @Nullable Position current, Write write) {
        ScoreCodec codec = rules.codec();
        Position offered = codec.place(write.score(), write.nanos(), write.member());
        boolean submit = write.kind().combines();
        if (current == null && write.kind() == Write.Kind.MERGE_ZERO) {
            return offered;
        }
        if ((submit && rules.aggregation() == Aggregation.SUM) || mergesTotal(write)) {
            return sum(rules, current, write.score(), write.nanos(), write.member());
        }
        if (write.kind() == Write.Kind.PUT_ZEROS) {
            return codec.onlyZeros(offered);
        }
        if (current == null || write.kind() == Write.Kind.PUT || write.kind() == Write.Kind.COPY) {
            return offered;
        }
        if (submit && rules.aggregation() == Aggregation.BEST) {
            return codec.compare(offered, current) < 0 ? offered : current;
        }
        boolean keeps = write.kind() == Write.Kind.PUT_IF_ABSENT || write.kind() == Write.Kind.MERGE;
        return keeps || codec.compareScores(offered, current) == 0 ? current : offered;
    }

    private static @Nullable Position sum(
            Rules rules, @Nullable Position current, long[] score, long nanos, byte[] member) {
        ScoreCodec codec = rules.codec();
        Position offered = codec.place(score, nanos, member);
        if (Scores.isZero(score)) {
            return current == null || (current.onlyZeros() && codec.compare(offered, current) < 0)
                    ? codec.onlyZeros(offered)
                    : current;
        }
        if (current == null || current.onlyZeros()) {
            return offered;
        }
        long[] before = codec.score(current);
        // The times are compared as positions, because a packed time is rounded. Comparing decoded times would let the
        // stored time drift.
        boolean late = codec.compare(codec.place(before, nanos, member), current) < 0;
        long[] total = rules.sum(before, score);
        return total != null && codec.holds(total)
                ? codec.place(total, late ? codec.nanos(current) : nanos, member)
                : null;
    }

    /**
     * Returns a total after the member's score in the first view has changed, or null if it would overflow. A score that is
     * null counts as zero.
     */
    public static @Nullable Position total(
            Rules rules,
            @Nullable Position total,
            @Nullable Position before,
            @Nullable Position after,
            long nanos,
            byte[] member) {
        ScoreCodec codec = rules.codec();
        long[] difference = Scores.total(
                codec.columns(),
                Stream.ofNullable(after).map(codec::score).toList(),
                Stream.ofNullable(before).map(codec::score).toList());
        return difference == null ? null : sum(rules, total, difference, nanos, member);
    }

    /** Returns a total without one of its scores, or null if it would overflow. It keeps its time and metadata. */
    public static @Nullable Position without(Rules rules, Position total, @Nullable Position score, byte[] member) {
        Position rest = total(rules, total, score, null, rules.codec().nanos(total), member);
        return rest == null ? null : rest.withMetadata(total.metadata());
    }

    /** Returns a window's step after a write, or null on overflow. */
    public static TableRow.@Nullable Sum step(ScoreCodec codec, TableRow.@Nullable Sum current, Write write) {
        boolean submit = write.kind().combines();
        boolean zeros = (submit && Scores.isZero(write.score())) || write.kind() == Write.Kind.PUT_ZEROS;
        if (!submit || current == null || (current.onlyZeros() && (!zeros || write.nanos() < current.nanos()))) {
            return new TableRow.Sum(write.score(), write.nanos(), zeros);
        }
        if (zeros) {
            return current;
        }
        long[] sum = Scores.sum(current.score(), write.score());
        return sum == null || !codec.holds(sum)
                ? null
                : new TableRow.Sum(sum, Math.max(current.nanos(), write.nanos()), false);
    }

    /** Returns which of a window's steps, oldest first, gives the member its tie time. */
    public static TableRow.Sum timingStep(Collection<TableRow.Sum> steps) {
        return steps.stream()
                .reduce((earlier, later) -> later.onlyZeros() ? earlier : later)
                .orElseThrow();
    }

    /** Returns the metadata that a member has in a table after a write, which may have moved the member. */
    public static String metadata(Rules rules, Write write, @Nullable Position current, boolean moved) {
        String given = write.metadata();
        if (current == null || write.kind() == Write.Kind.COPY || write.kind() == Write.Kind.PUT_ZEROS) {
            return given;
        }
        if (write.kind() == Write.Kind.PUT_IF_ABSENT) {
            return current.metadata();
        }
        if (rules.aggregation() == Aggregation.BEST && !mergesTotal(write)) {
            if (moved) {
                return given;
            }
            if (write.kind().combines()) {
                return current.metadata();
            }
        }
        boolean mayReplace = !write.kind().merges() || current.metadata().isEmpty();
        return mayReplace && !given.isEmpty() ? given : current.metadata();
    }

    /** A total is a sum under every aggregation. */
    private static boolean mergesTotal(Write write) {
        return write.kind() == Write.Kind.MERGE && write.targets().get(0).role() == Table.Role.TOTAL;
    }
}
