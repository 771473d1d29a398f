package io.leaderboard.internal.engine;

import io.leaderboard.Rejection;
import io.leaderboard.Submission;
import io.leaderboard.SubmitResult;
import io.leaderboard.internal.catalog.Deleting;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.engine.submissions.Revocation;
import io.leaderboard.internal.engine.write.Attempts;
import io.leaderboard.internal.engine.write.BoardWriter;
import io.leaderboard.internal.engine.write.MergedWrite;
import io.leaderboard.internal.engine.write.Moderation;
import io.leaderboard.internal.model.period.Period;
import io.leaderboard.internal.spi.Ack;
import io.leaderboard.internal.spi.Write;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Makes a board's writes and reports them to the decorator. Its futures may complete on an I/O thread. */
public record WriteEngine(ShardSet shardSet, BoardWriter writer, Decorator decorator) {
    public WriteEngine(ShardSet shardSet, Decorator decorator) {
        this(shardSet, new BoardWriter(shardSet), decorator);
    }

    public CompletableFuture<SubmitResult> submit(Submission submission) {
        return reported(writer.write(submission, Write.Kind.SUBMIT), submission);
    }

    CompletableFuture<SubmitResult> submit(Submission submission, BiConsumer<Write, Ack> observer) {
        return reported(writer.submit(submission, observer), submission);
    }

    public CompletableFuture<SubmitResult> set(Submission submission) {
        return reported(writer.write(submission, BoardWriter.correction(submission)), submission);
    }

    public CompletableFuture<List<SubmitResult>> submitAll(Collection<Submission> submissions) {
        return reported(writer.writeAll(submissions, any -> Write.Kind.SUBMIT));
    }

    /** Submits what a write-behind has gathered. */
    public CompletableFuture<List<SubmitResult>> submitMerged(List<MergedWrite> merged) {
        return reported(writer.submitMerged(merged));
    }

    public CompletableFuture<Boolean> remove(String member) {
        shardSet.board().checkChangeable();
        return reported(moderation().remove(member), Decorator.Change.REMOVAL);
    }

    public CompletableFuture<SubmitResult> set(Submission submission, Period period) {
        return reported(reported(writer.set(submission, period), submission), Decorator.Change.REMOVAL);
    }

    public CompletableFuture<Boolean> remove(String member, Period period) {
        shardSet.board().checkChangeable();
        return reported(moderation().remove(member, period), Decorator.Change.REMOVAL);
    }

    public CompletableFuture<Boolean> revoke(String member, String id) {
        return reported(new Revocation(shardSet, member, id).run(), Decorator.Change.REMOVAL);
    }

    public CompletableFuture<Boolean> ban(String member) {
        return reported(moderation().changeBan(Write.Kind.BAN, member), Decorator.Change.BAN);
    }

    public CompletableFuture<Boolean> unban(String member) {
        return moderation().changeBan(Write.Kind.UNBAN, member);
    }

    public CompletableFuture<Boolean> isBanned(String member) {
        return moderation().isBanned(member).thenCompose(banned -> {
            if (!banned) {
                return CompletableFuture.completedFuture(false);
            }
            decorator.foundExcluded(shardSet, member);
            return decorator.whenShown(shardSet, List.of(member)).thenApply(ignored -> true);
        });
    }

    public CompletableFuture<Integer> attemptsLeft(String member) {
        return new Attempts(shardSet).leftFor(member);
    }

    /** Blocks. */
    public void delete() {
        Futures.awaitWrite(reported(
                CompletableFuture.runAsync(new Deleting(shardSet)::run, Runnable::run), Decorator.Change.DELETION));
    }

    /** Deletes a partition without blocking. */
    public CompletableFuture<Void> startDropping() {
        return reported(new Deleting(shardSet).start(), Decorator.Change.DELETION);
    }

    /** Runs a blocking change, and tells the decorator whether it succeeded. */
    public void run(Decorator.Change change, Runnable work) {
        call(change, () -> {
            work.run();
            return true;
        });
    }

    public boolean call(Decorator.Change change, BooleanSupplier work) {
        boolean succeeded = false;
        try {
            boolean changed = work.getAsBoolean();
            succeeded = true;
            decorator.whenAllShown().join();
            return changed;
        } finally {
            decorator.afterChange(shardSet, change, succeeded);
        }
    }

    /** Completes when the decorator's reads show these writes. */
    public CompletableFuture<?> whenShown(List<SubmitResult> results) {
        return decorator.whenShown(
                shardSet,
                results.stream()
                        .filter(result -> result.failure().isEmpty())
                        .map(SubmitResult::member)
                        .toList());
    }

    /** Completes when the decorator's reads show a single write, and what its result tells. */
    public CompletableFuture<?> whenShown(Submission submission, SubmitResult result) {
        return findsCurrentClosed(submission, result) ? decorator.whenFinalShown(shardSet) : whenShown(List.of(result));
    }

    /** Tells the decorator of a write, and of what its result shows. The result is null if the write has failed. */
    public void report(Submission submission, @Nullable SubmitResult result) {
        if (result == null) {
            decorator.afterSubmission(shardSet, submission.member());
            return;
        }
        report(result);
        if (findsCurrentClosed(submission, result)) {
            decorator.foundCurrentClosed(shardSet);
        }
    }

    public void report(SubmitResult result) {
        decorator.afterSubmission(shardSet, result.member());
        Rejection rejection = result.rejection().orElse(null);
        if (rejection == Rejection.BANNED || rejection == Rejection.SUSPENDED) {
            decorator.foundExcluded(
                    rejection == Rejection.BANNED ? shardSet : ShardSet.root(shardSet.board()), result.member());
        }
    }

    private Moderation moderation() {
        return new Moderation(shardSet);
    }

    private static boolean findsCurrentClosed(Submission submission, SubmitResult result) {
        return submission.time().isEmpty() && result.rejection().orElse(null) == Rejection.PERIOD_CLOSED;
    }

    private CompletableFuture<SubmitResult> reported(CompletableFuture<SubmitResult> write, Submission submission) {
        return decorator.equals(Decorator.NONE)
                ? write
                : onceShown(
                        write.whenComplete((result, failure) -> report(submission, result)),
                        result -> whenShown(submission, result));
    }

    private CompletableFuture<List<SubmitResult>> reported(CompletableFuture<List<SubmitResult>> writes) {
        return decorator.equals(Decorator.NONE)
                ? writes
                : onceShown(
                        writes.thenApply(results -> {
                            results.forEach(this::report);
                            return results;
                        }),
                        this::whenShown);
    }

    private <T> CompletableFuture<T> reported(CompletableFuture<T> write, Decorator.Change change) {
        return onceShown(
                write.whenComplete((result, failure) -> decorator.afterChange(shardSet, change, failure == null)),
                any -> decorator.whenAllShown());
    }

    private <T> CompletableFuture<T> onceShown(CompletableFuture<T> write, Function<T, CompletableFuture<?>> shown) {
        return decorator.delaysAnswers()
                ? write.thenCompose(result -> shown.apply(result).thenApply(ignored -> result))
                : write;
    }
}
