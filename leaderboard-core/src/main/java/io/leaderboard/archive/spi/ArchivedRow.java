package io.leaderboard.archive.spi;

import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One member of an archived period.
 *
 * @param ordinal the place in the ranking, counted from 0 without gaps
 * @param rank the rank in the board's style
 * @param member the member's id
 * @param score the columns, unscaled; not copied, so do not change them
 * @param nanos the tie time, in nanoseconds since the epoch
 */
public record ArchivedRow(long ordinal, long rank, String member, long[] score, long nanos) {
    /** Compares the columns by their values. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ArchivedRow that
                && ordinal == that.ordinal
                && rank == that.rank
                && member.equals(that.member)
                && Arrays.equals(score, that.score)
                && nanos == that.nanos;
    }

    @Override
    public int hashCode() {
        return Objects.hash(ordinal, rank, member, Arrays.hashCode(score), nanos);
    }
}
