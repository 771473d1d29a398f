package io.leaderboard.ingest.internal;

import io.leaderboard.Leaderboard;
import io.leaderboard.Submission;
import io.leaderboard.SubmitResult;
import io.leaderboard.internal.Futures;
import java.util.List;

/** Writes to several boards or partitions at once. */
final class Scatter {
    record Part(Leaderboard board, List<Submission> submissions) {}

    private Scatter() {}

    /** Returns each part's results. */
    static List<List<SubmitResult>> submitAll(List<Part> parts) {
        if (parts.size() == 1) {
            return List.of(parts.get(0).board().submitAll(parts.get(0).submissions()));
        }
        return Futures.await(
                Futures.each(
                        parts.size(),
                        i -> parts.get(i)
                                .board()
                                .async()
                                .submitAll(parts.get(i).submissions())
                                .toCompletableFuture()),
                true);
    }
}
