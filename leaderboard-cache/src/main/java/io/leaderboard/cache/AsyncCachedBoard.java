package io.leaderboard.cache;

import io.leaderboard.AsyncLeaderboard;
import io.leaderboard.Submission;
import io.leaderboard.SubmitResult;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.CompletionStage;

/** A cached board's reads and writes that do not block. */
final class AsyncCachedBoard extends AsyncCachedRanking implements AsyncLeaderboard {
    private final AsyncLeaderboard board;
    private final Writes writes;

    AsyncCachedBoard(Answers answers, AsyncLeaderboard board, Writes writes) {
        super(answers);
        this.board = board;
        this.writes = writes;
    }

    @Override
    public CompletionStage<SubmitResult> submit(Submission submission) {
        return Writes.after(board.submit(submission), writes.of(submission));
    }

    @Override
    public CompletionStage<List<SubmitResult>> submitAll(Collection<Submission> submissions) {
        List<Submission> all = new ArrayList<>(submissions);
        return Writes.after(board.submitAll(all), writes.of(all));
    }

    @Override
    public CompletionStage<SubmitResult> set(Submission submission) {
        return Writes.after(board.set(submission), writes.of(submission));
    }

    @Override
    public CompletionStage<Boolean> remove(String member) {
        return Writes.after(board.remove(member), writes.removal());
    }

    @Override
    public CompletionStage<Boolean> ban(String member) {
        return Writes.after(board.ban(member), writes.removal());
    }

    @Override
    public CompletionStage<Boolean> unban(String member) {
        return board.unban(member);
    }

    @Override
    public CompletionStage<Boolean> isBanned(String member) {
        return board.isBanned(member);
    }

    @Override
    public CompletionStage<Void> delete() {
        return Writes.after(board.delete(), writes.deletion());
    }
}
