package io.leaderboard.league;

import io.leaderboard.LoggedSubmission;
import io.leaderboard.StoreException;
import io.leaderboard.Submission;
import io.leaderboard.SubmitResult;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletionStage;

/**
 * The calls of a {@link League}, without blocking. A bad argument is thrown by the call; a failure completes the stage. Stages
 * complete on the league's {@link LeagueBuilder#executor executor}.
 *
 * <p>The calls that are started here for one member run in that order. Those of up to 64 members run at a time, on daemon
 * threads that exist only while there is work. While 100,000 calls wait, more fail with {@link StoreException.Reason#QUEUE_FULL}.
 * Wait for your stages before you close the store.
 */
public interface AsyncLeague {
    /** See {@link League#submit(String, long)}. */
    default CompletionStage<SubmitResult> submit(String member, long points) {
        return submit(Submission.of(member, points));
    }

    /** See {@link League#submit(Submission)}. One without a time gets it when its turn comes. */
    CompletionStage<SubmitResult> submit(Submission submission);

    /** See {@link League#set(String, long)}. */
    default CompletionStage<SubmitResult> set(String member, long points) {
        return set(Submission.of(member, points));
    }

    /** See {@link League#set(Submission)}. */
    CompletionStage<SubmitResult> set(Submission submission);

    /** See {@link League#remove}. */
    CompletionStage<Boolean> remove(String member);

    /** See {@link League#submissions}. */
    CompletionStage<List<LoggedSubmission>> submissions(String member);

    /** See {@link League#revoke}. */
    CompletionStage<Boolean> revoke(String member, String id);

    /** See {@link League#cohortOf}. Reading the cohort does not block either. */
    CompletionStage<Optional<Cohort>> cohortOf(String member);

    /** See {@link League#tierOf}. */
    CompletionStage<String> tierOf(String member);

    /** See {@link League#ban}. */
    CompletionStage<Boolean> ban(String member);

    /** See {@link League#unban}. */
    CompletionStage<Boolean> unban(String member);

    /** See {@link League#isBanned}. */
    CompletionStage<Boolean> isBanned(String member);
}
