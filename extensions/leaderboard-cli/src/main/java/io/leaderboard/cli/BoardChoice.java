package io.leaderboard.cli;

import io.leaderboard.Leaderboard;
import io.leaderboard.cli.output.Nearest;
import io.leaderboard.cli.output.Text;
import io.leaderboard.internal.concurrent.Futures;
import io.leaderboard.internal.facade.BoardHandle;
import io.leaderboard.internal.value.Names;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The arguments that name a board or one of its partitions. */
final class BoardChoice {
    @Parameters(index = "0", paramLabel = "BOARD", description = "The board's name.")
    String name = "";

    @Option(names = "--partition", paramLabel = "NAME", description = "One of its partitions.")
    @Nullable
    String partition;

    private boolean ranksTeams;

    Leaderboard openToChange(Session session) {
        session.leagues().refuseIfTiers(name);
        return open(session);
    }

    Leaderboard open(Session session) {
        Leaderboard board = session.open(name);
        ranksTeams = BoardHandle.behind(board).board().ranksTeams();
        if (partition == null) {
            return board;
        }
        boolean isListed = Futures.await(BoardHandle.behind(board)
                        .board()
                        .registration()
                        .partitions()
                        .get(Names.escape(partition)))
                .isPresent();
        return board.partition(isListed ? partition : Nearest.require("partition", partition, board.partitions()));
    }

    /** Returns why a page of the opened board is stale. Unless it ranks teams, this user may not move a window on. */
    String whyStale(String ofWindow) {
        return ranksTeams
                ? "the teams may be out of date, because no instance follows their members in this period"
                : ofWindow;
    }

    @Override
    public String toString() {
        return (partition == null ? "" : "partition " + Text.quote(partition) + " of ") + "board " + Text.quote(name);
    }
}
