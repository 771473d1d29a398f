package io.leaderboard.internal.catalog;

import io.leaderboard.internal.concurrent.JobThreads.Lane;
import java.util.concurrent.CompletableFuture;

/** Deletes a board, or drops a partition. Every step is atomic in the store, so the job needs no lease. */
public record Deleting(ShardSet doomed) {
    /** Blocks. */
    public void run() {
        String state = "the deletion of " + doomed + " may have begun";
        if (doomed.isRoot()) {
            JobRunner.finish(
                    state, "call delete again", doomed.board().registration().catalog()::delete);
        } else {
            JobRunner.finish(state, new PartitionLife(doomed.shards())::drop);
        }
    }

    public CompletableFuture<Void> start() {
        Board board = doomed.board();
        return board.backend().scheduler().jobThreads().handOff(Lane.DROPS, board.name(), this::run);
    }
}
