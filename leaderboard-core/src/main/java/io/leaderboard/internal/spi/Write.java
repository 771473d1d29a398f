package io.leaderboard.internal.spi;

import io.leaderboard.LeaderboardException;
import io.leaderboard.internal.model.period.Table;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One validated change to one member.
 *
 * @param score unscaled columns; empty for a kind that does not score
 * @param nanos the event's time since the epoch
 * @param metadata the user's text, or an empty string
 * @param event a 16-byte digest of member and event id, if the write has one
 * @param targets the tables that it goes to; the {@link Ack} describes the first. A closed table rejects a write
 *     with a score, and other writes skip it
 * @param clockMillis the board's clock when the write was made, which tells when a shard was last in use; or {@link #NO_USE}
 * @param step set for a write that comes from a log
 * @param origin set if the member's log needs more than the score
 * @param rewrite set for the kind {@code REWRITE}
 */
public record Write(
        Kind kind,
        byte[] member,
        long[] score,
        long nanos,
        String metadata,
        byte @Nullable [] event,
        List<Table> targets,
        long clockMillis,
        @Nullable Step step,
        @Nullable Origin origin,
        @Nullable Rewrite rewrite) {
    /** The time of a write that must not make an idle partition count as used. */
    public static final long NO_USE = Long.MIN_VALUE;

    /** Creates a write that has no metadata and does not come from a log. */
    public Write(
            Kind kind,
            byte[] member,
            long[] score,
            long nanos,
            byte @Nullable [] event,
            List<Table> targets,
            long clockMillis) {
        this(kind, member, score, nanos, "", event, targets, clockMillis, null, null, null);
    }

    /** Returns a write that goes to no table, and does not count as a use of the shard. */
    public static Write toShard(Kind kind, byte[] member) {
        return new Write(kind, member, new long[0], 0, null, List.of(), NO_USE);
    }

    /** Returns a write that replaces only a member's log, and does not count as a use of the shard. */
    public static Write ofLog(MemberLog log) {
        return of(new Rewrite(log, Map.of(), Map.of()), null, List.of(), NO_USE);
    }

    /** Returns a write that replaces a member's log, and its rows in these tables. */
    public static Write of(Rewrite rewrite, byte @Nullable [] event, List<Table> targets, long clockMillis) {
        return new Write(
                Kind.REWRITE,
                rewrite.log.member(),
                new long[0],
                0,
                "",
                event,
                targets,
                clockMillis,
                null,
                null,
                rewrite);
    }

    /** Returns whether it gets an entry, if the board keeps logs. Building a replacement and erasing do not. */
    public boolean isLogged() {
        return ((kind.scores() && !kind.loads()) || kind == Kind.REMOVE)
                && !targets.isEmpty()
                && !targets.get(0).isReopened()
                && Table.liveName(targets.get(0).name()).equals(targets.get(0).name());
    }

    /** Returns whether it changes a score outside the log, so that the entries before it cannot be replayed. An archive's rows change none. */
    public boolean sealsLog() {
        return kind.merges() || (kind.loads() && !loadsFinalRow());
    }

    public Write withTargets(List<Table> targets, long clockMillis) {
        return new Write(kind, member, score, nanos, metadata, event, targets, clockMillis, step, origin, rewrite);
    }

    public Write withMetadata(String text) {
        return text.equals(metadata)
                ? this
                : new Write(kind, member, score, nanos, text, event, targets, clockMillis, step, origin, rewrite);
    }

    /** Returns whether it brings a row of a period that is final, which keeps the members who were banned afterwards. */
    public boolean loadsFinalRow() {
        return kind.loads() && targets.get(0).isReopened();
    }

    public Write taking(Step step) {
        return new Write(kind, member, score, nanos, metadata, event, targets, clockMillis, step, origin, rewrite);
    }

    /**
     * Moves the shard's mark for a source, which starts at 0. The write fails unless the mark is at {@code from}. If it
     * is, the mark moves, whatever the write's outcome. So no write can apply twice or overtake one that has failed.
     *
     * <p>If the write is rejected, the shard remembers that, so that the reader's successor can still report it.
     *
     * @param source printable ASCII
     * @param reported the position up to which the shard may forget rejections
     */
    public record Step(String source, long from, long to, long reported) {
        /** Returns the failure of a write whose shard has another mark. */
        public static LeaderboardException refusal() {
            return new LeaderboardException(
                    "the shard is at another place in the log: an earlier write failed or was lost, or another reader got there first");
        }
    }

    /**
     * A submission as the user gave it.
     *
     * @param id the event id, or an empty string
     * @param values unscaled. They differ from the score if that decays
     */
    @SuppressWarnings("ArrayRecordComponent") // Origins are never compared.
    public record Origin(String id, long[] values) {}

    /**
     * A new log with the rows that follow from it. Nothing changes unless the log's stamp fits, every target is open, and the member has the
     * expected scores. A table of attempts among the targets gets one back. A suspended member's rows are those that are set aside.
     *
     * @param expected by table, the present row, if there is one
     * @param rows by table, the new row, if there is one
     */
    public record Rewrite(MemberLog log, Map<String, TableRow> expected, Map<String, TableRow> rows) {}

    public enum Kind {
        /** Combines by the board's aggregation. */
        SUBMIT,
        /** Replaces the score; the same score again keeps its time. */
        SET,
        /** Replaces score and time. */
        PUT,
        /** As {@link #COPY}, for a sum to which only zeros have been added. */
        PUT_ZEROS,
        /** Adds the member unless it is ranked. */
        PUT_IF_ABSENT,
        /** As {@link #PUT}, for a row from another board. It replaces the metadata even with none. */
        COPY,
        /** Combines a row from a backup with the member's own, which counts as the later one. */
        MERGE,
        /** As {@link #MERGE}, for a sum that has come back to zero. A member that is not ranked gets it as it is. */
        MERGE_ZERO,
        REMOVE,
        BAN,
        UNBAN,
        /** Removes the member if it is banned. */
        EVICT,
        /** As {@link #REMOVE}, and also forgets its attempts in the targets, its ban and its suspended scores. */
        ERASE,
        /** Takes the member out of the targets, and keeps its scores aside. */
        SUSPEND,
        /** Puts those scores back into the targets. Without targets, it forgets those that are left. */
        REINSTATE,
        /** Applies a {@link Rewrite}. */
        REWRITE;

        /** Returns whether it brings a row from elsewhere. That of a suspended member is set aside, and not refused. */
        public boolean loads() {
            return this == COPY || this == PUT_ZEROS || merges();
        }

        /** Returns whether it combines by the board's aggregation. */
        public boolean combines() {
            return this == SUBMIT || merges();
        }

        public boolean merges() {
            return this == MERGE || this == MERGE_ZERO;
        }

        /** Returns whether the write carries a score. Writes without one must work even when the server is full. */
        public boolean scores() {
            return compareTo(REMOVE) < 0;
        }
    }
}
