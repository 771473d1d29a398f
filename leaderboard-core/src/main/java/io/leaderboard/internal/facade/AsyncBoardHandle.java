package io.leaderboard.internal.facade;

import static java.util.Objects.requireNonNull;

import io.leaderboard.AsyncLeaderboard;
import io.leaderboard.LoggedSubmission;
import io.leaderboard.RankedResult;
import io.leaderboard.Submission;
import io.leaderboard.SubmitResult;
import io.leaderboard.internal.engine.RankedWrite;
import io.leaderboard.internal.engine.WriteEngine;
import io.leaderboard.internal.engine.read.ReadEngine;
import io.leaderboard.internal.engine.submissions.MemberLogs;
import io.leaderboard.internal.engine.write.Result;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A board's reads and writes that do not block. */
final class AsyncBoardHandle extends AsyncRankingHandle implements AsyncLeaderboard {
    private final WriteEngine writes;

    AsyncBoardHandle(ReadEngine reads, WriteEngine writes) {
        super(reads, writes.shardSet());
        this.writes = writes;
    }

    @Override
    public CompletionStage<SubmitResult> submit(Submission submission) {
        return write("submit", submission, () -> writes.submit(submission));
    }

    @Override
    public CompletionStage<RankedResult> submitAndRank(Submission submission) {
        AtomicReference<@Nullable RankedWrite> write = new AtomicReference<>();
        return calls.handOff(
                "submitAndRank",
                () -> {
                    RankedWrite begun = new RankedWrite(writes, submission);
                    write.set(begun);
                    return begun.ranked();
                },
                CompletableFuture::failedFuture,
                (ranked, failure) -> calls.wrote(Optional.ofNullable(write.get())
                        .flatMap(RankedWrite::result)
                        .orElseGet(() -> Result.failed(submission.member(), requireNonNull(failure)))));
    }

    @Override
    public CompletionStage<List<SubmitResult>> submitAll(Collection<Submission> submissions) {
        return calls.handOff(
                "submitAll",
                () -> writes.submitAll(submissions),
                refusal -> CompletableFuture.completedFuture(submissions.stream()
                        .<SubmitResult>map(submission -> Result.failed(submission.member(), refusal))
                        .toList()),
                (results, failure) -> {
                    if (failure == null) {
                        results.forEach(calls::wrote);
                    }
                });
    }

    @Override
    public CompletionStage<SubmitResult> set(Submission submission) {
        return write("set", submission, () -> writes.set(submission));
    }

    @Override
    public CompletionStage<Boolean> remove(String member) {
        return calls.handOff("remove", () -> writes.remove(member));
    }

    @Override
    public CompletionStage<List<LoggedSubmission>> submissions(String member) {
        return calls.handOff("submissions", () -> new MemberLogs(writes.shardSet()).submissions(member));
    }

    @Override
    public CompletionStage<Boolean> revoke(String member, String id) {
        return calls.handOff("revoke", () -> writes.revoke(member, id));
    }

    @Override
    public CompletionStage<Boolean> ban(String member) {
        return calls.handOff("ban", () -> writes.ban(member));
    }

    @Override
    public CompletionStage<Boolean> unban(String member) {
        return calls.handOff("unban", () -> new Unbanning(writes).of(member));
    }

    @Override
    public CompletionStage<Boolean> isBanned(String member) {
        return calls.handOff("isBanned", () -> writes.isBanned(member));
    }

    @Override
    public CompletionStage<Integer> attemptsLeft(String member) {
        return calls.handOff("attemptsLeft", () -> writes.attemptsLeft(member));
    }

    @Override
    public CompletionStage<Void> delete() {
        return calls.handOff("delete", new BoardDeletion(writes)::start);
    }

    private CompletionStage<SubmitResult> write(
            String operation, Submission submission, Supplier<CompletableFuture<SubmitResult>> write) {
        return calls.handOff(operation, write, CompletableFuture::failedFuture, (result, failure) -> {
            calls.wrote(failure == null ? result : Result.failed(submission.member(), failure));
        });
    }
}
