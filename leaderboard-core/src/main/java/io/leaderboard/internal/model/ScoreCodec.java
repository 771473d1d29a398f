package io.leaderboard.internal.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.leaderboard.ScoreEncoding;
import io.leaderboard.SortOrder;
import io.leaderboard.internal.value.Limits;
import java.time.Instant;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Turns score, time and member into a {@link Position} and back, and orders positions best first, as {@code score ×
 * 10^13 + (10^13 − epochMillis)} does. Scores are unscaled; times are nanoseconds since the epoch.
 */
public abstract sealed class ScoreCodec implements Comparator<Position> permits ExactCodec, PackedCodec {
    private final List<SortOrder> orders;
    private final int keyLength;

    ScoreCodec(List<SortOrder> orders, int keyLength) {
        this.orders = List.copyOf(orders);
        this.keyLength = keyLength;
    }

    /** Returns the codec for a board with one order for each column. */
    public static ScoreCodec of(ScoreEncoding encoding, List<SortOrder> orders) {
        return encoding == ScoreEncoding.EXACT ? new ExactCodec(orders) : new PackedCodec(orders.get(0));
    }

    /** Returns whether the score can be stored. */
    public abstract boolean holds(long[] score);

    /** Returns whether the time can be stored. */
    public abstract boolean holds(Instant time);

    /** Returns the position of a score and time that the codec holds. */
    public abstract Position place(long[] score, long nanos, byte[] member);

    public abstract long[] score(Position position);

    /** Returns a position's time, which the encoding may have rounded. */
    public abstract long nanos(Position position);

    /** Compares by score alone. The better score sorts first. */
    public abstract int compareScores(Position a, Position b);

    /** Returns the boundary ahead of every entry whose score begins with these columns. */
    public final Position startOf(long... columns) {
        return boundary(columns, false);
    }

    /** Returns the boundary behind every entry whose score begins with these columns. */
    public final Position endOf(long... columns) {
        return boundary(columns, true);
    }

    abstract Position boundary(long[] columns, boolean behind);

    /** Turns eight bytes of a key into a number, so that the key with the lower numbers ranks first. */
    public abstract long toSortable(long word);

    public abstract long fromSortable(long sortable);

    /** Returns whether the id with the lower bytes ranks first, among equal keys. */
    public abstract boolean idsAscend();

    /** Returns whether untrusted bytes, such as those of a cursor, can be an entry's position. */
    public boolean isPosition(byte[] bytes) {
        return bytes.length > keyLength && bytes.length <= keyLength + Limits.MAX_TEXT_BYTES;
    }

    /** Marks the position of a member that has only had zeros added, if this encoding can store the mark. */
    public abstract Position onlyZeros(Position position);

    /** Returns whether a store needs an index to get from a member to its position. */
    public abstract boolean needsIndex();

    /** Returns roughly how many bytes a member with a 13-byte id takes in Redis 7.0. */
    public abstract int bytesPerMember();

    /** Returns the number of bytes ahead of the id. */
    public final int keyLength() {
        return keyLength;
    }

    public final int columns() {
        return orders.size();
    }

    /** Returns whether the higher value leads in a column. */
    public final boolean highestFirst(int column) {
        return orders.get(column) == SortOrder.HIGHEST_FIRST;
    }

    public final String member(Position position) {
        return new String(position.bytes(), keyLength, position.bytes().length - keyLength, UTF_8);
    }

    public final boolean isOf(Position position, byte[] member) {
        return Arrays.equals(position.bytes(), keyLength, position.bytes().length, member, 0, member.length);
    }

    /** Returns a position's member in UTF-8. */
    public final byte[] memberBytes(Position position) {
        return Arrays.copyOfRange(position.bytes(), keyLength, position.bytes().length);
    }

    @Override
    public final boolean equals(@Nullable Object other) {
        return other instanceof ScoreCodec that && keyLength == that.keyLength && orders.equals(that.orders);
    }

    @Override
    public final int hashCode() {
        return orders.hashCode();
    }
}
