package io.leaderboard.internal.spi;

import io.leaderboard.internal.model.Position;

/**
 * Asks for up to {@code before} entries ahead of an anchor, and up to {@code after} entries starting at it.
 *
 * @param index the anchor for {@code INDEX}, {@code LANDMARK} and {@code SCORE}, counted from 0
 * @param bytes the anchor otherwise: a position's bytes or a member's id
 * @param ties whether to count {@link Slice#better()} and {@link Slice#notWorse()}
 */
public record Query(Anchor anchor, long index, byte[] bytes, int before, int after, boolean ties) {
    private static final byte[] NONE = {};

    public enum Anchor {
        /** The entry at an index, or the end. */
        INDEX,
        /** The first entry at or behind a position. */
        FROM,
        /** The first entry behind a position. */
        BEHIND,
        /** A member's entry. */
        MEMBER,
        /** As {@link #INDEX}, but past an edge it is the first sampled member whose estimated index is at least that. */
        LANDMARK,
        /** On a dense board, the first entry that has this many distinct scores ahead of it, or the end. */
        SCORE
    }

    public static Query atIndex(long index) {
        return new Query(Anchor.INDEX, index, NONE, 0, 0, false);
    }

    /** Asks for the one entry at an anchor that takes an index. */
    public static Query entryAt(Anchor anchor, long index) {
        return new Query(anchor, index, NONE, 0, 1, false);
    }

    /** The position does not have to belong to an entry. */
    public static Query from(Position position) {
        return new Query(Anchor.FROM, 0, position.bytes(), 0, 0, false);
    }

    public static Query behind(Position position) {
        return new Query(Anchor.BEHIND, 0, position.bytes(), 0, 0, false);
    }

    public static Query atMember(byte[] member) {
        return new Query(Anchor.MEMBER, 0, member, 0, 0, false);
    }

    /** Returns a copy that also fetches entries. A query that takes none only counts. */
    public Query taking(int before, int after, boolean ties) {
        return new Query(anchor, index, bytes, before, after, ties);
    }
}
