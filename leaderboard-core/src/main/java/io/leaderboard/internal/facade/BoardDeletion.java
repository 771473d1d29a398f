package io.leaderboard.internal.facade;

import io.leaderboard.internal.archive.SeriesNames;
import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.concurrent.JobThreads.Lane;
import io.leaderboard.internal.engine.WriteEngine;
import io.leaderboard.internal.maintenance.LastSettlement;
import io.leaderboard.internal.maintenance.TeamsDeletion;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/** Deletes a board or a partition, after settling what its handlers and those of its teams are owed. */
final class BoardDeletion {
    private final WriteEngine writes;
    private final ShardSet doomed;
    private final Board board;

    BoardDeletion(WriteEngine writes) {
        this.writes = writes;
        doomed = writes.shardSet();
        board = doomed.board();
    }

    /** Blocks. */
    void run() {
        TeamsDeletion teams = new TeamsDeletion(doomed, PeriodHandle::new);
        settle(teams.exemptHandlers());
        teams.run();
        // The second time is for a period that housekeeping has archived meanwhile.
        hideArchives();
        writes.delete();
        if (!board.declarations().lacksTiers()) {
            hideArchives();
        }
    }

    /** Does not block. A partition without handlers and archives does not wait behind those that have some. */
    CompletableFuture<Void> start() {
        Runnable work = LastSettlement.forThisCaller(this::run);
        return new LastSettlement(doomed, PeriodHandle::new, Set.of())
                .isNeeded()
                .thenCompose(hasHandlers ->
                        hasHandlers || doomed.isRoot() || board.declarations().areArchivesInUse()
                                ? board.backend().scheduler().jobThreads().handOff(Lane.CALLS, board.name(), work)
                                : writes.startDropping());
    }

    /** Blocks, and returns false if the board has no handler. */
    boolean settle(Set<String> exempt) {
        LastSettlement settlement = new LastSettlement(doomed, PeriodHandle::new, exempt);
        boolean needed = Futures.await(settlement.isNeeded());
        if (needed) {
            settlement.run();
        }
        return needed;
    }

    /** A board needs no such step, because the next one of its name gets a mark. */
    private void hideArchives() {
        if (!doomed.isRoot() && !board.registration().isKnownDeleted()) {
            new SeriesNames(board).hide(doomed);
        }
    }
}
