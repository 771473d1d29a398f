package io.leaderboard.internal.teams;

import io.leaderboard.LeaderboardException;
import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.catalog.ShardSet;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.maintenance.CopyHold;
import io.leaderboard.internal.maintenance.LossHold;
import io.leaderboard.internal.roster.Memberships;
import io.leaderboard.internal.roster.Moves;
import io.leaderboard.internal.roster.Roster;
import io.leaderboard.internal.value.TeamNames;
import java.util.List;

/**
 * The stored parts of a set of teams.
 *
 * @param members a handle of the members' board that has the teams' handler
 * @param ranking the board that ranks the teams
 * @param best how many members of a team count
 */
record TeamParts(Board members, Board ranking, Roster roster, int best) {
    Memberships memberships() {
        return new Memberships(roster);
    }

    Moves moves() {
        return new Moves(members, roster);
    }

    /** Asks the store, and throws with the way out if the members' scores, the memberships or the teams' board have lost data. Blocks. */
    void refuseIfLost() {
        roster.verify();
        new LossHold(ShardSet.root(members)).verifyForCopy(false);
        new LossHold(ShardSet.root(ranking)).verifyForCopy(false);
    }

    /** Throws while a copy or a restore is filling either board. Blocks. */
    void refuseIfBeingFilled() {
        if (Futures.await(
                        Futures.map(List.of(members, ranking), board -> new CopyHold(ShardSet.root(board)).isInForce()))
                .contains(true)) {
            throw new LeaderboardException(
                    this + " are not worked out, because a copy or a restore is under way or was cut short");
        }
    }

    @Override
    public String toString() {
        return "the teams '" + TeamNames.teamsOf(ranking.name()) + "' of board '" + members.name() + "'";
    }
}
