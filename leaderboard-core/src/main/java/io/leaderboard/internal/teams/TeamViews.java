package io.leaderboard.internal.teams;

import io.leaderboard.LeaderboardException;
import io.leaderboard.internal.catalog.Board;
import io.leaderboard.internal.catalog.BoardState;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.model.Definition;
import io.leaderboard.internal.model.Revision;
import io.leaderboard.internal.roster.TeamBoards;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/** Gives the teams' board the views and seasons that the members' board has now. It blocks. */
record TeamViews(TeamParts parts) {
    void follow() {
        Board ranking = parts.ranking();
        Board members = parts.members();
        // The members' board is read last, so that it is never older than what another instance has taken from it.
        Futures.await(ranking.known().confirmAlive());
        BoardState own = ranking.state();
        Futures.await(members.known().confirmAlive());
        Futures.await(members.registration().seasons().reload());
        BoardState source = members.state();
        Definition wanted = TeamBoards.withViewsOf(source.definition(), own.definition());
        Map<String, List<Instant>> ends = source.revision().seasonEnds();
        if (!wanted.text().equals(own.definition().text())
                || !ends.equals(own.revision().seasonEnds())) {
            revise(own, wanted, ends);
        }
        if (!source.seasons().equals(ranking.state().seasons())) {
            ranking.registration().seasons().adopt(source.seasons());
        }
    }

    /** No data moves, and the members' board has checked the change. Whoever meets a shard of the earlier revision brings it up. */
    private void revise(BoardState from, Definition wanted, Map<String, List<Instant>> ends) {
        Revision revision = from.revision();
        if (revision.work() != null) {
            throw new LeaderboardException(
                    parts + " get the new periods of that board when the change of their own has ended");
        }
        Revision next = revision.next(from.definition(), new Revision.Work(true, Revision.NO_LAYOUT, false))
                .withoutWork()
                .withTimes(revision.totalsSince(), ends);
        if (!Futures.awaitWrite(parts.ranking().registration().revise(from, wanted, next))
                && parts.ranking().state().revision().number() <= revision.number()) {
            Futures.awaitWrite(parts.ranking().known().restoreRecords());
            throw new LeaderboardException("the store had lost the settings of " + parts + "; try again");
        }
    }
}
