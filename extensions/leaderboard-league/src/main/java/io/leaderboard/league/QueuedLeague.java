package io.leaderboard.league;

import io.leaderboard.LoggedSubmission;
import io.leaderboard.Submission;
import io.leaderboard.SubmitResult;
import io.leaderboard.internal.maintenance.LeagueBoard;
import io.leaderboard.internal.value.Limits;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;

/** Checks the arguments of a league's async calls, and queues the blocking ones. */
record QueuedLeague(League league, LeagueBoard board, MemberQueues queues) implements AsyncLeague {
    @Override
    public CompletionStage<SubmitResult> submit(Submission submission) {
        board.validate(submission);
        return queues.run(submission.member(), () -> league.submit(submission));
    }

    @Override
    public CompletionStage<SubmitResult> set(Submission submission) {
        board.validate(submission);
        return queues.run(submission.member(), () -> league.set(submission));
    }

    @Override
    public CompletionStage<Boolean> remove(String member) {
        return run(member, league::remove);
    }

    @Override
    public CompletionStage<List<LoggedSubmission>> submissions(String member) {
        return run(member, league::submissions);
    }

    @Override
    public CompletionStage<Boolean> revoke(String member, String id) {
        Limits.checkText("a submission's id", id);
        return run(member, own -> league.revoke(own, id));
    }

    @Override
    public CompletionStage<Optional<Cohort>> cohortOf(String member) {
        return run(member, league::cohortOf);
    }

    @Override
    public CompletionStage<String> tierOf(String member) {
        return run(member, league::tierOf);
    }

    @Override
    public CompletionStage<Boolean> ban(String member) {
        return run(member, league::ban);
    }

    @Override
    public CompletionStage<Boolean> unban(String member) {
        return run(member, league::unban);
    }

    @Override
    public CompletionStage<Boolean> isBanned(String member) {
        return run(member, league::isBanned);
    }

    private <T> CompletionStage<T> run(String member, Function<String, T> call) {
        return queues.run(Limits.checkText("a member id", member), () -> call.apply(member));
    }

    @Override
    public String toString() {
        return "Async" + league;
    }
}
