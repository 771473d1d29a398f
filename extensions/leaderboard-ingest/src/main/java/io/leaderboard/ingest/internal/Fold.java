package io.leaderboard.ingest.internal;

import io.leaderboard.LeaderboardException;
import io.leaderboard.Rejection;
import io.leaderboard.SubmitResult;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.engine.write.MergedWrite;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/**
 * A merged write that waits to be sent, with the stages that its submitters hold. It also keeps its first submissions
 * apart, because the board may have got a limit of attempts that this handle does not know yet.
 */
final class Fold {
    /** The board itself, among partitions. */
    static final String NO_PARTITION = "";

    private static final int MAX_SINGLES = 1_000;

    final String partition;
    final String member;
    final MergedWrite write;
    private final CompletableFuture<SubmitResult> result;
    private final CompletionStage<SubmitResult> stage;

    /** Whether older values have been dropped, so that only the newest is an attempt. */
    private boolean thinned;

    /** Empty until the fold is offered a second submission. */
    private List<Fold> singles = List.of();

    /** The end of all submissions that are not among the singles. */
    private @Nullable CompletableFuture<SubmitResult> rest;

    private @Nullable CompletionStage<SubmitResult> restStage;

    /** The member's fold before this one, if that may take in more. */
    @Nullable
    Fold earlier;

    Fold(String partition, MergedWrite write) {
        this(partition, write, new CompletableFuture<>());
    }

    private Fold(String partition, MergedWrite write, CompletableFuture<SubmitResult> result) {
        this.partition = partition;
        this.write = write;
        this.result = result;
        stage = result.minimalCompletionStage();
        member = write.member();
    }

    /** Returns the stage of the first submission. */
    CompletionStage<SubmitResult> stage() {
        return stage;
    }

    /** Merges a submission in, and returns its stage, or null if it must be written separately. */
    @Nullable
    CompletionStage<SubmitResult> absorb(MergedWrite later, boolean hasRoom) {
        if (later.hasId()) {
            return null;
        }
        keepFirst();
        if (!write.absorb(later)) {
            return null;
        }
        if (!hasRoom || rest != null || singles.size() == MAX_SINGLES) {
            return stageOfRest();
        }
        Fold single = new Fold(partition, later);
        singles.add(single);
        return single.stage();
    }

    /** Keeps the newer of two values, and returns the other's stage, or null if they cannot be merged. */
    @Nullable
    CompletionStage<SubmitResult> keepNewer(Fold other) {
        if (!write.keepNewer(other.write)) {
            return null;
        }
        thinned = true;
        return stage;
    }

    boolean isMerged() {
        return !thinned && (singles.size() > 1 || rest != null);
    }

    /** Returns whether the last submission that was merged in has been kept apart too. */
    boolean keepsAllApart() {
        return rest == null;
    }

    /** Returns the submissions as folds of their own, and ends those that were not kept apart. */
    List<Fold> unfold(int maxAttempts) {
        if (!isMerged()) {
            return List.of(this);
        }
        if (rest != null && singles.size() >= maxAttempts) {
            rest.complete(write.rejected(Rejection.NO_ATTEMPTS_LEFT));
        } else if (rest != null) {
            rest.completeExceptionally(
                    new LeaderboardException(
                            "the submission for '" + member
                                    + "' was not written, because it was merged with others before the board's limit of attempts was known; submit it again"));
        }
        return singles;
    }

    /** Ends this fold, which will not be written, as another stage does. */
    void endWith(CompletionStage<SubmitResult> other) {
        Futures.onEnd(other, this::end);
    }

    void end(@Nullable SubmitResult value, @Nullable Throwable failure) {
        complete(result, value, failure);
        singles.forEach(single -> single.end(value, failure));
        if (rest != null) {
            complete(rest, value, failure);
        }
    }

    private void keepFirst() {
        if (singles.isEmpty()) {
            singles = new ArrayList<>(List.of(new Fold(partition, write.copy(), result)));
        }
    }

    private CompletionStage<SubmitResult> stageOfRest() {
        if (restStage == null) {
            rest = new CompletableFuture<>();
            restStage = rest.minimalCompletionStage();
        }
        return restStage;
    }

    private static void complete(
            CompletableFuture<SubmitResult> future, @Nullable SubmitResult value, @Nullable Throwable failure) {
        if (failure == null) {
            future.complete(value);
        } else {
            future.completeExceptionally(failure);
        }
    }
}
