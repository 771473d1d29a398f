package io.leaderboard.bench.calls;

import io.leaderboard.Leaderboard;
import io.leaderboard.Outcome;
import io.leaderboard.Submission;
import io.leaderboard.SubmitResult;
import io.leaderboard.bench.data.Members;
import org.jspecify.annotations.Nullable;

/** Makes one write in a call of its own, and fails if it is refused. */
interface Contender {
    void write(String member, long value, @Nullable String eventId);

    static Contender library(Leaderboard board, Variant variant) {
        return (member, value, eventId) -> {
            Submission submission = variant.submission(member, value);
            SubmitResult result = board.submit(eventId == null ? submission : submission.id(eventId));
            if (variant != Variant.BEST || result.outcome() != Outcome.UNCHANGED) {
                Members.applied(result);
            }
        };
    }
}
