package io.leaderboard.internal.maintenance;

import io.leaderboard.LeaderboardException;
import io.leaderboard.internal.catalog.Losses;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.concurrent.Futures;

/** Keeps handlers and archives away from a board or partition that has lost data, until the user accepts the loss. */
public record LossHold(ShardSet shardSet) {
    /** Answers from what this handle knows. */
    boolean isInForce() {
        return losses().of(shardSet.address()).isPresent()
                && shardSet.board().declarations().hasHandlersOrArchives();
    }

    /** Throws if this handle knows that the hold is in force. Each read that meets a loss makes it known. */
    void check() {
        if (isInForce()) {
            throw refusal();
        }
    }

    /** Works like {@link #check}, but asks the store first. Blocks. */
    public void verify() {
        if (shardSet.board().declarations().hasHandlersOrArchives()) {
            Futures.await(shardSet.loadLosses());
            check();
        }
    }

    /** Throws if a copy or a backup would take wrong standings to a board that does not know of the loss. Blocks. */
    public void verifyForCopy(boolean withPartitions) {
        Futures.await(shardSet.loadLosses());
        if (losses().of(shardSet.address()).isPresent()
                || (withPartitions && !losses().describe().isEmpty())) {
            throw refusal();
        }
    }

    LeaderboardException refusal() {
        return new LeaderboardException(
                String.join("; ", losses().describe().stream().limit(3).toList())
                        + ". So no period there is closed, settled, archived, copied or backed up. Restore a backup, send the lost events"
                        + " again, or correct the scores and bans. Then call housekeeping().forgetLostShards(), or run the command accept-loss");
    }

    private Losses losses() {
        return shardSet.board().losses();
    }
}
