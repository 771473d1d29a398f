package io.leaderboard.internal.maintenance;

import io.leaderboard.BoardDeletedException;
import io.leaderboard.BoardPeriod;
import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.catalog.Deleting;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.model.period.Period;
import io.leaderboard.internal.roster.TeamBoards;
import io.leaderboard.internal.value.Names;
import io.leaderboard.internal.value.TeamNames;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Collectors;

/** Deletes the teams of a board that is being deleted. If the board is itself one of teams, it frees the members' board. It blocks. */
public final class TeamsDeletion {
    private final ShardSet doomed;
    private final BiFunction<ShardSet, Period, BoardPeriod> handles;
    private final boolean applies;
    private final List<Board> teams;

    public TeamsDeletion(ShardSet doomed, BiFunction<ShardSet, Period, BoardPeriod> handles) {
        this.doomed = doomed;
        this.handles = handles;
        List<Board> found = doomed.isRoot() ? TeamBoards.evenIfPartlyDeleted(doomed.board()) : List.of();
        applies = (!found.isEmpty() || (doomed.isRoot() && doomed.board().ranksTeams())) && isAlive();
        teams = applies ? found : List.of();
    }

    /** Returns the escaped handlers of the teams that pay nobody, and so need no final standings. */
    public Set<String> exemptHandlers() {
        return teams.stream()
                .filter(board -> board.declarations().handlers().isEmpty())
                .map(board -> Names.escape(handlerOf(board)))
                .collect(Collectors.toSet());
    }

    /** Throws, and deletes nothing, if a handler of any teams is owed a period. */
    public void run() {
        for (Board board : teams) {
            LastSettlement settlement = new LastSettlement(ShardSet.root(board), handles, Set.of());
            if (Futures.await(settlement.isNeeded())) {
                settlement.run();
            }
        }
        for (Board board : teams) {
            release(doomed.board(), board);
            new Deleting(ShardSet.root(board)).run();
        }
        Board own = doomed.board();
        if (applies) {
            TeamBoards.membersOf(own).ifPresent(members -> release(members, own));
        }
    }

    /** The handler goes first, because without the teams' board it would show that they were lost. */
    private void release(Board members, Board board) {
        new Housekeeper(members, handles).forgetHandler(handlerOf(board));
    }

    private static String handlerOf(Board board) {
        return TeamNames.handler(TeamNames.teamsOf(board.name()));
    }

    /** The handle of a deleted board must not reach the teams of a later board of its name. */
    private boolean isAlive() {
        try {
            Futures.await(doomed.board().known().confirmAlive());
            return true;
        } catch (BoardDeletedException gone) {
            return false;
        }
    }
}
