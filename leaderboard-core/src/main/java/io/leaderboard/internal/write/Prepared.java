package io.leaderboard.internal.write;

import io.leaderboard.Rejection;
import io.leaderboard.Submission;
import io.leaderboard.internal.store.Write;
import org.jspecify.annotations.Nullable;

/** A submission after validation: a write for the store, or else the reason that there is none. */
record Prepared(
        String member, @Nullable Write write, @Nullable Rejection rejection) {
    static Prepared rejected(Submission submission, Rejection reason) {
        return new Prepared(submission.member(), null, reason);
    }
}
