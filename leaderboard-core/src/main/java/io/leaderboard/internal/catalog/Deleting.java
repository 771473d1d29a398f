package io.leaderboard.internal.catalog;

import io.leaderboard.internal.concurrent.JobThreads.Lane;
import java.util.concurrent.CompletableFuture;

/** Deletes a board, or drops a partition. Every step is atomic in the store, so the job needs no lease. */
public record Deleting(ShardSet doomed) {
    /** Blocks. */
    public void run() {
        JobRunner.finish(
                "the deletion of " + doomed + " may have begun",
                "call delete again",
                doomed.isRoot()
                        ? doomed.board().registration().catalog()::delete
                        : new PartitionLife(doomed.shards())::drop);
    }

    public CompletableFuture<Void> start() {
        Board board = doomed.board();
        return board.backend().scheduler().jobThreads().handOff(Lane.DROPS, board.name(), this::run);
    }
}
