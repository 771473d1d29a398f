package io.leaderboard.internal.model;

import io.leaderboard.SortOrder;
import io.leaderboard.internal.value.Nanos;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;

/**
 * Packs score and time into one double, by the formula in {@link ScoreCodec}, and ranks the highest first. The years
 * are limited so that the time term stays 10^12 away from both neighbouring scores. Rounding moves it far less than
 * that, so the score always decodes exactly.
 */
public final class PackedCodec extends ScoreCodec {
    private static final long MAX_SCORE = 1_000_000_000_000L;
    private static final double SPAN = 1e13;
    private static final long NANOS_PER_MILLI = 1_000_000;
    private static final Instant FIRST = Instant.parse("2002-01-01T00:00:00Z");
    private static final Instant END = Instant.parse("2255-01-01T00:00:00Z");

    private final long sign;

    PackedCodec(SortOrder order) {
        super(List.of(order), Double.BYTES);
        sign = order == SortOrder.HIGHEST_FIRST ? 1 : -1;
    }

    /** Converts a score to its term in the formula, or back. The value is negated if the lowest ranks first. */
    public long oriented(long value) {
        return sign * value;
    }

    /** Returns the position of a member with this sorted-set score. */
    public Position at(double composite, byte[] member) {
        return new Position(ByteBuffer.allocate(Double.BYTES + member.length)
                .putDouble(composite)
                .put(member)
                .array());
    }

    /** Returns a position's sorted-set score. */
    public double composite(Position position) {
        return ByteBuffer.wrap(position.bytes()).getDouble();
    }

    @Override
    public Position onlyZeros(Position position) {
        return position;
    }

    @Override
    public boolean needsIndex() {
        return false;
    }

    @Override
    public int bytesPerMember() {
        return 110;
    }

    @Override
    public boolean holds(long[] score) {
        return score[0] >= -MAX_SCORE && score[0] <= MAX_SCORE;
    }

    @Override
    public boolean holds(Instant time) {
        return !time.isBefore(FIRST) && time.isBefore(END);
    }

    @Override
    public boolean isPosition(byte[] bytes) {
        return super.isPosition(bytes) && Math.abs(composite(new Position(bytes))) <= (double) (MAX_SCORE + 1) * SPAN;
    }

    @Override
    public Position place(long[] score, long nanos, byte[] member) {
        return at((double) oriented(score[0]) * SPAN + (SPAN - (double) Nanos.toMillis(nanos)), member);
    }

    @Override
    public long[] score(Position position) {
        return new long[] {oriented((long) term(position))};
    }

    @Override
    public long nanos(Position position) {
        long millis = (long) (SPAN - (composite(position) - term(position) * SPAN));
        return millis * NANOS_PER_MILLI;
    }

    @Override
    public int compare(Position a, Position b) {
        int byComposite = Double.compare(composite(b), composite(a));
        return byComposite != 0 ? byComposite : Arrays.compareUnsigned(b.bytes(), a.bytes());
    }

    @Override
    public int compareScores(Position a, Position b) {
        return Double.compare(term(b), term(a));
    }

    @Override
    Position boundary(long[] columns, boolean behind) {
        long term = oriented(Math.max(-MAX_SCORE - 1, Math.min(MAX_SCORE + 1, columns[0])));
        return at((double) (behind ? term : term + 1) * SPAN, new byte[0]);
    }

    /** The bits of a negative double sort in reverse, and the highest double ranks first. */
    @Override
    public long toSortable(long word) {
        return word < 0 ? word & Long.MAX_VALUE : ~word;
    }

    @Override
    public long fromSortable(long sortable) {
        return sortable < 0 ? ~sortable : sortable | Long.MIN_VALUE;
    }

    @Override
    public boolean idsAscend() {
        return false;
    }

    private double term(Position position) {
        return Math.floor(composite(position) / SPAN);
    }
}
