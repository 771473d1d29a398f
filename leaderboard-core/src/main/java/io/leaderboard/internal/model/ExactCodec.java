package io.leaderboard.internal.model;

import io.leaderboard.SortOrder;
import io.leaderboard.internal.value.Limits;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;

/** Encodes each column and the time as eight big-endian bytes, so that the lower bytes rank first. */
public final class ExactCodec extends ScoreCodec {
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);

    private final long[] masks;
    private final int scoreLength;

    ExactCodec(List<SortOrder> orders) {
        super(orders, (orders.size() + 1) * Long.BYTES);
        // Flipping the sign bit makes a long sort as unsigned bytes. Flipping the other bits instead reverses that.
        masks = orders.stream()
                .mapToLong(order -> order == SortOrder.HIGHEST_FIRST ? Long.MAX_VALUE : Long.MIN_VALUE)
                .toArray();
        scoreLength = masks.length * Long.BYTES;
    }

    /** Appends the key of a score and time. */
    public ByteBuffer putKey(ByteBuffer to, long[] score, long nanos) {
        return putColumns(to, score).putLong(nanos ^ Long.MIN_VALUE);
    }

    /** Returns the score of the key that starts at an offset. */
    public long[] score(byte[] bytes, int offset) {

        long[] score = new long[masks.length];
        for (int column = 0; column < score.length; column++) {
            score[column] = (long) LONGS.get(bytes, offset + column * Long.BYTES) ^ masks[column];
        }
        return score;
    }

    @Override
    public long[] score(Position position) {
        return score(position.bytes(), 0);
    }

    @Override
    public Position onlyZeros(Position position) {
        return new Position(position.bytes(), true, position.metadata());
    }

    @Override
    public boolean needsIndex() {
        return true;
    }

    @Override
    public int bytesPerMember() {
        return 194 + 16 * columns(); // Each column is stored twice.
    }

    @Override
    public boolean holds(long[] score) {
        return true;
    }

    @Override
    public boolean holds(Instant time) {
        return Limits.isInYears(time);
    }

    @Override
    public Position place(long[] score, long nanos, byte[] member) {
        return new Position(putKey(ByteBuffer.allocate(keyLength() + member.length), score, nanos)
                .put(member)
                .array());
    }

    @Override
    public long nanos(Position position) {
        return nanos(position.bytes(), 0);
    }

    /** Returns the time of the key that starts at an offset. */
    public long nanos(byte[] bytes, int offset) {
        return (long) LONGS.get(bytes, offset + scoreLength) ^ Long.MIN_VALUE;
    }

    @Override
    public int compare(Position a, Position b) {
        // The first column nearly always decides, and comparing it as one number is several times as fast.
        int first = Long.compareUnsigned((long) LONGS.get(a.bytes(), 0), (long) LONGS.get(b.bytes(), 0));
        return first != 0 ? first : Arrays.compareUnsigned(a.bytes(), b.bytes());
    }

    @Override
    public int compareScores(Position a, Position b) {
        return Arrays.compareUnsigned(a.bytes(), 0, scoreLength, b.bytes(), 0, scoreLength);
    }

    @Override
    Position boundary(long[] columns, boolean behind) {
        byte[] key = new byte[keyLength()];
        Arrays.fill(key, behind ? (byte) 0xff : 0);
        return new Position(putColumns(ByteBuffer.wrap(key), columns).array());
    }

    private ByteBuffer putColumns(ByteBuffer to, long[] columns) {
        for (int column = 0; column < columns.length; column++) {
            to.putLong(columns[column] ^ masks[column]);
        }
        return to;
    }

    @Override
    public long toSortable(long word) {
        return word ^ Long.MIN_VALUE;
    }

    @Override
    public long fromSortable(long sortable) {
        return sortable ^ Long.MIN_VALUE;
    }

    @Override
    public boolean idsAscend() {
        return true;
    }
}
