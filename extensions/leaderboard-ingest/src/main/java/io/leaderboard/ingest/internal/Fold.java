package io.leaderboard.ingest.internal;

import io.leaderboard.Aggregation;
import io.leaderboard.Submission;
import io.leaderboard.SubmitResult;
import io.leaderboard.internal.Futures;
import io.leaderboard.internal.Nanos;
import io.leaderboard.internal.store.ScoreCodec;
import io.leaderboard.internal.store.Table;
import io.leaderboard.internal.store.Write;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/** One member's submissions to the same periods, as the one or two that leave the board as they all would. */
final class Fold {
    /** The board itself, among partitions. */
    static final String NO_PARTITION = "";

    final String partition;
    final String member;
    private final CompletableFuture<SubmitResult> result = new CompletableFuture<>();
    private final CompletionStage<SubmitResult> stage = result.minimalCompletionStage();
    private final List<Table> periods;
    private long[] score;
    private long nanos;
    private @Nullable String id;

    /** Under LATEST, the value before the last. It makes the last a change, which moves the tie time. */
    private long @Nullable [] superseded;

    private long supersededNanos;

    /** The member's fold before this one, if that may take in more. */
    @Nullable
    Fold earlier;

    Fold(String partition, Submission submission, Write write, List<Table> periods) {
        this.partition = partition;
        member = submission.member();
        this.periods = periods;
        score = write.score().clone();
        nanos = write.nanos();
        id = submission.id().orElse(null);
    }

    CompletionStage<SubmitResult> stage() {
        return stage;
    }

    boolean hasId() {
        return id != null;
    }

    /** Returns false if the write has to stay apart. */
    boolean absorb(Write write, Aggregation aggregation, ScoreCodec codec) {
        if (id != null || write.event() != null || !periods.equals(write.targets())) {
            return false;
        }
        return switch (aggregation) {
            case SUM -> add(write, codec);
            case BEST -> keepBetter(write, codec);
            case LATEST -> keepLast(write);
        };
    }

    /** Keeps the newer of two values, whatever their ids. Returns false if they are for different periods. */
    boolean keepNewer(Fold other) {
        if (!periods.equals(other.periods)) {
            return false;
        }
        if (other.nanos >= nanos) {
            score = other.score;
            nanos = other.nanos;
            id = other.id;
        }
        superseded = null;
        return true;
    }

    /** Has another fold, which will not be written, end as this one does. */
    void standInFor(Fold other) {
        Futures.onEnd(result, other::end);
    }

    /** The last of them gives the fold its result. */
    List<Submission> submissions(int decimals) {
        Submission last = submission(score, nanos, decimals);
        return superseded != null
                ? List.of(submission(superseded, supersededNanos, decimals), last)
                : List.of(id == null ? last : last.id(id));
    }

    void end(@Nullable SubmitResult value, @Nullable Throwable failure) {
        if (failure == null) {
            result.complete(value);
        } else {
            result.completeExceptionally(failure);
        }
    }

    /** Only like signs are added: a sum of zero would not move the tie time, as its parts do. */
    private boolean add(Write write, ScoreCodec codec) {
        long[] more = write.score();
        boolean zeros = true;
        for (int column = 0; column < more.length; column++) {
            int sign = Long.signum(score[column]);
            if (Long.signum(more[column]) != sign || Long.signum(score[column] + more[column]) != sign) {
                return false;
            }
            zeros &= sign == 0;
        }
        // In place: a new array for each event would keep the collector busy with every hot member.
        addTimes(more, 1);
        if (!codec.holds(score)) {
            addTimes(more, -1);
            return false;
        }
        nanos = zeros ? Math.min(nanos, write.nanos()) : Math.max(nanos, write.nanos());
        return true;
    }

    private void addTimes(long[] more, int sign) {
        for (int column = 0; column < more.length; column++) {
            score[column] += sign * more[column];
        }
    }

    private boolean keepBetter(Write write, ScoreCodec codec) {
        int column = Arrays.mismatch(score, write.score());
        if (column < 0
                ? write.nanos() < nanos
                : (write.score()[column] > score[column]) == codec.highestFirst(column)) {
            score = write.score();
            nanos = write.nanos();
        }
        return true;
    }

    private boolean keepLast(Write write) {
        if (!Arrays.equals(score, write.score())) {
            superseded = score;
            supersededNanos = nanos;
            score = write.score();
            nanos = write.nanos();
        }
        return true;
    }

    private Submission submission(long[] unscaled, long time, int decimals) {
        BigDecimal[] values = new BigDecimal[unscaled.length];
        Arrays.setAll(values, column -> BigDecimal.valueOf(unscaled[column], decimals));
        return Submission.of(member, values).at(Nanos.toInstant(time));
    }
}
