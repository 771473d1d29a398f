package io.leaderboard;

import java.math.BigDecimal;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.CompletionStage;

/**
 * The reads and writes of a {@link Leaderboard}, without blocking. Single writes that one thread starts for one member
 * apply in that order.
 *
 * <p>Metadata for a board without {@code keepMetadata} fails the stage, not the call, because the handle first asks the store whether
 * the setting has been switched on.
 */
public interface AsyncLeaderboard extends AsyncRanking {
    /** See {@link Leaderboard#submit(String, long...)}. */
    default CompletionStage<SubmitResult> submit(String member, long... values) {
        return submit(Submission.of(member, values));
    }

    /** See {@link Leaderboard#submit(String, BigDecimal...)}. */
    default CompletionStage<SubmitResult> submit(String member, BigDecimal... values) {
        return submit(Submission.of(member, values));
    }

    /** See {@link Leaderboard#submit(Submission)}. */
    CompletionStage<SubmitResult> submit(Submission submission);

    /** See {@link Leaderboard#submitAndRank}. */
    CompletionStage<RankedResult> submitAndRank(Submission submission);

    /** See {@link Leaderboard#submitAll}. */
    CompletionStage<List<SubmitResult>> submitAll(Collection<Submission> submissions);

    /** See {@link Leaderboard#set(String, long...)}. */
    default CompletionStage<SubmitResult> set(String member, long... values) {
        return set(Submission.of(member, values));
    }

    /** See {@link Leaderboard#set(String, BigDecimal...)}. */
    default CompletionStage<SubmitResult> set(String member, BigDecimal... values) {
        return set(Submission.of(member, values));
    }

    /** See {@link Leaderboard#set(Submission)}. */
    CompletionStage<SubmitResult> set(Submission submission);

    /** See {@link Leaderboard#remove}. */
    CompletionStage<Boolean> remove(String member);

    /** See {@link Leaderboard#submissions}. */
    CompletionStage<List<LoggedSubmission>> submissions(String member);

    /** See {@link Leaderboard#revoke}. */
    CompletionStage<Boolean> revoke(String member, String id);

    /** See {@link Leaderboard#ban}. */
    CompletionStage<Boolean> ban(String member);

    /** See {@link Leaderboard#unban}. */
    CompletionStage<Boolean> unban(String member);

    /** See {@link Leaderboard#isBanned}. */
    CompletionStage<Boolean> isBanned(String member);

    /** As {@link Leaderboard#attemptsLeft}. */
    CompletionStage<Integer> attemptsLeft(String member);

    /** See {@link Leaderboard#delete}. */
    CompletionStage<Void> delete();
}
