package io.leaderboard.internal.facade;

import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.concurrent.JobThreads.Lane;
import io.leaderboard.internal.engine.WriteEngine;
import io.leaderboard.internal.roster.ChangedTeams;
import java.util.concurrent.CompletableFuture;

/** Lifts a ban. Unlike a member, a team then gets its score back, because its members still have theirs. */
record Unbanning(WriteEngine writes) {
    CompletableFuture<Boolean> of(String member) {
        Board board = writes.shardSet().board();
        CompletableFuture<Boolean> lifted = writes.unban(member);
        return !board.ranksTeams()
                ? lifted
                : lifted.thenCompose(
                        changed -> board.backend().scheduler().jobThreads().handOff(Lane.BANS, board.name(), () -> {
                            ChangedTeams.noteAllIfOfTeams(board);
                            return changed;
                        }));
    }
}
