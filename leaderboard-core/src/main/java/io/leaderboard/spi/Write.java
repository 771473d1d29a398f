package io.leaderboard.spi;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One validated change to one member.
 *
 * @param score unscaled columns; empty for a kind that does not score
 * @param nanos the event's time since the epoch
 * @param event a 16-byte digest of member and event id, if the write has one
 * @param targets the tables that it goes to; the {@link Ack} describes the first. A closed one rejects a write that
 *     scores, and is skipped by the others
 * @param clockMillis the board's clock when the write was made, which tells when a shard was last in use
 */
public record Write(
        Kind kind,
        byte[] member,
        long[] score,
        long nanos,
        byte @Nullable [] event,
        List<Table> targets,
        long clockMillis) {
    /** What the write does. */
    public enum Kind {
        /** Combines by the board's aggregation. */
        SUBMIT,
        /** Replaces the score; the same score again keeps its time. */
        SET,
        /** Replaces score and time. */
        PUT,
        /** As {@link #PUT}, for a sum that has seen only zeros. */
        PUT_ZEROS,
        /** Adds the member unless it is ranked. */
        PUT_IF_ABSENT,
        REMOVE,
        BAN,
        UNBAN,
        /** Removes the member if it is banned. */
        EVICT;

        /** Returns whether the write carries a score. The others must work on a full server. */
        public boolean scores() {
            return compareTo(REMOVE) < 0;
        }
    }
}
