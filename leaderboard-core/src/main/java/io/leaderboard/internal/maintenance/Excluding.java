package io.leaderboard.internal.maintenance;

import io.leaderboard.internal.Futures;
import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.engine.write.Banning;
import java.util.concurrent.CompletableFuture;

/** Finishes the suspensions and bans that are under way or were cut short. */
public record Excluding(Board board) {
    /** Blocks. */
    public void finishAll() {
        new Suspending(board).finishAll();
        Futures.await(new Banning(board).finishAll(), true);
    }

    /** Takes them to one shard set, so that a period that is about to close has the right members. */
    CompletableFuture<Void> applyUnfinished(ShardSet shardSet) {
        return board.exclusions()
                .refresh()
                .thenCompose(ignored -> new Suspending(board).applyUnfinished(shardSet))
                .thenCompose(ignored -> new Banning(board).applyUnfinished(shardSet));
    }
}
