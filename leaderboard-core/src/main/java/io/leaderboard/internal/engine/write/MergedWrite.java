package io.leaderboard.internal.engine.write;

import static java.util.Objects.requireNonNull;

import io.leaderboard.Rejection;
import io.leaderboard.SubmitResult;
import io.leaderboard.internal.model.Decay;
import io.leaderboard.internal.model.Rules;
import io.leaderboard.internal.model.Scores;
import io.leaderboard.internal.model.period.Table;
import io.leaderboard.internal.spi.Write;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Merges one member's submissions to the same periods into one or two writes that have the same effect. */
public final class MergedWrite {
    private final Rules rules;
    private final String member;
    private final byte[] memberBytes;
    private final List<Table> periods;
    private long[] score;
    private long nanos;
    private byte @Nullable [] event;
    private Write.@Nullable Origin origin;
    private String metadata;

    /**
     * Under LATEST, the value before the last one. It is written first, so that the last value counts as a change and
     * moves the tie time.
     */
    private long @Nullable [] superseded;

    private long supersededNanos;

    MergedWrite(Rules rules, String member, Write first, List<Table> periods) {
        this.rules = rules;
        this.member = member;
        this.periods = periods;
        memberBytes = first.member();
        score = first.score();
        nanos = first.nanos();
        event = first.event();
        origin = first.origin();
        metadata = first.metadata();
    }

    /** Returns a copy of a single submission, which stays as it is when others are merged into this one. */
    public MergedWrite copy() {
        MergedWrite copy = new MergedWrite(
                rules, member, requireNonNull(write(score, nanos).write()), periods);
        copy.score = score.clone();
        return copy;
    }

    public String member() {
        return member;
    }

    public boolean hasId() {
        return event != null;
    }

    /** Returns how many writes the store will get. */
    public int size() {
        return superseded == null ? 1 : 2;
    }

    /** Merges a single later submission into this one. Returns false if the two must be written separately. */
    public boolean absorb(MergedWrite other) {
        if (event != null || other.event != null || !canMerge(other) || !keepsTotals(other)) {
            return false;
        }
        return switch (rules.aggregation()) {
            case SUM -> add(other);
            case BEST -> keepBetter(other);
            case LATEST -> keepLast(other);
        };
    }

    /** Keeps the newer of two values, whatever their ids. Returns false if they cannot be merged. */
    public boolean keepNewer(MergedWrite other) {
        if (!canMerge(other)) {
            return false;
        }
        if (other.nanos >= nanos) {
            takeAnyMetadata(other);
            score = other.score;
            nanos = other.nanos;
            event = other.event;
            origin = other.origin;
        }
        superseded = null;
        return true;
    }

    /** Returns the result of not sending this write, because of a failure. */
    public SubmitResult failed(Throwable cause) {
        return Result.failed(member, cause);
    }

    /** Returns the result of not sending this write, because the board would reject it. */
    public SubmitResult rejected(Rejection reason) {
        return Prepared.rejected(member, reason).rejectedResult();
    }

    /** Returns the writes in order. The result of the last one is the result of the whole. */
    List<Prepared> writes() {
        Prepared last = write(score, nanos);
        return superseded != null ? List.of(write(superseded, supersededNanos), last) : List.of(last);
    }

    /** Each submission is an attempt of its own on a board that limits them, and an entry of its own in a log. */
    private boolean canMerge(MergedWrite other) {
        return rules.maxAttempts() == 0 && rules.logKept() == null && periods.equals(other.periods);
    }

    /**
     * A total takes the time and the metadata of each write that moves it, also of one that a later write outdoes. So such a
     * write may be dropped only for one that moves the total too, at a time that is no earlier.
     */
    private boolean keepsTotals(MergedWrite later) {
        if (periods.stream().noneMatch(table -> table.role() == Table.Role.TOTAL)) {
            return true;
        }
        boolean sameScore = Arrays.equals(score, later.score);
        boolean sameMetadata = metadata.equals(later.metadata);
        return switch (rules.aggregation()) {
            case SUM -> !Scores.isZero(later.score) || (later.nanos >= nanos && sameMetadata);
            case BEST -> !isOutdoneBy(later) || (later.nanos >= nanos && !Scores.isZero(later.score));
            case LATEST -> sameMetadata && (sameScore || later.nanos >= nanos);
        };
    }

    private boolean isOutdoneBy(MergedWrite other) {
        int column = Arrays.mismatch(score, other.score);
        return column < 0
                ? other.nanos < nanos
                : (other.score[column] > score[column]) == rules.codec().highestFirst(column);
    }

    private void takeAnyMetadata(MergedWrite later) {
        metadata = later.metadata.isEmpty() ? metadata : later.metadata;
    }

    /** Adds only values of the same sign. Others could sum to zero, which would not move the tie time as they do. */
    private boolean add(MergedWrite other) {
        long[] more = other.score;

        if (!Scores.haveSameSigns(score, more)) {
            return false;
        }
        if (rules.decays()) {
            score = Decay.add(score, more);
            origin = null;
        } else if (!Scores.addTo(score, more, 1)) {
            // The sum is made in place, because a new array for each event would make much garbage for busy members.
            return false;
        }
        if (!rules.codec().holds(score)) {
            Scores.addTo(score, more, -1);
            return false;
        }
        takeAnyMetadata(other);
        nanos = Scores.isZero(more) ? Math.min(nanos, other.nanos) : Math.max(nanos, other.nanos);
        return true;
    }

    private boolean keepBetter(MergedWrite other) {
        if (isOutdoneBy(other)) {
            metadata = other.metadata;
            score = other.score;
            nanos = other.nanos;
        }
        return true;
    }

    private boolean keepLast(MergedWrite other) {
        takeAnyMetadata(other);
        if (!Arrays.equals(score, other.score)) {
            superseded = score;
            supersededNanos = nanos;
            score = other.score;
            nanos = other.nanos;
        }
        return true;
    }

    private Prepared write(long[] unscaled, long time) {
        return new Prepared(
                member,
                new Write(
                        Write.Kind.SUBMIT,
                        memberBytes,
                        unscaled,
                        time,
                        metadata,
                        event,
                        periods,
                        0,
                        null,
                        origin,
                        null),
                null);
    }
}
